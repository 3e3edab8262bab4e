//! One channel. It reaches the game through a pipe in memory, as any other connection does through its socket.

use std::time::Duration;

use blackjack_client::hosted::{self, Input, Terminal};
use blackjack_protocol::MAX_LINE;
use russh::server::Msg;
use russh::{ChannelMsg, ChannelReadHalf, ChannelWriteHalf};
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader, DuplexStream};
use tokio::sync::mpsc;
use tokio::time::timeout;

use super::gate::Opened;
use crate::link::{Link, StreamTransport};
use crate::model::SshKey;
use crate::net::{Arrival, Entrance};

pub(super) struct Visit {
    from: ChannelReadHalf,
    to: Output,
    key: Option<SshKey>,
    /// The columns and rows of their terminal, if they asked for one.
    size: Option<(u32, u32)>,
    has_colour: bool,
    /// The words after the host.
    command: Vec<u8>,
}

struct Output {
    channel: ChannelWriteHalf<Msg>,
    patience: Duration,
}

impl Output {
    /// `None` if the client has gone, or has stopped reading.
    async fn send(&self, bytes: Vec<u8>) -> Option<()> {
        timeout(self.patience, self.channel.data_bytes(bytes)).await.ok()?.ok()
    }
}

impl Visit {
    /// Waits until the client asks for a shell or a command, both of which mean the game.
    pub(super) async fn begin((channel, key): Opened, patience: Duration) -> Option<Visit> {
        let ((mut from, channel), mut size, mut has_colour) = (channel.split(), None, true);
        let command = loop {
            match from.wait().await? {
                ChannelMsg::RequestPty { col_width, row_height, .. } => size = Some((col_width, row_height)),
                ChannelMsg::SetEnv { variable_name, variable_value, .. } if variable_name == "NO_COLOR" => {
                    has_colour = variable_value.is_empty();
                }
                ChannelMsg::RequestShell { .. } => break Vec::new(),
                ChannelMsg::Exec { command, .. } => break command,
                _ => {}
            }
        };
        Some(Visit { from, to: Output { channel, patience }, key, size, has_colour, command })
    }

    pub(super) async fn play(mut self, entrance: &Entrance, arrival: &Arrival) {
        let (game, ours) = tokio::io::duplex(MAX_LINE);
        let mut link = Link::new(StreamTransport::new(ours), arrival.admission.clone(), &entrance.limits);
        link.set_key(self.key);
        entrance.sessions.welcome(link, arrival.span.clone());
        let ended_well = match self.size {
            Some(size) => Box::pin(self.show_screen(game, size)).await,
            None => Box::pin(self.pass_lines(game)).await,
        };
        let Output { channel, patience } = &self.to;
        let part = async {
            channel.exit_status((!ended_well).into()).await?;
            channel.eof().await?;
            channel.close().await
        };
        let _ = timeout(*patience, part).await;
    }

    async fn pass_lines(&mut self, game: DuplexStream) -> bool {
        let (from_game, mut to_game) = tokio::io::split(game);
        let inward = async {
            // A write fails only once the game has ended, and its last words must still go out.
            if !self.command.is_empty() {
                let _ = to_game.write_all(&[&self.command[..], b"\n"].concat()).await;
            }
            while let Some(message) = self.from.wait().await {
                let _ = match message {
                    ChannelMsg::Data { data } => to_game.write_all(&data).await,
                    ChannelMsg::Eof => to_game.shutdown().await,
                    _ => Ok(()),
                };
            }
        };
        let outward = async {
            let mut from_game = BufReader::with_capacity(MAX_LINE, from_game);
            while let bytes @ [_, ..] = from_game.fill_buf().await.ok()? {
                let length = bytes.len();
                self.to.send(bytes.to_vec()).await?;
                from_game.consume(length);
            }
            Some(())
        };
        tokio::select! {
            () = inward => false,
            sent = outward => sent.is_some(),
        }
    }

    async fn show_screen(&mut self, game: DuplexStream, size: (u32, u32)) -> bool {
        let ((keyboard, input), (output, mut frames)) = (mpsc::channel(1), mpsc::channel(1));
        let inward = async {
            while let Some(message) = self.from.wait().await {
                let input = match message {
                    ChannelMsg::Data { data } => Input::Typed(data.into()),
                    ChannelMsg::WindowChange { col_width, row_height, .. } => Input::Resized(col_width, row_height),
                    _ => continue,
                };
                let _ = keyboard.send(input).await;
            }
        };
        let outward = async {
            while let Some(frame) = frames.recv().await {
                self.to.send(frame).await.ok_or(())?;
            }
            Ok(())
        };
        let (command, has_colour) = (String::from_utf8_lossy(&self.command), self.has_colour);
        let client = async { Ok(hosted::play(game, &command, Terminal { size, has_colour, input, output }).await) };
        tokio::select! {
            () = inward => false,
            outcome = async { tokio::try_join!(client, outward) } => outcome == Ok::<_, ()>((true, ())),
        }
    }
}
