//! What has come of checking shoes. A player hears of it only on asking, or if a check fails.

use std::collections::VecDeque;

use blackjack_protocol::{Finding, Hex32, Verdict};

const KEPT: usize = 100;

#[derive(Default)]
pub(crate) struct Checks {
    /// Oldest first.
    latest: VecDeque<Verdict>,
    fair: u64,
    failures: Vec<String>,
}

impl Checks {
    /// Returns the words for a failure.
    pub(crate) fn note(&mut self, verdict: Verdict) -> Option<String> {
        let failure = verdict.is_failure().then(|| verdict.to_string());
        self.failures.extend(failure.clone());
        self.fair += u64::from(matches!(verdict.finding, Finding::Fair { .. }));
        if self.latest.len() == KEPT {
            self.latest.pop_front();
        }
        self.latest.push_back(verdict);
        failure
    }

    pub(crate) fn failures(&self) -> &[String] {
        &self.failures
    }

    pub(crate) fn of(&self, shoe: Hex32) -> Option<String> {
        self.latest.iter().rfind(|verdict| verdict.shoe == Some(shoe)).map(Verdict::to_string)
    }

    /// The report, if this line asks for it.
    pub(crate) fn answer(&self, line: &str) -> Option<String> {
        let is_asked =
            matches!(line.trim().trim_start_matches('/').to_lowercase().as_str(), "shoe" | "fair" | "fairness");
        is_asked.then(|| match self.latest.back() {
            None => "No shoe has been checked yet. Each is checked once it has been played, except over SSH.".into(),
            Some(last) => format!("Shoes checked: {} fair, {} failed.\n{last}", self.fair, self.failures.len()),
        })
    }
}
