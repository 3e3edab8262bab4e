fn main() -> std::process::ExitCode {
    blackjack_lab::run()
}
