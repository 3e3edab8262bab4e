//! A closed terminal, and a suspended server.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use portable_pty::{CommandBuilder, PtySize, native_pty_system};

use crate::support::{Connection, Server};

#[test]
fn closing_the_terminal_stops_the_server_cleanly() {
    // A terminal of its own also gives it SIGHUP back, if the tests run under nohup.
    let (folder, pty) = (tempfile::TempDir::new().unwrap(), native_pty_system().openpty(PtySize::default()).unwrap());
    let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_blackjack-server"));
    command.args(["--listen", "127.0.0.1:0", "--data"]);
    command.arg(folder.path());
    let mut server = pty.slave.spawn_command(command).unwrap();
    drop(pty.slave);
    let address = BufReader::new(pty.master.try_clone_reader().unwrap())
        .lines()
        .find_map(|line| Some(line.unwrap().strip_prefix("Listening on ")?.to_owned()));
    let mut ann = Connection::open(&address.unwrap());
    ann.send("ping");
    drop(pty.master);
    assert_eq!(ann.wait_for("goodbye")["reason"], "shutdown");
    assert!(server.wait().unwrap().success());
}

#[test]
fn under_nohup_the_server_outlives_its_terminal() {
    let folder = tempfile::TempDir::new().unwrap();
    let mut server = Command::new("nohup");
    server.args([env!("CARGO_BIN_EXE_blackjack-server"), "--listen", "127.0.0.1:0", "--data"]).arg(folder.path());
    let mut server = server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let banner = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let hang_up = format!("kill -s HUP {}", server.id());
    let outcome = std::panic::catch_unwind(|| {
        assert!(Command::new("sh").args(["-c", &hang_up]).status().unwrap().success());
        let connect = || Connection::open(banner.trim_start_matches("Listening on "));
        connect().register("ann");
        connect().send("ping");
    });
    server.kill().unwrap();
    server.wait().unwrap();
    outcome.unwrap();
}

#[test]
fn a_line_that_came_in_time_counts_though_the_server_was_suspended() {
    let limit = Duration::from_millis(500);
    let server = Server::with_config(&format!("[limits]\nsilence_seconds = {}", limit.as_secs_f64()), &[]);
    // On a machine too busy to send the line in time, the attempt proves nothing and is made again.
    loop {
        let began = Instant::now();
        let mut ann = server.connect();
        server.signal("STOP");
        ann.write("{\"type\":\"ping\"}\n");
        let was_in_time = began.elapsed() < limit;
        std::thread::sleep(limit);
        server.signal("CONT");
        if was_in_time {
            return assert_eq!(ann.next()["type"], "ok");
        }
    }
}
