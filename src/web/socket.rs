//! The protocol over a WebSocket: one message a frame.

use std::collections::VecDeque;
use std::io;
use std::sync::Arc;
use std::task::{Context, Poll, ready};

use axum::Extension;
use axum::extract::State;
use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use blackjack_protocol::{Code, Error, Input, MAX_LINE};
use futures_util::{SinkExt, StreamExt};

use super::Visitor;
use crate::link::{Link, Received, Transport};
use crate::server::Server;
use crate::session;

/// A message must be held whole to be refused. Past this size the connection is closed instead.
const LONGEST_MESSAGE: usize = 64 << 10;
const WRITE_BUFFER: usize = 8 << 10;
const MOST_WRITE_BUFFER: usize = 1 << 20;

pub(super) async fn upgrade(
    State(server): State<Arc<Server>>,
    Extension(visitor): Extension<Visitor>,
    headers: HeaderMap,
    upgrade: WebSocketUpgrade,
) -> Response {
    if !is_same_origin(&headers) {
        return (StatusCode::FORBIDDEN, "Only this server's own page may open its WebSocket.\n").into_response();
    }
    upgrade
        .read_buffer_size(MAX_LINE)
        .write_buffer_size(WRITE_BUFFER)
        .max_write_buffer_size(MOST_WRITE_BUFFER)
        .max_message_size(LONGEST_MESSAGE)
        .max_frame_size(LONGEST_MESSAGE)
        .on_upgrade(async move |socket| {
            let transport = Box::new(Frames { socket, unsent: VecDeque::new(), backlog: 0 });
            session::welcome(&server, Link::new(transport, visitor.admission, &server.limits), visitor.span);
        })
}

/// Browsers always send an Origin, so a request without one is a program's own.
fn is_same_origin(headers: &HeaderMap) -> bool {
    let text = |name| headers.get(name).map(|value| value.to_str().unwrap_or_default());
    text(header::ORIGIN).is_none_or(|origin| {
        let site = origin.strip_prefix("http://").or_else(|| origin.strip_prefix("https://"));
        site.zip(text(header::HOST)).is_some_and(|(site, host)| site.eq_ignore_ascii_case(host))
    })
}

struct Frames {
    socket: WebSocket,
    unsent: VecDeque<String>,
    backlog: usize,
}

impl Transport for Frames {
    fn queue(&mut self, line: &[u8]) {
        self.queue_words(&String::from_utf8_lossy(line.trim_ascii_end()));
    }

    fn queue_words(&mut self, words: &str) {
        if !words.is_empty() {
            self.backlog += words.len();
            self.unsent.push_back(words.to_owned());
        }
    }

    fn backlog(&self) -> usize {
        self.backlog
    }

    fn poll_flush(&mut self, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        loop {
            ready!(self.socket.poll_ready_unpin(cx)).map_err(io::Error::other)?;
            let Some(text) = self.unsent.pop_front() else { break };
            self.backlog -= text.len();
            self.socket.start_send_unpin(Message::text(text)).map_err(io::Error::other)?;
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
            Some(Ok(Message::Close(_)) | Err(_)) | None => Received::End,
        })
    }

    fn poll_close(&mut self, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        if !self.unsent.is_empty() {
            ready!(self.poll_flush(cx))?;
        }
        self.socket.poll_close_unpin(cx).map_err(io::Error::other)
    }

    fn is_page(&self) -> bool {
        true
    }
}
