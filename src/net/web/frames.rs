//! The protocol over a WebSocket: one message a frame.

use std::collections::VecDeque;
use std::io;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use axum::extract::ws::{CloseCode, CloseFrame, Message, WebSocket, close_code};
use blackjack_protocol::message::Farewell;
use blackjack_protocol::{Code, Error, Input, MAX_LINE};
use futures_util::{SinkExt, StreamExt};
use tokio::time::{Instant, Interval, MissedTickBehavior, interval_at};

use crate::link::{Received, Transport};

pub(super) struct Frames {
    socket: WebSocket,
    unsent: VecDeque<Message>,
    backlog: usize,
    /// Proxies close a connection that carries nothing.
    pings: Interval,
    /// What our close frame will say; `None` once either side has sent one.
    status: Option<CloseCode>,
}

impl Frames {
    pub(super) fn new(socket: WebSocket, ping_every: Duration) -> Box<Frames> {
        let mut pings = interval_at(Instant::now() + ping_every, ping_every);
        pings.set_missed_tick_behavior(MissedTickBehavior::Delay);
        Box::new(Frames { socket, unsent: VecDeque::new(), backlog: 0, pings, status: Some(close_code::NORMAL) })
    }

    fn close_with(&mut self, status: CloseCode) {
        self.status = self.status.and(Some(status));
    }
}

fn status_after(error: axum::Error) -> CloseCode {
    match error.into_inner().downcast_ref() {
        Some(tungstenite::Error::Capacity(_)) => close_code::SIZE,
        Some(tungstenite::Error::Utf8(_)) => close_code::INVALID,
        _ => close_code::PROTOCOL,
    }
}

impl Transport for Frames {
    fn queue(&mut self, line: &[u8]) {
        self.queue_words(&String::from_utf8_lossy(line.trim_ascii_end()));
    }

    fn queue_words(&mut self, words: &str) {
        if !words.is_empty() {
            self.backlog += words.len();
            self.unsent.push_back(Message::text(words));
        }
    }

    fn backlog(&self) -> usize {
        self.backlog
    }

    fn poll_flush(&mut self, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        while self.pings.poll_tick(cx).is_ready() {
            if self.unsent.is_empty() && self.status.is_some() {
                self.unsent.push_back(Message::Ping(Default::default()));
            }
        }
        loop {
            ready!(self.socket.poll_ready_unpin(cx)).map_err(io::Error::other)?;
            let Some(message) = self.unsent.pop_front() else { break };
            if let Message::Text(text) = &message {
                self.backlog -= text.len();
            }
            self.socket.start_send_unpin(message).map_err(io::Error::other)?;
        }
        self.socket.poll_flush_unpin(cx).map_err(io::Error::other)
    }

    fn poll_receive(&mut self, cx: &mut Context<'_>) -> Poll<Received> {
        let refuse = |code, message: &str| Received::Input(Input::Bad(Error::new(code, message)));
        Poll::Ready(match ready!(self.socket.poll_next_unpin(cx)) {
            Some(Ok(Message::Text(text))) if text.trim_end_matches(['\r', '\n']).len() > MAX_LINE => {
                refuse(Code::LineTooLong, &format!("A message can be at most {MAX_LINE} bytes."))
            }
            Some(Ok(Message::Text(text))) => Received::Input(Input::Line(text.trim_end_matches(['\r', '\n']).into())),
            Some(Ok(Message::Binary(_))) => refuse(Code::BadRequest, "Send each request as a text frame."),
            Some(Ok(Message::Ping(_) | Message::Pong(_))) => Received::Nothing,
            Some(Ok(Message::Close(_))) => {
                // The library answers it, with the same status.
                self.status = None;
                Received::End
            }
            Some(Err(error)) => {
                self.close_with(status_after(error));
                Received::End
            }
            None => Received::End,
        })
    }

    fn note_farewell(&mut self, reason: Farewell) {
        self.close_with(match reason {
            Farewell::Quit | Farewell::Replaced => close_code::NORMAL,
            Farewell::Shutdown => close_code::AWAY,
            _ => close_code::POLICY,
        });
    }

    fn poll_close(&mut self, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        if let Some(code) = self.status.take() {
            self.unsent.push_back(Message::Close(Some(CloseFrame { code, reason: Default::default() })));
        }
        if !self.unsent.is_empty() {
            ready!(self.poll_flush(cx))?;
        }
        self.socket.poll_close_unpin(cx).map_err(io::Error::other)
    }

    fn is_page(&self) -> bool {
        true
    }
}
