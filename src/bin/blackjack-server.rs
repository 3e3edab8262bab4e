/// A request's messages are freed by other threads, which costs glibc's allocator a tenth of the server's time.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    blackjack::run()
}
