//! Runs of play: `blackjack-lab load` against the server, and its like against the relay.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use hdrhistogram::Histogram;
use parking_lot::Mutex;
use serde_json::Value;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep};

use crate::crowd;
use crate::process::{Owned, Process};
use crate::relay::{LINE, MESSAGE, ROOM};

#[derive(Clone, Copy)]
pub(crate) struct Run {
    /// Of five players each.
    pub(crate) tables: usize,
    pub(crate) think_ms: f64,
    pub(crate) warm_up: f64,
    pub(crate) seconds: f64,
    pub(crate) accounts: bool,
}

pub(crate) struct Outcome {
    pub(crate) cpu_microseconds_an_action: f64,
    pub(crate) actions_a_second: f64,
    pub(crate) p50_ms: f64,
    pub(crate) p99_ms: f64,
    pub(crate) errors: f64,
    pub(crate) resident_kib: f64,
}

impl Run {
    /// `once_seated` runs during the warm-up, and what it returns is kept until the end.
    pub(crate) fn game<T>(self, server: &Process, once_seated: impl FnOnce() -> Result<T>) -> Result<Outcome> {
        let Run { tables, think_ms, warm_up, seconds, accounts } = self;
        let flags = format!(
            "load --json --server {} --tables {tables} --players {ROOM} --think {think_ms} --warm-up {warm_up} \
             --seconds {seconds}",
            server.address
        );
        let mut lab = Command::new(env!("CARGO_BIN_EXE_blackjack-lab"));
        lab.args(flags.split(' ')).args(accounts.then_some("--accounts"));
        let mut lab = Owned(lab.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?);
        let mut progress = BufReader::new(lab.0.stderr.take().context("no progress")?).lines();
        let mut expect = |start: &str| {
            let line = progress.next().context("the lab stopped")??;
            ensure!(line.starts_with(start), "{line}");
            Ok(())
        };

        expect("Seated")?;
        let _kept = once_seated()?;
        expect("Measuring")?;
        let before = server.cpu_microseconds()?;
        std::thread::sleep(Duration::from_secs_f64(seconds));
        let (cpu, resident_kib) = (server.cpu_microseconds()? - before, server.resident_kib()?);

        let report: Value = serde_json::from_reader(lab.0.stdout.take().context("no report")?)?;
        let figure = |path| report.pointer(path).and_then(Value::as_f64).with_context(|| format!("no {path}"));
        ensure!(figure("/actions")? > 0.0, "nothing was played: {report}");
        Ok(Outcome {
            cpu_microseconds_an_action: cpu / figure("/actions")?,
            actions_a_second: figure("/actions_per_second")?,
            p50_ms: figure("/latency_ms/p50")?,
            p99_ms: figure("/latency_ms/p99")?,
            errors: figure("/errors")?,
            resident_kib,
        })
    }

    /// The members of each room speak in turn. Latency is taken and corrected as the lab does it.
    pub(crate) fn relay(self) -> Result<Outcome> {
        let relay = Process::relay()?;
        let think = Duration::from_secs_f64(self.think_ms / 1000.0);
        let waits = Arc::new(Mutex::new(Histogram::<u64>::new(3)?));
        crowd::runtime()?.block_on(async {
            let mut members = JoinSet::new();
            for (index, stream) in crowd::fill_relay(&relay, self.tables * ROOM).await?.into_iter().enumerate() {
                members.spawn(member(stream, index % ROOM, think, waits.clone()));
            }
            sleep(Duration::from_secs_f64(self.warm_up)).await;
            waits.lock().reset();
            let before = relay.cpu_microseconds()?;
            sleep(Duration::from_secs_f64(self.seconds)).await;
            let cpu = relay.cpu_microseconds()? - before;

            let waits = waits.lock();
            let corrected = waits.clone_correct(think.as_micros() as u64 + waits.value_at_quantile(0.5));
            Ok(Outcome {
                cpu_microseconds_an_action: cpu / waits.len() as f64,
                actions_a_second: waits.len() as f64 / self.seconds,
                p50_ms: corrected.value_at_quantile(0.5) as f64 / 1000.0,
                p99_ms: corrected.value_at_quantile(0.99) as f64 / 1000.0,
                errors: std::iter::from_fn(|| members.try_join_next()).count() as f64,
                resident_kib: relay.resident_kib()?,
            })
        })
    }
}

/// Ends only if the connection fails.
async fn member(mut stream: TcpStream, place: usize, think: Duration, waits: Arc<Mutex<Histogram<u64>>>) -> Result<()> {
    let mut message = [0; MESSAGE];
    if place == 0 {
        sleep(think.mul_f64(rand::random())).await;
    }
    for speaker in (0..ROOM).cycle() {
        if speaker != place {
            stream.read_exact(&mut message).await?;
            continue;
        }
        if !think.is_zero() {
            sleep(think.mul_f64(rand::random_range(0.5..1.5))).await;
        }
        let sent = Instant::now();
        stream.write_all(LINE).await?;
        stream.read_exact(&mut message).await?;
        waits.lock().record(sent.elapsed().as_micros() as u64)?;
    }
    Ok(())
}
