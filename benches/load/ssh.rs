//! A thousand people at the full screen over SSH, each with a key of their own and a window of 80 by 24.

use std::net::{SocketAddr, TcpListener};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use anyhow::{Result, ensure};
use russh::ChannelMsg;
use russh::client::{Config, Handler, connect};
use russh::keys::ssh_key::private::Ed25519Keypair;
use russh::keys::{PrivateKeyWithHashAlg, PublicKeyOrCertificate};
use tokio::sync::oneshot;
use tokio::time::{MissedTickBehavior, interval, sleep};

use crate::crowd;
use crate::process::Process;
use crate::relay::ROOM;

const PLAYERS: usize = 1000;
const MOST_KIB: f64 = 256.0;
const PLAYING: Duration = Duration::from_secs(60);
const RESTING: Duration = Duration::from_secs(10);
/// What the bar of moves may offer, and the key that takes it.
const MOVES: [(&str, &str); 3] = [("Enter bet", "\r"), ("n decline", "n"), ("s stand", "s")];

#[derive(Default)]
struct Tally {
    is_playing: AtomicBool,
    moves: AtomicU64,
    bytes: AtomicU64,
}

/// The server is the benchmark's own.
struct AnyHost;

impl Handler for AnyHost {
    type Error = russh::Error;

    async fn check_server_key(&mut self, _: &PublicKeyOrCertificate) -> Result<bool, russh::Error> {
        Ok(true)
    }
}

/// Looks at the screen once a second, and makes any move that it offers.
async fn play(address: SocketAddr, number: usize, tally: Arc<Tally>, seated: oneshot::Sender<()>) -> Result<()> {
    let mut config = Config::default();
    config.nodelay = true;
    let mut connection = connect(Arc::new(config), address, AnyHost).await?;
    let key = PrivateKeyWithHashAlg::new(Arc::new(Ed25519Keypair::from_seed(&rand::random()).into()), None);
    ensure!(connection.authenticate_publickey("player", key).await?.success(), "a key was refused");
    let mut channel = connection.channel_open_session().await?;
    channel.request_pty(false, "xterm-256color", 80, 24, 0, 0, &[]).await?;
    let (command, table) = (if number.is_multiple_of(ROOM) { "create" } else { "join" }, number / ROOM);
    let clocks = if command == "create" { "turn_seconds=0 bet_seconds=0" } else { "" };
    channel.exec(false, format!("{command} t{table} {clocks}")).await?;

    let (mut terminal, mut seated) = (vt100::Parser::new(24, 80, 0), Some(seated));
    let mut looks = interval(Duration::from_secs(1));
    looks.set_missed_tick_behavior(MissedTickBehavior::Delay);
    loop {
        tokio::select! {
            message = channel.wait() => match message {
                Some(ChannelMsg::Data { data }) => {
                    tally.bytes.fetch_add(data.len() as u64, Relaxed);
                    terminal.process(&data);
                    seated.take_if(|_| terminal.screen().contents().contains("Enter bet")).map(|it| it.send(()));
                }
                Some(_) => {}
                None => return Ok(()),
            },
            _ = looks.tick() => {
                let bar = terminal.screen().rows(0, 80).nth(22).unwrap_or_default();
                if let Some((_, key)) = MOVES.iter().find(|(offer, _)| tally.is_playing.load(Relaxed) && bar.contains(offer)) {
                    tally.moves.fetch_add(1, Relaxed);
                    channel.data(key.as_bytes()).await?;
                }
            }
        }
    }
}

pub(crate) fn ssh() -> Result<()> {
    let address = TcpListener::bind("127.0.0.1:0")?.local_addr()?;
    let (server, tally) = (Process::server_with_ssh(address)?, Arc::<Tally>::default());
    let before = server.resident_kib()?;
    crowd::runtime()?.block_on(async {
        let mut players = Vec::new();
        for number in 0..PLAYERS {
            let (seated, is_seated) = oneshot::channel();
            players.push(tokio::spawn(play(address, number, tally.clone(), seated)));
            is_seated.await?;
        }
        println!("  CPU to connect and sit down: {:.1} ms", server.cpu_microseconds()? / 1000.0 / PLAYERS as f64);
        let over = async |time: Duration| {
            let (cpu, bytes) = (server.cpu_microseconds()?, tally.bytes.load(Relaxed));
            sleep(time).await;
            anyhow::Ok(((server.cpu_microseconds()? - cpu) / 1e6, tally.bytes.load(Relaxed) - bytes))
        };
        tally.is_playing.store(true, Relaxed);
        let (seconds, bytes) = over(PLAYING).await?;
        tally.is_playing.store(false, Relaxed);
        let (moves, cores) = (tally.moves.load(Relaxed), seconds / PLAYING.as_secs_f64());
        ensure!(moves > 0 && players.iter().all(|player| !player.is_finished()), "a player was cut off");
        let (each_ms, each_bytes) = (1000.0 * seconds / moves as f64, bytes / moves);
        println!("  {moves} moves in a minute: {cores:.2} of a core; {each_ms:.2} ms and {each_bytes} bytes each, for five screens");
        let each = (server.resident_kib()? - before) / PLAYERS as f64;
        println!("  a player of 1,000: {each:.0} KiB (at most {MOST_KIB}: {})", crate::parts::verdict(each, MOST_KIB));
        sleep(RESTING).await;
        let (seconds, bytes) = over(RESTING).await?;
        println!("  with nobody moving: {:.3} of a core, and {bytes} bytes drawn", seconds / RESTING.as_secs_f64());
        Ok(())
    })
}
