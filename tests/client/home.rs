//! A player's machine: the client, with a home folder of its own.

use std::io::{Seek, Write};
use std::path::PathBuf;
use std::process::{Command, Stdio};

use blackjack_protocol::words;

use crate::support::{Connection, Server};
use crate::terminal::Terminal;

pub(crate) const USUAL: (u16, u16) = (80, 24);

pub(crate) struct Home {
    folder: tempfile::TempDir,
    pub(crate) server: String,
}

pub(crate) struct Run {
    pub(crate) out: String,
    pub(crate) err: String,
    pub(crate) succeeded: bool,
}

impl Home {
    pub(crate) fn new(server: impl ToString) -> Home {
        Home { folder: tempfile::tempdir().unwrap(), server: server.to_string() }
    }

    pub(crate) fn file(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub(crate) fn client(&self, args: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_blackjack"));
        command.args(["--server", &self.server]).args(args.split_whitespace());
        command.env("HOME", self.folder.path()).env("XDG_DATA_HOME", self.folder.path());
        command.env("TERM", "xterm-256color").env("NO_COLOR", "");
        command
    }

    pub(crate) fn terminal(&self, args: &str) -> Terminal {
        Terminal::open(&self.client(args), USUAL)
    }

    pub(crate) fn pipe(&self, args: &str, script: impl AsRef<[u8]>) -> Run {
        let mut input = tempfile::tempfile().unwrap();
        input.write_all(script.as_ref()).unwrap();
        input.rewind().unwrap();
        let output = self.client(args).stdin(Stdio::from(input)).output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Run { out, err, succeeded: output.status.success() }
    }
}

/// Someone else at the table.
pub(crate) fn friend(server: &Server, name: &str) -> Connection {
    let mut friend = server.connect();
    friend.does(&format!("name {name}"));
    friend
}

impl Connection {
    /// Commands in words, with `;` between them. Each must be accepted.
    #[track_caller]
    pub(crate) fn does(&mut self, commands: &str) {
        for command in commands.split(';') {
            self.send(serde_json::json!(words::parse(command).unwrap()));
        }
    }
}
