//! Logs, on standard error.

use std::io::IsTerminal;

use tracing::level_filters::LevelFilter;
use tracing_appender::non_blocking::{NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::EnvFilter;

use crate::config::LogFormat;

/// Past this many unwritten lines, new ones are dropped: a stuck reader must not stop play.
const QUEUED_LINES: usize = 4096;

/// Dropping the guard writes out what is queued.
pub(super) fn start(format: LogFormat) -> WorkerGuard {
    let (writer, guard) = NonBlockingBuilder::default().buffered_lines_limit(QUEUED_LINES).finish(std::io::stderr());
    let filter = EnvFilter::builder().with_default_directive(LevelFilter::INFO.into()).from_env_lossy();
    // Below these levels the drivers log what they send, which holds passwords and the seeds of shoes in use.
    let quiet = ["tokio_postgres=warn", "async_nats=warn", "russh=error"]
        .into_iter()
        .filter_map(|directive| directive.parse().ok());
    let filter = quiet.fold(filter, EnvFilter::add_directive);
    let logs = tracing_subscriber::fmt().with_env_filter(filter).with_writer(writer).with_target(false);
    match format {
        LogFormat::Json => logs.json().init(),
        LogFormat::Text if std::io::stderr().is_terminal() => logs.init(),
        LogFormat::Text => logs.with_ansi(false).init(),
    }
    guard
}
