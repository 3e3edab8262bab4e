//! Starting and stopping the real server.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};

use tempfile::TempDir;

use super::Connection;

/// A server on free ports, with a data folder of its own. Dropping it kills it.
pub struct Server {
    child: Child,
    folder: TempDir,
    flags: Vec<String>,
    restarts: u32,
    /// What it printed on starting.
    pub banner: Vec<String>,
    /// `127.0.0.1:PORT`.
    pub address: String,
}

/// `blackjack-server`, with its data under `folder`.
pub fn server_command(folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_blackjack-server"));
    command.arg("--data").arg(folder.join("data")).env_remove("RUST_LOG");
    command
}

fn launch(folder: &Path, listen: &str, flags: &[String], seed: u32) -> (Child, Vec<String>, String) {
    let log = std::fs::File::create(folder.join("log")).unwrap();
    let mut command = server_command(folder);
    command.env("BLACKJACK_TEST_SEED", seed.to_string());
    let mut child = command.args(["--listen", listen]).args(flags).stdout(Stdio::piped()).stderr(log).spawn().unwrap();
    let lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    let banner: Vec<_> = lines.take_while(|line| !line.starts_with("Ctrl-C")).collect();
    let address = banner.first().and_then(|line| line.strip_prefix("Listening on ")).unwrap_or_else(|| {
        panic!("the server did not start: {}", std::fs::read_to_string(folder.join("log")).unwrap())
    });
    let address = address.to_owned();
    (child, banner, address)
}

impl Server {
    pub fn start() -> Server {
        Server::with_flags(&[])
    }

    pub fn with_flags(flags: &[&str]) -> Server {
        Server::in_folder(TempDir::new().unwrap(), flags)
    }

    /// With this text as its `--config` file.
    pub fn with_config(config: &str, flags: &[&str]) -> Server {
        let folder = TempDir::new().unwrap();
        let file = folder.path().join("blackjack.toml");
        std::fs::write(&file, config).unwrap();
        Server::in_folder(folder, &[&["--config", file.to_str().unwrap()], flags].concat())
    }

    pub fn in_folder(folder: TempDir, flags: &[&str]) -> Server {
        let flags: Vec<_> = flags.iter().map(|&flag| flag.to_owned()).collect();
        let (child, banner, address) = launch(folder.path(), "127.0.0.1:0", &flags, 0);
        Server { child, folder, flags, restarts: 0, banner, address }
    }

    /// What follows `prefix` in the banner, as in `announced("Web page on ")`.
    pub fn announced(&self, prefix: &str) -> &str {
        self.banner.iter().find_map(|line| line.strip_prefix(prefix)).unwrap()
    }

    pub fn connect(&self) -> Connection {
        Connection::open(&self.address)
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub fn database(&self) -> PathBuf {
        self.folder().join("data/blackjack.db")
    }

    pub fn log(&self) -> String {
        std::fs::read_to_string(self.folder().join("log")).unwrap()
    }

    pub fn pid(&self) -> u32 {
        self.child.id()
    }

    /// Sends a signal by name, such as `TERM`.
    pub fn signal(&self, name: &str) {
        assert!(Command::new("sh").args(["-c", &format!("kill -s {name} {}", self.pid())]).status().unwrap().success());
    }

    pub fn wait(&mut self) -> ExitStatus {
        self.child.wait().unwrap()
    }

    /// SIGKILL.
    pub fn kill(&mut self) {
        let _ = self.child.kill();
        self.wait();
    }

    /// Stops it with SIGTERM, and starts it again on the same data and a new port.
    pub fn stop_and_restart(&mut self) {
        self.signal("TERM");
        assert!(self.wait().success(), "{}", self.log());
        self.restart();
    }

    /// Kills it if it still runs, and starts it again on the same data and a new port.
    pub fn restart(&mut self) {
        self.restart_at("127.0.0.1:0");
    }

    /// The same, at an address such as its old one.
    pub fn restart_at(&mut self, listen: &str) {
        self.kill();
        self.restarts += 1;
        (self.child, self.banner, self.address) = launch(self.folder.path(), listen, &self.flags, self.restarts);
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.kill();
    }
}
