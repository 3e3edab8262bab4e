//! Play money, counted in tenths so that no payout is ever rounded.

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, AddAssign, Neg, Sub, SubAssign};

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A number of chips, with at most one decimal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, JsonSchema)]
pub struct Chips(#[schemars(with = "f64")] i64);

impl Chips {
    pub const ZERO: Chips = Chips(0);

    #[inline]
    pub const fn whole(chips: u32) -> Chips {
        Chips(chips as i64 * 10)
    }

    #[inline]
    pub const fn from_tenths(tenths: i64) -> Chips {
        Chips(tenths)
    }

    #[inline]
    pub const fn tenths(self) -> i64 {
        self.0
    }

    pub fn is_zero(&self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub fn to_f64(self) -> f64 {
        self.0 as f64 / 10.0
    }

    /// Exact for whole chips, since every payout's denominator divides ten.
    #[inline]
    pub(crate) fn times(self, numerator: i64, denominator: i64) -> Chips {
        Chips(self.0 * numerator / denominator)
    }
}

impl Add for Chips {
    type Output = Chips;

    #[inline]
    fn add(self, other: Chips) -> Chips {
        Chips(self.0 + other.0)
    }
}

impl Sub for Chips {
    type Output = Chips;

    #[inline]
    fn sub(self, other: Chips) -> Chips {
        Chips(self.0 - other.0)
    }
}

impl Neg for Chips {
    type Output = Chips;

    #[inline]
    fn neg(self) -> Chips {
        Chips(-self.0)
    }
}

impl AddAssign for Chips {
    #[inline]
    fn add_assign(&mut self, other: Chips) {
        self.0 += other.0;
    }
}

impl SubAssign for Chips {
    #[inline]
    fn sub_assign(&mut self, other: Chips) {
        self.0 -= other.0;
    }
}

impl Sum for Chips {
    fn sum<I: Iterator<Item = Chips>>(amounts: I) -> Chips {
        amounts.fold(Chips::ZERO, Add::add)
    }
}

/// `990`, `7.5`, `-2.5`. Honours width and the `+` flag.
impl fmt::Display for Chips {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (whole, tenth) = (self.0.unsigned_abs() / 10, self.0.unsigned_abs() % 10);
        let digits = if tenth == 0 { whole.to_string() } else { format!("{whole}.{tenth}") };
        f.pad_integral(self.0 >= 0, "", &digits)
    }
}

impl Serialize for Chips {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0 % 10 == 0 { serializer.serialize_i64(self.0 / 10) } else { serializer.serialize_f64(self.to_f64()) }
    }
}

impl<'de> Deserialize<'de> for Chips {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Chips, D::Error> {
        f64::deserialize(deserializer).map(|chips| Chips((chips * 10.0).round() as i64))
    }
}

/// One player's chips. It cannot be cloned, so it is in play in one place at a time.
///
/// Stakes are only held until a round is settled, so a round that is void costs nothing.
#[derive(Debug, PartialEq, Eq)]
pub struct Purse {
    settled: Chips,
    staked: Chips,
}

impl Purse {
    pub fn new(chips: Chips) -> Purse {
        Purse { settled: chips, staked: Chips::ZERO }
    }

    /// What is free to bet.
    #[inline]
    pub fn balance(&self) -> Chips {
        self.settled - self.staked
    }

    #[inline]
    pub fn staked(&self) -> Chips {
        self.staked
    }

    #[inline]
    pub(crate) fn hold(&mut self, stake: Chips) {
        self.staked += stake;
    }

    pub(crate) fn add(&mut self, chips: Chips) {
        self.settled += chips;
    }

    /// Adds winnings to what lies on the table, or takes a loss from it.
    #[inline]
    pub(crate) fn settle(&mut self, net: Chips) {
        self.settled += net;
        self.staked += net;
    }

    /// Picks up what lies on the table, and says how much that was.
    #[inline]
    pub(crate) fn release(&mut self) -> Chips {
        std::mem::take(&mut self.staked)
    }
}

/// The lowest and highest opening bet, in whole chips.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BetLimits {
    min: u32,
    max: u32,
}

impl BetLimits {
    pub const HIGHEST: u32 = 1_000_000;

    /// `None` unless `1 <= min <= max <= HIGHEST`.
    pub fn new(min: u32, max: u32) -> Option<BetLimits> {
        (1 <= min && min <= max && max <= Self::HIGHEST).then_some(BetLimits { min, max })
    }

    #[inline]
    pub fn min(self) -> u32 {
        self.min
    }

    #[inline]
    pub fn max(self) -> u32 {
        self.max
    }
}

impl Default for BetLimits {
    fn default() -> Self {
        BetLimits { min: 5, max: 500 }
    }
}
