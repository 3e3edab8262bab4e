//! The progress bar, and stopping early on Ctrl-C.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use indicatif::{ProgressBar, ProgressStyle};
use signal_hook::consts::SIGINT;

pub(crate) struct Progress {
    /// Drawn on standard error, and only if that is a terminal.
    bar: ProgressBar,
    interrupted: Arc<AtomicBool>,
}

impl Progress {
    /// From here on, a first Ctrl-C asks the work to stop and a second ends the process.
    pub(crate) fn start(rounds: u64) -> anyhow::Result<Progress> {
        let interrupted = Arc::new(AtomicBool::new(false));
        signal_hook::flag::register_conditional_default(SIGINT, interrupted.clone())?;
        signal_hook::flag::register(SIGINT, interrupted.clone())?;
        let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%  {human_pos} rounds  {eta} left ")?;
        Ok(Progress { bar: ProgressBar::new(rounds).with_style(style), interrupted })
    }

    /// Starts the bar again, for more work.
    pub(crate) fn restart(&self, rounds: u64) {
        self.bar.reset();
        self.bar.set_length(rounds);
    }

    pub(crate) fn extend(&self, rounds: u64) {
        self.bar.inc_length(rounds);
    }

    pub(crate) fn add(&self, rounds: u64) {
        self.bar.inc(rounds);
    }

    pub(crate) fn is_interrupted(&self) -> bool {
        self.interrupted.load(Ordering::Relaxed)
    }

    /// Clears the bar, and says whether the work was cut short.
    pub(crate) fn finish(self) -> bool {
        self.bar.finish_and_clear();
        self.is_interrupted()
    }
}
