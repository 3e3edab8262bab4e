//! Connections that misbehave, for the benchmark's own server to withstand.

use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use anyhow::Result;
use tokio::io::{self, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::runtime::{Builder, Runtime};
use tokio::time::sleep;

use crate::process::Process;

/// Together with the players, fewer than one address may have.
pub(crate) const OF_EACH: usize = 40;

pub(crate) struct Habit {
    pub(crate) name: &'static str,
    text: &'static str,
    repeats: usize,
    pause: Duration,
    reads: bool,
}

pub(crate) static HABITS: [Habit; 4] = [
    Habit { name: "flood", text: "{\"type\":\"tables\"}\n", repeats: 200, pause: Duration::ZERO, reads: true },
    Habit { name: "never read", text: "help commands\n", repeats: 200, pause: Duration::ZERO, reads: false },
    Habit { name: "trickle", text: "x", repeats: 1, pause: Duration::from_millis(50), reads: true },
    Habit { name: "endless line", text: "x", repeats: 16_384, pause: Duration::ZERO, reads: true },
];

/// The bytes that each habit has sent.
pub(crate) type Sent = Arc<[AtomicU64; 4]>;

/// They keep at it, and come back when they are disconnected, until this is dropped.
pub(crate) fn start(server: &Process, sent: &Sent) -> Result<Runtime> {
    let runtime = Builder::new_multi_thread().worker_threads(1).enable_all().build()?;
    for habit in (0..HABITS.len()).cycle().take(OF_EACH * HABITS.len()) {
        let (address, sent) = (server.address, sent.clone());
        runtime.spawn(async move {
            loop {
                let _ = misbehave(address, &HABITS[habit], &sent[habit]).await;
                sleep(Duration::from_millis(200)).await;
            }
        });
    }
    Ok(runtime)
}

async fn misbehave(address: SocketAddr, habit: &Habit, sent: &AtomicU64) -> io::Result<u64> {
    let (mut reader, mut writer) = TcpStream::connect(address).await?.into_split();
    let (chunk, mut nowhere) = (habit.text.repeat(habit.repeats), io::sink());
    let send = async {
        loop {
            writer.write_all(chunk.as_bytes()).await?;
            sent.fetch_add(chunk.len() as u64, Relaxed);
            if !habit.pause.is_zero() {
                sleep(habit.pause).await;
            }
        }
    };
    tokio::select! {
        ended = send => ended,
        ended = io::copy(&mut reader, &mut nowhere), if habit.reads => ended,
    }
}
