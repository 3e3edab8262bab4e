//! What the lines of a side bet pay.

use std::fmt;
use std::str::FromStr;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

const MOST_LINES: usize = 5;
pub(super) const HIGHEST_PAY: u16 = 10_000;

/// The chips won for each one staked, the best line first: `25-12-6`. A line with 0 has no prize of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String", into = "String")]
#[schemars(with = "String")]
pub struct PayTable([u16; MOST_LINES]);

impl PayTable {
    pub(super) const fn new(pays: [u16; MOST_LINES]) -> PayTable {
        PayTable(pays)
    }

    pub fn lines(&self) -> &[u16] {
        &self.0[..self.0.iter().rposition(|&pays| pays > 0).map_or(0, |last| last + 1)]
    }
}

impl FromStr for PayTable {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<PayTable, &'static str> {
        let lines: Result<Vec<u16>, _> = text.split(['-', '/', ',']).map(|pays| pays.trim().parse()).collect();
        let fits = |lines: &Vec<u16>| {
            let is_in_order = lines.iter().filter(|&&pays| pays > 0).rev().chain([&HIGHEST_PAY]).is_sorted();
            is_in_order && lines.len() <= MOST_LINES && lines.last() > Some(&0)
        };
        let lines = lines.ok().filter(fits).ok_or("that is not a pay table, such as 25-12-6")?;
        Ok(PayTable(std::array::from_fn(|line| lines.get(line).copied().unwrap_or(0))))
    }
}

impl fmt::Display for PayTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.lines().iter().map(u16::to_string).collect::<Vec<_>>().join("-"))
    }
}

impl TryFrom<String> for PayTable {
    type Error = &'static str;

    fn try_from(text: String) -> Result<PayTable, &'static str> {
        text.parse()
    }
}

impl From<PayTable> for String {
    fn from(table: PayTable) -> String {
        table.to_string()
    }
}
