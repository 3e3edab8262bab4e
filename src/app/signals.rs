//! The signals that stop the server.

/// Starts listening at once; the future ends on Ctrl-C, SIGTERM, or the closing of the terminal.
#[cfg(unix)]
pub(super) fn listen() -> std::io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};

    // A limit on file size should fail a write, as a full disk does, and not end the process.
    drop(signal(SignalKind::from_raw(libc::SIGXFSZ))?);
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    let mut hangup = (!is_hangup_ignored()).then(|| signal(SignalKind::hangup())).transpose()?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
            Some(()) = async { hangup.as_mut()?.recv().await } => {}
        }
    })
}

/// Whether `nohup` or the like started us. Asking the system directly takes `unsafe`, but a child inherits an ignored
/// signal, so a shell that outlives its own SIGHUP gives the answer on any Unix.
#[cfg(unix)]
fn is_hangup_ignored() -> bool {
    let shell = std::process::Command::new("/bin/sh").args(["-c", "kill -s HUP $$"]).output();
    shell.is_ok_and(|shell| shell.status.success())
}

#[cfg(windows)]
pub(super) fn listen() -> std::io::Result<impl Future<Output = ()>> {
    let (mut interrupt, mut close) = (tokio::signal::windows::ctrl_c()?, tokio::signal::windows::ctrl_close()?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = close.recv() => {}
        }
    })
}
