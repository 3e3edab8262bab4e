//! Percentiles of amounts.

use serde_json::Value;

use crate::output::{self, fixed};

pub(crate) const PERCENTILES: [usize; 7] = [1, 5, 25, 50, 75, 95, 99];

/// Amounts, from which to read percentiles.
pub(crate) struct Ranked(Vec<f64>);

impl Ranked {
    pub(crate) fn of(amounts: impl Iterator<Item = f64>) -> Ranked {
        let mut amounts: Vec<_> = amounts.map(|amount| (100.0 * amount).round() / 100.0).collect();
        amounts.sort_by(f64::total_cmp);
        Ranked(amounts)
    }

    /// The least amount that `percent` of them do not exceed.
    pub(crate) fn percentile(&self, percent: usize) -> f64 {
        self.0.get((self.0.len() * percent).div_ceil(100).saturating_sub(1)).copied().unwrap_or_default()
    }

    pub(crate) fn mean(&self) -> f64 {
        self.0.iter().sum::<f64>() / self.0.len() as f64
    }

    pub(crate) fn as_json(&self) -> Value {
        PERCENTILES.iter().map(|&percent| (format!("p{percent}"), output::number(self.percentile(percent)))).collect()
    }

    pub(crate) fn row(&self, name: &str) -> Vec<String> {
        let cells = PERCENTILES.map(|percent| fixed(self.percentile(percent), 0));
        std::iter::once(name.to_owned()).chain(cells).collect()
    }
}
