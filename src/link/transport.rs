//! What carries a link's lines: a stream of bytes, or a WebSocket.

use std::io;
use std::task::{Context, Poll};

use blackjack_protocol::Input;
use blackjack_protocol::message::Farewell;

pub(crate) enum Received {
    Input(Input),
    /// Bytes came, but no line is finished.
    Nothing,
    /// The opening of a binary protocol that a web page can make a browser speak.
    Foreign,
    End,
}

pub(crate) trait Transport: Send {
    /// Adds one line of JSON, with its line end, to what the next flush writes.
    fn queue(&mut self, line: &[u8]);

    fn queue_words(&mut self, words: &str);

    /// The bytes queued and not yet written.
    fn backlog(&self) -> usize;

    fn poll_flush(&mut self, cx: &mut Context<'_>) -> Poll<io::Result<()>>;

    fn poll_receive(&mut self, cx: &mut Context<'_>) -> Poll<Received>;

    /// Told before the connection is closed with a goodbye.
    fn note_farewell(&mut self, _reason: Farewell) {}

    /// Flushes, and ends the sending side.
    fn poll_close(&mut self, cx: &mut Context<'_>) -> Poll<io::Result<()>>;

    fn is_mid_line(&self) -> bool {
        false
    }

    fn is_page(&self) -> bool {
        false
    }
}
