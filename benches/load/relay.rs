//! The baseline: a bare tokio relay that sends each line it gets to a room of five, as 100 bytes.

use std::sync::Arc;

use anyhow::Result;
use parking_lot::Mutex;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::mpsc;

/// Makes this benchmark's own program the relay.
pub(crate) const FLAG: &str = "--be-the-relay";
pub(crate) const ROOM: usize = 5;
pub(crate) const MESSAGE: usize = 100;
/// What its members say.
pub(crate) const LINE: &[u8] = b"{\"turn\":100,\"type\":\"stand\"}\n";

type Message = Arc<[u8; MESSAGE]>;
type Room = Arc<Mutex<Vec<mpsc::Sender<Message>>>>;

/// Rooms fill in the order of connecting. Each newcomer is greeted with one message.
#[tokio::main]
pub(crate) async fn serve() -> Result<()> {
    let listener = TcpListener::bind("127.0.0.1:0").await?;
    println!("Listening on {}", listener.local_addr()?);
    loop {
        let room = Room::default();
        for _ in 0..ROOM {
            let (stream, _) = listener.accept().await?;
            stream.set_nodelay(true)?;
            let (sender, inbox) = mpsc::channel(64);
            sender.try_send(Arc::new([b'\n'; MESSAGE]))?;
            room.lock().push(sender);
            tokio::spawn(relay(stream, room.clone(), inbox));
        }
    }
}

async fn relay(mut stream: TcpStream, room: Room, mut inbox: mpsc::Receiver<Message>) -> Result<()> {
    let mut buffer = [0; 256];
    loop {
        tokio::select! {
            Some(message) = inbox.recv() => stream.write_all(&*message).await?,
            length = stream.read(&mut buffer) => {
                let read @ [_, ..] = &buffer[..length?] else { return Ok(()) };
                for _ in read.iter().filter(|&&byte| byte == b'\n') {
                    let message = Arc::new([b'.'; MESSAGE]);
                    for member in room.lock().iter() {
                        member.try_send(message.clone())?;
                    }
                }
            }
        }
    }
}
