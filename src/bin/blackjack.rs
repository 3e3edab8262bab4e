use std::process::ExitCode;

fn main() -> ExitCode {
    blackjack_client::run()
}
