//! The record that `--log` keeps.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Context;
use serde_json::{Map, Value};

pub(super) struct Log {
    file: File,
    path: PathBuf,
}

impl Log {
    pub(super) fn open(path: &Path) -> anyhow::Result<Log> {
        let file = File::options().create(true).append(true).open(path);
        Ok(Log { file: file.with_context(|| format!("Cannot open the log {}", path.display()))?, path: path.into() })
    }

    /// Records a line that is a JSON object, as it came unless it holds a token.
    pub(super) fn record(&mut self, line: &str) -> anyhow::Result<()> {
        let Ok(mut fields) = serde_json::from_str::<Map<String, Value>>(line) else { return Ok(()) };
        let line = match fields.remove("token") {
            Some(_) => Value::Object(fields).to_string(),
            None => line.trim().to_owned(),
        };
        let written = self.file.write_all((line + "\n").as_bytes());
        written.with_context(|| format!("The log {} ends here", self.path.display()))
    }
}
