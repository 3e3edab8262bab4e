//! What a counter bets at each count.

use std::fmt;
use std::str::FromStr;

use blackjack_engine::MAX_SEATS_EACH;
use blackjack_engine::wording::excerpt;

use super::{BadPlan, read_count};

const CURRENCIES: [char; 4] = ['$', '€', '£', '¥'];

/// The bet on each of some hands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stake {
    pub units: f64,
    pub hands: u8,
}

impl Stake {
    pub const ONE: Stake = Stake { units: 1.0, hands: 1 };
}

/// It is written `2:3,4:2x8`: one unit, then 3 from a count of +2, and two hands of 8 from +4.
#[derive(Clone, Debug, PartialEq)]
pub struct Ramp {
    lowest: Stake,
    /// Counts in rising order, each with another stake than the one before.
    steps: Vec<(f64, Stake)>,
    /// In money. Without it, a unit is the table's minimum.
    unit: Option<f64>,
}

impl Default for Ramp {
    fn default() -> Ramp {
        Ramp::new(Stake::ONE, [])
    }
}

impl Ramp {
    /// In units.
    pub const HIGHEST: f64 = 1000.0;

    /// The stake below the first step, and the stake from each count up.
    pub fn new(lowest: Stake, steps: impl IntoIterator<Item = (f64, Stake)>) -> Ramp {
        let (mut steps, mut before): (Vec<_>, _) = (steps.into_iter().collect(), lowest);
        steps.sort_by(|a, b| a.0.total_cmp(&b.0));
        steps.retain(|&(_, stake)| std::mem::replace(&mut before, stake) != stake);
        Ramp { lowest, steps, unit: None }
    }

    pub fn with_unit(self, money: f64) -> Ramp {
        Ramp { unit: Some(money), ..self }
    }

    /// The same bets, on this many hands from a count up, or always.
    pub fn with_hands(&self, hands: u8, from: Option<f64>) -> Ramp {
        let start = from.unwrap_or(f64::NEG_INFINITY);
        let at = |count: f64| Stake { hands: if count >= start { hands } else { 1 }, ..self.at(count) };
        let steps = self.steps.iter().map(|step| step.0).chain(from).map(|count| (count, at(count)));
        Ramp { unit: self.unit, ..Ramp::new(at(f64::NEG_INFINITY), steps) }
    }

    /// The same hands, with one unit on each.
    pub fn flat(&self) -> Ramp {
        let flat = |stake| Stake { units: 1.0, ..stake };
        Ramp::new(flat(self.lowest), self.steps.iter().map(|&(count, stake)| (count, flat(stake))))
    }

    /// The ramp of someone who looks only at whole counts.
    pub fn at_whole_counts(&self) -> Ramp {
        let steps = self.steps.iter().map(|step| (step.0.ceil() + 0.0, self.at(step.0.ceil())));
        Ramp { unit: self.unit, ..Ramp::new(self.lowest, steps) }
    }

    #[inline]
    pub fn at(&self, count: f64) -> Stake {
        self.steps.iter().rfind(|step| count >= step.0).map_or(self.lowest, |step| step.1)
    }

    pub fn unit(&self) -> Option<f64> {
        self.unit
    }

    /// A bet in money, to the cent, or in units if there is no money.
    pub fn amount(&self, stake: Stake) -> f64 {
        (100.0 * stake.units * self.unit.unwrap_or(1.0)).round() / 100.0
    }

    pub fn steps(&self) -> &[(f64, Stake)] {
        &self.steps
    }

    pub fn stakes(&self) -> impl Iterator<Item = Stake> + Clone {
        [self.lowest].into_iter().chain(self.steps.iter().map(|step| step.1))
    }

    /// In units.
    pub fn highest(&self) -> f64 {
        self.stakes().map(|stake| stake.units).fold(1.0, f64::max)
    }

    pub fn most_hands(&self) -> u8 {
        self.stakes().map(|stake| stake.hands).max().unwrap_or(1)
    }

    /// Reads amounts of money, with or without their sign. The lowest is the unit.
    pub(super) fn in_money(text: &str) -> Result<Ramp, BadPlan> {
        Ramp::read(text, true)
    }

    /// `25,2:75,4:2x200`.
    pub(super) fn amounts(&self) -> String {
        self.spelled(true, |stake| self.amount(stake).to_string())
    }

    fn spelled(&self, names_lowest: bool, amount: impl Fn(Stake) -> String) -> String {
        let stake = |it: Stake| if it.hands > 1 { format!("{}x{}", it.hands, amount(it)) } else { amount(it) };
        let steps = self.steps.iter().map(|&(count, it)| format!("{count}:{}", stake(it)));
        names_lowest.then(|| stake(self.lowest)).into_iter().chain(steps).collect::<Vec<_>>().join(",")
    }

