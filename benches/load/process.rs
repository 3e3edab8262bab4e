//! The server and the relay as child processes, and what they consume.

use std::fs;
use std::io::{BufRead, BufReader};
use std::net::SocketAddr;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result};
use tempfile::TempDir;

/// The unit of the times in `/proc`, which Linux fixes at a hundredth of a second.
const MICROSECONDS_A_TICK: f64 = 10_000.0;

/// A child that is killed when this is dropped.
pub(crate) struct Owned(pub(crate) Child);

impl Drop for Owned {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub(crate) struct Process {
    child: Owned,
    pub(crate) address: SocketAddr,
    data: Option<TempDir>,
}

/// A folder beside the build, so that commits go to a real disk even where `/tmp` is memory.
pub(crate) fn data_folder() -> Result<TempDir> {
    Ok(TempDir::new_in(env!("CARGO_TARGET_TMPDIR"))?)
}

fn server_command(data: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_blackjack-server"));
    command.args(["--no-limits", "--listen", "127.0.0.1:0", "--data"]).arg(data);
    command
}

impl Process {
    pub(crate) fn server() -> Result<Process> {
        let data = data_folder()?;
        let mut server = Process::server_in(data.path())?;
        server.data = Some(data);
        Ok(server)
    }

    pub(crate) fn server_in(data: &Path) -> Result<Process> {
        Process::start(&mut server_command(data))
    }

    pub(crate) fn server_with_ssh(address: SocketAddr) -> Result<Process> {
        let data = data_folder()?;
        let server = Process::start(server_command(data.path()).arg("--ssh").arg(address.to_string()))?;
        Ok(Process { data: Some(data), ..server })
    }

    /// One that waits only a second for someone who has dropped.
    pub(crate) fn impatient_server() -> Result<Process> {
        let data = data_folder()?;
        let config = data.path().join("settings.toml");
        fs::write(&config, "return_seconds = 1\nwaiting_seconds = 1\n")?;
        let server = Process::start(server_command(data.path()).arg("--config").arg(config))?;
        Ok(Process { data: Some(data), ..server })
    }

    /// With the default limits, and unable to allocate more than `mib`.
    pub(crate) fn capped_server(mib: u64) -> Result<Process> {
        let (data, mut command) = (data_folder()?, Command::new("prlimit"));
        command.arg(format!("--data={}", mib << 20)).arg(env!("CARGO_BIN_EXE_blackjack-server"));
        let server = Process::start(command.args(["--listen", "127.0.0.1:0", "--data"]).arg(data.path()));
        Ok(Process { data: Some(data), ..server.context("cannot run the server under prlimit")? })
    }

    pub(crate) fn relay() -> Result<Process> {
        Process::start(Command::new(std::env::current_exe()?).arg(crate::relay::FLAG))
    }

    fn start(command: &mut Command) -> Result<Process> {
        let mut child = Owned(command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?);
        let mut first = String::new();
        BufReader::new(child.0.stdout.as_mut().context("no output")?).read_line(&mut first)?;
        let address = first.trim().strip_prefix("Listening on ").context("it did not start")?.parse()?;
        Ok(Process { child, address, data: None })
    }

    /// Sends SIGTERM, and waits.
    pub(crate) fn stop(mut self) -> Result<()> {
        Command::new("sh").args(["-c", &format!("kill {}", self.child.0.id())]).status()?;
        anyhow::ensure!(self.child.0.wait()?.success(), "it did not stop cleanly");
        Ok(())
    }

    /// User and kernel time so far, over all threads.
    pub(crate) fn cpu_microseconds(&self) -> Result<f64> {
        let stat = fs::read_to_string(format!("/proc/{}/stat", self.child.0.id()))?;
        let after_name = stat.rsplit_once(") ").context("no name in stat")?.1;
        let ticks: Result<f64, _> = after_name.split(' ').skip(11).take(2).map(str::parse::<f64>).sum();
        Ok(ticks? * MICROSECONDS_A_TICK)
    }

    pub(crate) fn resident_kib(&self) -> Result<f64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.child.0.id()))?;
        let size = status.lines().find_map(|line| line.strip_prefix("VmRSS:")).context("no VmRSS in status")?;
        Ok(size.trim_end_matches("kB").trim().parse()?)
    }
}
