//! Lines over one connection.

use std::io;
use std::time::Duration;

use tokio::io::{AsyncBufReadExt, AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt, BufReader};
use tokio::time::timeout;

/// How long a server may owe an answer in silence before the link counts as dead.
pub(super) const PATIENCE: Duration = Duration::from_secs(15);

/// Far above the longest page of history.
const LONGEST_LINE: usize = 4 << 20;

trait Stream: AsyncRead + AsyncWrite + Send + Sync + Unpin {}

impl<S: AsyncRead + AsyncWrite + Send + Sync + Unpin> Stream for S {}

pub(super) struct Wire {
    stream: BufReader<Box<dyn Stream>>,
    /// Kept here so that a cancelled `read` loses nothing.
    unfinished: Vec<u8>,
}

impl Wire {
    pub(super) fn new(stream: impl AsyncRead + AsyncWrite + Send + Sync + Unpin + 'static) -> Wire {
        Wire { stream: BufReader::new(Box::new(stream)), unfinished: Vec::new() }
    }

    pub(super) async fn read(&mut self) -> io::Result<String> {
        let room = LONGEST_LINE - self.unfinished.len();
        (&mut self.stream).take(room as u64).read_until(b'\n', &mut self.unfinished).await?;
        if !self.unfinished.ends_with(b"\n") {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        String::from_utf8(std::mem::take(&mut self.unfinished)).map_err(io::Error::other)
    }

    pub(super) async fn write(&mut self, line: String) -> io::Result<()> {
        let sending = async {
            self.stream.write_all((line + "\n").as_bytes()).await?;
            self.stream.flush().await
        };
        timeout(PATIENCE, sending).await?
    }
}