    fn read(text: &str, is_money: bool) -> Result<Ramp, BadPlan> {
        let (mut lowest, mut steps) = (None, Vec::<(f64, Stake)>::new());
        for (place, step) in pieces(text, is_money).iter().enumerate() {
            let bad = || {
                let what =
                    if is_money { "its bet, as in 0:$15,1:$25,3:2x$50" } else { "its whole units, as in 1:2,2:4,3:8" };
                BadPlan(format!("'{}' is not a count and {what}.", excerpt(step)))
            };
            let (count, stake) = step.split_once(':').map_or((None, &step[..]), |(count, stake)| (Some(count), stake));
            let stake = read_stake(stake).filter(|it| is_money || it.units.fract() == 0.0).ok_or_else(bad)?;
            if !(1..=MAX_SEATS_EACH).contains(&stake.hands) {
                let typed = excerpt(step);
                return Err(BadPlan(format!("'{typed}' is not 1 to {MAX_SEATS_EACH} hands. They come first: 2x8.")));
            }
            match count.map(read_count).transpose()? {
                None if place == 0 && (is_money || stake.hands > 1 || text.contains(':')) => lowest = Some(stake),
                None => return Err(bad()),
                Some(count) if steps.iter().any(|step| step.0 == count) => {
                    return Err(BadPlan(format!("The ramp gives the count {count} twice.")));
                }
                Some(count) => steps.push((count, stake)),
            }
        }
        let amounts = steps.iter().map(|step| step.1).chain(lowest).map(|stake| stake.units);
        let unit = is_money.then(|| amounts.fold(f64::INFINITY, f64::min));
        if unit.is_some_and(|unit| !(0.01..=1e12).contains(&unit)) {
            return Err(BadPlan("A bet is from 0.01 to 1e12. To sit out, give the count below which you do.".into()));
        }
        let in_units = |stake: Stake| Stake { units: stake.units / unit.unwrap_or(1.0), ..stake };
        let steps = steps.into_iter().map(|(count, stake)| (count, in_units(stake)));
        let ramp = Ramp { unit, ..Ramp::new(lowest.map_or(Stake::ONE, in_units), steps) };
        let out_of_range = ramp.stakes().find(|stake| !(1.0..=Ramp::HIGHEST).contains(&stake.units));
        match out_of_range {
            Some(stake) => {
                let (bet, highest) = (ramp.amount(stake), Ramp::HIGHEST);
                Err(BadPlan(format!("A bet of {bet} is not 1 to {highest} units, or times the lowest bet.")))
            }
            None => Ok(ramp),
        }
    }
}

/// The steps between commas, but for a comma before the thousands of an amount of money.
fn pieces(text: &str, is_money: bool) -> Vec<String> {
    let mut pieces: Vec<String> = Vec::new();
    for piece in text.split(',') {
        let is_thousands =
            is_money && !piece.contains(':') && piece.bytes().take_while(u8::is_ascii_digit).count() == 3;
        match pieces.last_mut().filter(|_| is_thousands) {
            Some(last) => last.push_str(piece),
            None => pieces.push(piece.into()),
        }
    }
    pieces
}

/// `8`, `2x8`, `2x$50` or `$50x2`.
fn read_stake(text: &str) -> Option<Stake> {
    let (hands, amount) = match text.split_once(['x', 'X', '×', '*']) {
        Some((amount, hands)) if amount.contains(CURRENCIES) => (hands, amount),
        Some(parts) => parts,
        None => ("1", text),
    };
    let units = amount.trim().trim_matches(CURRENCIES).trim().parse().ok().filter(|units: &f64| units.is_finite())?;
    Some(Stake { units, hands: hands.trim().parse().ok()? })
}

/// In whole units, or in money if there is a sign for it.
impl FromStr for Ramp {
    type Err = BadPlan;

    fn from_str(text: &str) -> Result<Ramp, BadPlan> {
        let is_money = text.contains(CURRENCIES);
        match pieces(text, is_money).iter().find(|step| is_money && !step.contains(CURRENCIES)) {
            Some(step) => {
                Err(BadPlan(format!("'{}' could be units or money. Give every bet its sign.", excerpt(step))))
            }
            None => Ramp::read(text, is_money),
        }
    }
}

/// In units if they are all whole, and otherwise in money.
impl fmt::Display for Ramp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self.lowest {
            _ if self.stakes().any(|stake| stake.units.fract() != 0.0) => {
                self.spelled(true, |stake| format!("${}", self.amount(stake)))
            }
            Stake::ONE if self.steps.is_empty() => "0:1".into(),
            lowest => self.spelled(lowest != Stake::ONE, |stake| stake.units.to_string()),
        })
    }
}
