//! Starting and stopping the real server.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use tempfile::TempDir;

use super::Connection;
use super::postgres::{database_for, psql, test_bus, test_database};

/// A server on free ports, with a data folder of its own. Dropping it kills it.
pub struct Server {
    child: Child,
    /// With a bus, a second server of the same cluster, and its address. It starts and stops with the first.
    twin: Option<(Child, String)>,
    connections: AtomicUsize,
    folder: TempDir,
    flags: Vec<String>,
    /// Each start has the next.
    seed: u32,
    /// What it printed on starting.
    pub banner: Vec<String>,
    /// `127.0.0.1:PORT`.
    pub address: String,
}

/// `blackjack-server`, with its data under `folder`.
pub fn server_command(folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_blackjack-server"));
    match database_for(folder) {
        Some(url) => command.args(["--database", &url]),
        None => command.arg("--data").arg(folder.join("data")),
    };
    command.env_remove("RUST_LOG").envs(test_bus().map(|bus| ("BLACKJACK_BUS", bus)));
    command
}

fn launch_twin(folder: &Path, flags: &[String], seed: u32) -> Option<(Child, String)> {
    let (child, _, address) = test_bus().map(|_| launch((folder, "twin-log"), "127.0.0.1:0", flags, 1000 + seed))?;
    Some((child, address))
}

fn launch((folder, log): (&Path, &str), listen: &str, flags: &[String], seed: u32) -> (Child, Vec<String>, String) {
    let (log_file, log) = (folder.join(log), std::fs::File::create(folder.join(log)).unwrap());
    let mut command = server_command(folder);
    command.env("BLACKJACK_TEST_SEED", seed.to_string());
    let mut child = command.args(["--listen", listen]).args(flags).stdout(Stdio::piped()).stderr(log).spawn().unwrap();
    let lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    let banner: Vec<_> = lines.take_while(|line| !line.starts_with("Ctrl-C")).collect();
    let address = banner
        .first()
        .and_then(|line| line.strip_prefix("Listening on "))
        .unwrap_or_else(|| panic!("the server did not start: {}", std::fs::read_to_string(log_file).unwrap()));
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
        Server::seeded(folder, "127.0.0.1:0", 0, flags)
    }

    /// Servers that share a database each need a `number` of their own, or they would draw the same tokens.
    pub fn on_database(url: &str, number: u32, flags: &[&str]) -> Server {
        Server::on_database_at("127.0.0.1:0", url, number, flags)
    }

    pub fn on_database_at(listen: &str, url: &str, number: u32, flags: &[&str]) -> Server {
        let folder = TempDir::new().unwrap();
        std::fs::write(folder.path().join("database"), url).unwrap();
        Server::seeded(folder, listen, 100 * number, flags)
    }

    fn seeded(folder: TempDir, listen: &str, seed: u32, flags: &[&str]) -> Server {
        let flags: Vec<_> = flags.iter().map(|&flag| flag.to_owned()).collect();
        let (child, banner, address) = launch((folder.path(), "log"), listen, &flags, seed);
        Server {
            child,
            twin: launch_twin(folder.path(), &flags, seed),
            connections: AtomicUsize::new(0),
            folder,
            flags,
            seed,
            banner,
            address,
        }
    }

    /// What follows `prefix` in the banner, as in `announced("Web page on ")`.
    pub fn announced(&self, prefix: &str) -> &str {
        self.banner.iter().find_map(|line| line.strip_prefix(prefix)).unwrap()
    }

    pub fn connect(&self) -> Connection {
        let twin = self.twin.as_ref().filter(|_| self.connections.fetch_add(1, Relaxed) % 2 == 1);
        Connection::open(twin.map_or(&self.address, |(_, address)| address))
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub fn database(&self) -> PathBuf {
        self.folder().join("data/blackjack.db")
    }

    /// Every row that is stored, or else the whole of SQLite's file, as text.
    pub fn all_stored(&self) -> String {
        let dump = |url| Command::new("pg_dump").arg(url).output().unwrap().stdout;
        String::from_utf8_lossy(
            &database_for(self.folder()).map_or_else(|| std::fs::read(self.database()).unwrap(), dump),
        )
        .into()
    }

    /// Runs a query for one number.
    pub fn count(&self, query: &str) -> u32 {
        match database_for(self.folder()) {
            Some(url) => psql(&url, query).parse().unwrap(),
            None => {
                rusqlite::Connection::open(self.database()).unwrap().query_row(query, [], |row| row.get(0)).unwrap()
            }
        }
    }

    pub fn log(&self) -> String {
        std::fs::read_to_string(self.folder().join("log")).unwrap()
    }

    pub fn pid(&self) -> u32 {
        self.child.id()
    }

    /// Sends a signal by name, such as `TERM`.
    pub fn signal(&self, name: &str) {
        let twin = self.twin.as_ref().map(|(twin, _)| twin.id().to_string()).unwrap_or_default();
        assert!(
            Command::new("sh")
                .args(["-c", &format!("kill -s {name} {} {twin}", self.pid())])
                .status()
                .unwrap()
                .success()
        );
    }

    pub fn wait(&mut self) -> ExitStatus {
        self.twin.iter_mut().for_each(|(twin, _)| _ = twin.wait());
        self.child.wait().unwrap()
    }

    /// SIGKILL.
    pub fn kill(&mut self) {
        let _ = self.child.kill();
        self.twin.iter_mut().for_each(|(twin, _)| _ = twin.kill());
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
        // As if its lease had run out. The tests of a cluster wait for that.
        test_database().and(database_for(self.folder())).map(|url| psql(&url, "DELETE FROM servers"));
        self.seed += 1;
        (self.child, self.banner, self.address) = launch((self.folder.path(), "log"), listen, &self.flags, self.seed);
        self.twin = launch_twin(self.folder.path(), &self.flags, self.seed);
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.kill();
    }
}
