//! `plan FILE`, which only a client can read.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::Context;
use blackjack_protocol::Request;
use blackjack_protocol::request::SetPlan;
use blackjack_protocol::words::Heard;

/// Room for a report's JSON.
const MOST_BYTES: u64 = 1 << 20;

/// The request for the plan in a file, if that is what was `typed`.
pub(crate) fn hear(typed: String) -> Heard {
    let path = Path::new(typed.trim_matches(['"', '\'']));
    let is_file = path.is_file() || (path.extension().is_some() && !typed.contains('='));
    match if is_file { read(path) } else { Ok(typed.clone()) } {
        Ok(text) => Heard::Request(Request::Plan(SetPlan { text: Some(text) })),
        Err(error) => Heard::Say(format!("Cannot read a plan from {path:?}: {error}\n")),
    }
}

fn read(path: &Path) -> anyhow::Result<String> {
    let mut text = String::new();
    File::open(path)?.take(MOST_BYTES).read_to_string(&mut text)?;
    match serde_json::from_str::<serde_json::Value>(&text) {
        Ok(report) => Ok(report["plan"].as_str().context("this JSON has no plan")?.into()),
        Err(_) => Ok(text),
    }
}
