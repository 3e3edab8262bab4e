//! One player's connection.

use std::io;
use std::net::SocketAddr;
use std::time::Duration;

use anyhow::{Context, bail};
use blackjack_engine::{Actions, Card, Chips};
use blackjack_protocol::{Code, Request, printable};
use serde::Deserialize;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpStream;

const LONGEST_LINE: usize = 1 << 20;

/// The fields that a load test reads, from any message. A flat struct parses several times faster
/// than the tagged enum, and this program shares its machine with the server that it measures.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(super) struct Fields {
    #[serde(rename = "type")]
    pub(super) kind: Kind,
    pub(super) seat: u8,
    pub(super) card: Option<Card>,
    pub(super) total: u8,
    pub(super) soft: bool,
    pub(super) turn: u64,
    pub(super) actions: Actions,
    pub(super) balance: Option<Chips>,
    pub(super) code: Option<Code>,
    pub(super) message: String,
    pub(super) retry_after: Option<f64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Kind {
    Ok,
    Welcome,
    Error,
    Goodbye,
    Betting,
    Card,
    Turn,
    Balance,
    RoundOver,
    RoundVoid,
    #[default]
    #[serde(other)]
    Other,
}

impl Fields {
    /// How long a rate limit asks its sender to wait.
    pub(super) fn wait(&self) -> Option<Duration> {
        self.retry_after.and_then(|seconds| Duration::try_from_secs_f64(seconds.min(86_400.0)).ok())
    }
}

pub(super) struct Connection {
    stream: BufReader<TcpStream>,
    partial: Vec<u8>,
}

impl Connection {
    pub(super) async fn open(server: &[SocketAddr]) -> io::Result<Connection> {
        let stream = TcpStream::connect(server).await?;
        stream.set_nodelay(true)?;
        Ok(Connection { stream: BufReader::with_capacity(4096, stream), partial: Vec::new() })
    }

    pub(super) async fn send(&mut self, request: &Request) -> io::Result<()> {
        self.stream.write_all((request.to_json(None) + "\n").as_bytes()).await
    }

    /// Safe to cancel: a line that is half read is kept.
    pub(super) async fn hear(&mut self) -> anyhow::Result<Fields> {
        let room = LONGEST_LINE.saturating_sub(self.partial.len()) as u64;
        if (&mut self.stream).take(room).read_until(b'\n', &mut self.partial).await? == 0 {
            bail!("the server closed the connection");
        }
        let heard = serde_json::from_slice(&self.partial);
        self.partial.clear();
        heard.context("that is not a blackjack server")
    }

    /// Sends a request and waits for its reply, which must not be a refusal.
    pub(super) async fn ask(&mut self, request: &Request) -> anyhow::Result<Fields> {
        self.send(request).await?;
        loop {
            let heard = self.hear().await?;
            match heard.kind {
                Kind::Ok | Kind::Welcome => return Ok(heard),
                Kind::Error | Kind::Goodbye => bail!("the server said: {}", printable(&heard.message)),
                _ => {}
            }
        }
    }

    pub(super) async fn quit(mut self) {
        if self.send(&Request::Quit {}).await.is_ok() {
            let _ = tokio::io::copy_buf(&mut self.stream, &mut tokio::io::sink()).await;
        }
    }
}
