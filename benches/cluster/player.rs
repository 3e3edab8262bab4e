//! An account that plays at whichever table it is sent to, and counts its actions.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader, Lines};
use tokio::net::TcpStream;
use tokio::time::{Instant, sleep, timeout_at};

pub(crate) struct Player {
    lines: Lines<BufReader<TcpStream>>,
    seat: Value,
}

impl Player {
    pub(crate) async fn connect(address: &str) -> Result<Player> {
        let stream = TcpStream::connect(address).await?;
        stream.set_nodelay(true)?;
        Ok(Player { lines: BufReader::new(stream).lines(), seat: Value::Null })
    }

    async fn send(&mut self, request: &Value) -> Result<()> {
        Ok(self.lines.get_mut().write_all(format!("{request}\n").as_bytes()).await?)
    }

    pub(crate) async fn ask(&mut self, mut request: Value) -> Result<()> {
        request["id"] = "asked".into();
        self.send(&request).await?;
        loop {
            let line = self.lines.next_line().await?.context("the connection closed")?;
            if line.contains(r#""id":"asked""#) {
                let mut reply: Value = line.parse()?;
                ensure!(reply["type"] != "error", "{request}: {reply}");
                self.seat = reply["seat"].take();
                return Ok(());
            }
        }
    }

    /// Hits at every third turn. Returns how many bets and plays were answered between the two times.
    pub(crate) async fn play(&mut self, think: Duration, [from, until]: [Instant; 2]) -> Result<u64> {
        let (bet, mut actions) = (json!({ "type": "bet", "amount": 5 }), 0);
        let mut next = Some(bet.clone());
        loop {
            if let Some(request) = next.take() {
                if !think.is_zero() {
                    sleep(think.mul_f64(rand::random_range(0.5..1.5))).await;
                }
                self.send(&request).await?;
            }
            let Ok(line) = timeout_at(until, self.lines.next_line()).await else { return Ok(actions) };
            let line = line?.context("the connection closed")?;
            match line.split('"').nth(3).unwrap_or_default() {
                "ok" => actions += u64::from((from..until).contains(&Instant::now())),
                "betting" => next = Some(bet.clone()),
                "short_of_chips" => next = Some(json!({ "type": "rebuy" })),
                "turn" => next = Some(line.parse::<Value>()?).filter(|turn| turn["seat"] == self.seat).map(answer),
                _ => {}
            }
        }
    }
}

fn answer(turn: Value) -> Value {
    let play = if turn["turn"].as_u64().is_some_and(|number| number % 3 == 0) { "hit" } else { "stand" };
    json!({ "type": if turn["actions"][0] == "insure" { "decline" } else { play } })
}
