//! The server under load, beside a bare relay: `cargo bench --bench load [-- PART...]`.
//!
//! Everything runs on the loopback interface. CPU and memory are read from `/proc`, so it needs Linux.

mod abuse;
mod crowd;
mod in_turn;
mod parts;
mod play;
mod process;
mod relay;
mod ssh;
mod stock;

use anyhow::{Context, Result, ensure};

type Part = (&'static str, fn() -> Result<()>);

const PARTS: [Part; 14] = [
    ("cpu", parts::cpu),
    ("in-turn", parts::in_turn),
    ("accounts", parts::accounts),
    ("memory", parts::memory),
    ("veterans", parts::veterans),
    ("loners", parts::loners),
    ("restart", parts::restart),
    ("latency", parts::latency),
    ("flat", parts::flat),
    ("store", parts::store),
    ("watchers", parts::watchers),
    ("churn", parts::churn),
    ("abuse", parts::abuse),
    ("ssh", ssh::ssh),
];

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let open_files = rlimit::increase_nofile_limit(u64::MAX)?;
    if arguments == [relay::FLAG] {
        return relay::serve();
    }
    // `cargo test --all-targets` runs a benchmark too, without this flag and without optimisation.
    if !arguments.iter().any(|argument| argument == "--bench") {
        return Ok(());
    }
    ensure!(open_files > 10_100, "10,000 connections need more than the {open_files} open files allowed");

    let names = PARTS.map(|(name, _)| name);
    let wanted: Vec<&str> = arguments.iter().map(String::as_str).filter(|word| !word.starts_with('-')).collect();
    ensure!(wanted.iter().all(|word| names.contains(word)), "the parts are: {}", names.join(" "));
    let load = std::fs::read_to_string("/proc/loadavg")?;
    let load = load.split(' ').next().unwrap_or_default();
    println!("The load average is {load}. Latencies mean little unless the machine is otherwise idle.");
    for (name, part) in PARTS.into_iter().filter(|(name, _)| wanted.is_empty() || wanted.contains(name)) {
        println!("{name}");
        part().with_context(|| format!("the part '{name}' did not finish"))?;
    }
    Ok(())
}
