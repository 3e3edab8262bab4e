//! A real PostgreSQL and a real NATS for one test, each of which it can kill, freeze and start again.

use std::fs::File;
use std::io::Write;
use std::net::{TcpListener, TcpStream};
use std::os::unix::fs::MetadataExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicU16, Ordering::Relaxed};

use tempfile::TempDir;

use crate::support::eventually;

/// Whom root runs PostgreSQL as, since it refuses to be root.
const NOBODY: u32 = 65534;

pub(crate) struct Service {
    command: Command,
    child: Child,
    port: u16,
    is_ready: fn(u16) -> bool,
    _folder: TempDir,
}

/// Debian keeps both services' programs off a user's path.
fn program(name: &str) -> PathBuf {
    let versions = std::fs::read_dir("/usr/lib/postgresql").into_iter().flatten().flatten();
    let folders = versions.map(|version| version.path().join("bin")).chain(["/usr/sbin".into()]);
    folders.map(|folder| folder.join(name)).filter(|path| path.exists()).max().unwrap_or(name.into())
}

/// Below the ports that the system hands out, so that none is taken while its service is down.
pub(crate) fn free_port() -> u16 {
    static TRIED: AtomicU16 = AtomicU16::new(0);
    let next = || 10_000 + (std::process::id() % 40) as u16 * 500 + TRIED.fetch_add(1, Relaxed);
    std::iter::repeat_with(next).find(|&port| TcpListener::bind(("127.0.0.1", port)).is_ok()).unwrap()
}

pub(crate) fn database_url(port: u16) -> String {
    format!("postgres://blackjack@127.0.0.1:{port}/postgres")
}

pub(crate) fn append(file: &Path, text: &str) {
    File::options().append(true).open(file).unwrap().write_all(text.as_bytes()).unwrap();
}

impl Service {
    /// `prepare` may add to its data folder's files.
    pub(crate) fn postgres(prepare: impl FnOnce(&Path)) -> Service {
        let (folder, port) = (TempDir::new().unwrap(), free_port());
        let (data, is_root) = (folder.path().join("data"), folder.path().metadata().unwrap().uid() == 0);
        let give = |path: &Path| std::os::unix::fs::chown(path, is_root.then_some(NOBODY), None).unwrap();
        let command = |name| {
            let mut command = Command::new(program(name));
            if is_root {
                command.uid(NOBODY);
            }
            command.current_dir("/").arg("-D").arg(&data).stdout(Stdio::null());
            command
        };
        give(folder.path());
        let made = command("initdb").args(["--no-sync", "--auth=trust", "--username=blackjack", "--locale=C"]).status();
        assert!(made.expect("these tests need PostgreSQL, which .ci/setup installs").success());
        // A process that is killed loses nothing that it has written, synced or not.
        append(&data.join("postgresql.conf"), "fsync = off\n");
        prepare(&data);
        std::fs::read_dir(&data).unwrap().for_each(|file| give(&file.unwrap().path()));
        let mut postgres = command("postgres");
        postgres.args(["-h", "127.0.0.1", "-k", "", "-p", &port.to_string()]);
        Service::launch(postgres, folder, port, |port| {
            Command::new("pg_isready")
                .args(["-q", "-h", "127.0.0.1", "-p", &port.to_string()])
                .status()
                .unwrap()
                .success()
        })
    }

    pub(crate) fn nats(flags: &[&str]) -> Service {
        let (mut nats, port) = (Command::new(program("nats-server")), free_port());
        nats.args(["--addr", "127.0.0.1", "--port", &port.to_string()]).args(flags);
        Service::launch(nats, TempDir::new().unwrap(), port, |port| TcpStream::connect(("127.0.0.1", port)).is_ok())
    }

    fn launch(mut command: Command, folder: TempDir, port: u16, is_ready: fn(u16) -> bool) -> Service {
        command.stderr(File::create(folder.path().join("log")).unwrap());
        let child = command.spawn().expect("these tests need PostgreSQL and NATS, which .ci/setup installs");
        let mut service = Service { command, child, port, is_ready, _folder: folder };
        service.start();
        service
    }

    pub(crate) fn pid(&self) -> u32 {
        self.child.id()
    }

    pub(crate) fn port(&self) -> u16 {
        self.port
    }

    /// Starts it unless it runs, and waits until it serves. PostgreSQL refuses to start until its last processes are gone.
    pub(crate) fn start(&mut self) {
        eventually("a service starts", || {
            if self.child.try_wait().unwrap().is_some() {
                self.child = self.command.spawn().unwrap();
            }
            (self.is_ready)(self.port)
        });
    }

    /// To it and to all its children.
    pub(crate) fn signal(&self, name: &str) {
        let id = self.pid();
        // It is stopped first, so that it starts no more of them meanwhile.
        let script = format!("kill -s STOP {id}; kill -s {name} $(cat /proc/{id}/task/*/children) {id}");
        Command::new("sh").args(["-c", &script]).stderr(Stdio::null()).status().unwrap();
    }

    pub(crate) fn kill(&mut self) {
        self.signal("KILL");
        self.child.wait().unwrap();
    }
}

impl Drop for Service {
    fn drop(&mut self) {
        if self.child.try_wait().unwrap().is_none() {
            self.kill();
        }
    }
}
