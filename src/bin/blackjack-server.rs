fn main() -> std::process::ExitCode {
    blackjack::run()
}
