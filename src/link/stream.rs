//! Lines over TCP, TLS or a pipe in memory. An idle one holds no buffer.

use std::io;
use std::mem::MaybeUninit;
use std::pin::Pin;
use std::task::{Context, Poll, ready};

use blackjack_protocol::{Input, LineDecoder, MAX_LINE};
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};

use super::{Received, Transport};

/// Holds most batches without growing.
const FIRST_CAPACITY: usize = 1024;

pub(crate) struct StreamTransport<S> {
    stream: S,
    decoder: LineDecoder,
    input_begun: bool,
    input_ended: bool,
    unsent: Vec<u8>,
}

impl<S> StreamTransport<S> {
    pub(crate) fn new(stream: S) -> Box<StreamTransport<S>> {
        Box::new(StreamTransport {
            stream,
            decoder: LineDecoder::default(),
            input_begun: false,
            input_ended: false,
            unsent: Vec::new(),
        })
    }

    fn next_input(&mut self) -> Option<Received> {
        let input = self.decoder.next_input()?;
        if let Input::Answer(bytes) = &input {
            self.unsent.extend(bytes);
        }
        Some(Received::Input(input))
    }
}

/// TLS starts with 0x16, and WebRTC's STUN with a small type or length. Both can carry a web page's own text.
fn opens_binary_protocol(bytes: &[u8]) -> bool {
    matches!(bytes.first(), Some(0..=2 | 0x16))
}

impl<S: AsyncRead + AsyncWrite + Unpin + Send> Transport for StreamTransport<S> {
    fn queue(&mut self, line: &[u8]) {
        if self.unsent.is_empty() {
            self.unsent.reserve(FIRST_CAPACITY);
        }
        self.unsent.extend_from_slice(line);
    }

    fn queue_words(&mut self, words: &str) {
        self.unsent.extend_from_slice(words.replace('\n', self.decoder.line_end()).as_bytes());
    }

    fn backlog(&self) -> usize {
        self.unsent.len()
    }

    fn poll_flush(&mut self, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        while !self.unsent.is_empty() {
            match ready!(Pin::new(&mut self.stream).poll_write(cx, &self.unsent))? {
                0 => return Poll::Ready(Err(io::ErrorKind::WriteZero.into())),
                all if all == self.unsent.len() => self.unsent = Vec::new(),
                some => drop(self.unsent.drain(..some)),
            }
        }
        Pin::new(&mut self.stream).poll_flush(cx)
    }

    fn poll_receive(&mut self, cx: &mut Context<'_>) -> Poll<Received> {
        if let Some(received) = self.next_input().or(self.input_ended.then_some(Received::End)) {
            return Poll::Ready(received);
        }
        let mut space = [MaybeUninit::uninit(); MAX_LINE];
        let mut buffer = ReadBuf::uninit(&mut space);
        match ready!(Pin::new(&mut self.stream).poll_read(cx, &mut buffer)) {
            Ok(()) if buffer.filled().is_empty() => {
                self.input_ended = true;
                self.decoder.finish();
            }
            Ok(()) if !self.input_begun && opens_binary_protocol(buffer.filled()) => {
                return Poll::Ready(Received::Foreign);
            }
            Ok(()) => {
                self.input_begun = true;
                self.decoder.feed(buffer.filled());
            }
            // A line cut short by a broken connection is not what its sender meant.
            Err(_) => self.input_ended = true,
        }
        Poll::Ready(self.next_input().unwrap_or(Received::Nothing))
    }

    fn poll_close(&mut self, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        ready!(self.poll_flush(cx))?;
        Pin::new(&mut self.stream).poll_shutdown(cx)
    }

    fn is_mid_line(&self) -> bool {
        self.decoder.has_partial_line()
    }
}
