//! The rules and the encoding of one kind of environment.

use blackjack_engine::Rules;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::encoding::Encoding;

/// Rules as they are typed, always played for chips.
pub(crate) fn parse_rules(text: &str) -> PyResult<Rules> {
    changed(text, &[("betting", "true")])
}

fn changed(text: &str, changes: &[(&str, &str)]) -> PyResult<Rules> {
    let rules = text.parse().and_then(|rules: Rules| rules.with(changes.iter().copied()));
    rules.map_err(|error| PyValueError::new_err(error.to_string()))
}

#[pyclass(frozen, module = "blackjack_gym._native")]
#[derive(Clone)]
pub(crate) struct Setup {
    rules: Rules,
    encoding: Encoding,
    renders: bool,
}

impl Setup {
    #[inline]
    pub(crate) fn rules(&self) -> &Rules {
        &self.rules
    }

    #[inline]
    pub(crate) fn encoding(&self) -> &Encoding {
        &self.encoding
    }

    #[inline]
    pub(crate) fn renders(&self) -> bool {
        self.renders
    }
}

#[pymethods]
impl Setup {
    #[new]
    fn new(rules: &str, bets: Option<Vec<i64>>, renders: bool) -> PyResult<Setup> {
        let encoding = Encoding::new(bets)?;
        // An episode is always a shoe: without bets, one that is shuffled after its first round.
        let rules = match encoding.has_shoe() {
            true => parse_rules(rules)?,
            false => changed(rules, &[("betting", "true"), ("penetration", "0")])?,
        };
        Ok(Setup { rules, encoding, renders })
    }

    fn __getnewargs__(&self) -> (String, Option<&[u32]>, bool) {
        (self.rules.to_string(), self.encoding.has_shoe().then(|| self.encoding.bets()), self.renders)
    }

    fn highest(&self) -> Vec<i64> {
        self.encoding.highest(&self.rules)
    }

    fn actions(&self) -> usize {
        self.encoding.actions()
    }
}
