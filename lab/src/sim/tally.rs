//! Results, summed in whole numbers so that the order of adding cannot change them.

use std::collections::BTreeMap;
use std::ops::{Add, RangeInclusive};

use blackjack_engine::Chips;

/// Luck is kept in this many parts of a tenth of a chip.
const LUCK_PARTS: f32 = (1 << 20) as f32;

/// Bets are in chips, and nets in tenths of one.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sums {
    pub(crate) rounds: u64,
    pub(crate) sat_out: u64,
    pub(crate) wins: u64,
    pub(crate) losses: u64,
    bet: i64,
    net: i64,
    luck: i64,
    bet_squared: f64,
    net_squared: f64,
    bet_by_net: f64,
    /// The chips in a unit.
    unit: u32,
}

/// Rounds by the count at which they began.
#[derive(Clone, Debug)]
pub(crate) struct Tally {
    /// For each half point from `lowest` up, so that counts can be rounded or floored. The ends take all beyond them.
    halves: Vec<Sums>,
    lowest: i32,
    /// What exact play was expected to gain over the counter's, in millionths of a chip.
    gain: i64,
}

impl Tally {
    pub(super) fn new(counts: RangeInclusive<i32>, unit: u32) -> Tally {
        let (lowest, highest) = (counts.start() - 1, counts.end() + 1);
        Tally { halves: vec![Sums { unit, ..Sums::default() }; 2 * (lowest..=highest).count()], lowest, gain: 0 }
    }

    /// The sums that a round begun at this count belongs in.
    #[inline]
    pub(super) fn at(&mut self, count: f64) -> &mut Sums {
        let place = (2.0 * (count - f64::from(self.lowest))) as u32 as usize;
        if place < self.halves.len() { &mut self.halves[place] } else { self.last() }
    }

    #[cold]
    fn last(&mut self) -> &mut Sums {
        self.halves.last_mut().expect("there is a place for each side of every count")
    }

    pub(super) fn add_gain(&mut self, chips: f64) {
        self.gain += (chips * 1e6) as i64;
    }

    /// Takes in another tally of the same setup.
    pub(crate) fn merge(&mut self, other: &Tally) {
        self.halves.iter_mut().zip(&other.halves).for_each(|(sums, &more)| *sums = *sums + more);
        self.gain += other.gain;
    }

    /// That gain over opening bets.
    pub(crate) fn gain_percent(&self) -> f64 {
        self.gain as f64 / 1e4 / self.total().bet.max(1) as f64
    }

    pub(crate) fn total(&self) -> Sums {
        self.halves.iter().copied().sum()
    }

    /// The counts that came up, rounded down as a ramp reads them. The ends of `within` take all beyond them.
    pub(crate) fn floored(&self, within: &RangeInclusive<i32>) -> BTreeMap<i32, Sums> {
        self.grouped(0, within)
    }

    /// The same by the nearest whole count.
    pub(crate) fn rounded(&self, within: &RangeInclusive<i32>) -> BTreeMap<i32, Sums> {
        self.grouped(1, within)
    }

    fn grouped(&self, halves_up: i32, within: &RangeInclusive<i32>) -> BTreeMap<i32, Sums> {
        let mut counts = BTreeMap::<i32, Sums>::new();
        for (half, &sums) in (halves_up..).zip(&self.halves).filter(|(_, sums)| sums.rounds > 0) {
            let total = counts.entry((self.lowest + half / 2).min(*within.end()).max(*within.start())).or_default();
            *total = *total + sums;
        }
        counts
    }
}

impl std::iter::Sum for Sums {
    fn sum<I: Iterator<Item = Sums>>(all: I) -> Sums {
        all.fold(Sums::default(), Add::add)
    }
}

impl Add for Sums {
    type Output = Sums;

    fn add(self, other: Sums) -> Sums {
        Sums {
            rounds: self.rounds + other.rounds,
            sat_out: self.sat_out + other.sat_out,
            wins: self.wins + other.wins,
            losses: self.losses + other.losses,
            bet: self.bet + other.bet,
            net: self.net + other.net,
            luck: self.luck + other.luck,
            unit: self.unit.max(other.unit),
            bet_squared: self.bet_squared + other.bet_squared,
            net_squared: self.net_squared + other.net_squared,
            bet_by_net: self.bet_by_net + other.bet_by_net,
        }
    }
}

impl Sums {
    #[inline]
    pub(super) fn sit_out(&mut self) {
        self.rounds += 1;
        self.sat_out += 1;
    }

    #[inline]
    pub(super) fn record(&mut self, bet: u32, net: Chips, luck: f32) {
        let (bet, net) = (i64::from(bet), net.tenths());
        self.rounds += 1;
        self.luck += (luck * LUCK_PARTS) as i64;
        self.wins += u64::from(net > 0);
        self.losses += u64::from(net < 0);
        self.bet += bet;
        self.net += net;
        self.bet_squared += (bet * bet) as f64;
        self.net_squared += (net * net) as f64;
        self.bet_by_net += (bet * net) as f64;
    }
}

/// Each figure is 0 where no round was played. Means are without any luck that was measured.
impl Sums {
    pub(crate) fn played(&self) -> u64 {
        self.rounds - self.sat_out
    }

    pub(crate) fn pushes(&self) -> u64 {
        self.played() - self.wins - self.losses
    }

    /// Net over opening bets.
    pub(crate) fn return_percent(&self) -> f64 {
        self.return_percent_without(&Sums::default())
    }

    pub(crate) fn return_percent_without(&self, part: &Sums) -> f64 {
        10.0 * (self.earned() - part.earned()) / (self.bet - part.bet).max(1) as f64
    }

    /// The net less the luck, in tenths of a chip.
    fn earned(&self) -> f64 {
        self.net as f64 - self.luck as f64 / f64::from(LUCK_PARTS)
    }

    fn tenths_a_unit(&self) -> f64 {
        10.0 * f64::from(self.unit.max(1))
    }

    /// Of the return with its luck, as a ratio of two sums over independent rounds.
    pub(crate) fn standard_error_percent(&self) -> f64 {
        let ratio = self.net as f64 / self.bet.max(1) as f64;
        let residual = self.net_squared - 2.0 * ratio * self.bet_by_net + ratio * ratio * self.bet_squared;
        10.0 * residual.max(0.0).sqrt() / self.bet.max(1) as f64
    }

    /// In units, with the rounds sat out counted.
    pub(crate) fn net_per_100_rounds(&self) -> f64 {
        100.0 * self.nets().0 / self.rounds.max(1) as f64
    }

    /// Of a played round's net, in units.
    pub(crate) fn standard_deviation(&self) -> f64 {
        self.deviation_over(self.played())
    }

    /// The same with the rounds sat out counted, as they are in the win rate.
    pub(crate) fn sd_per_round(&self) -> f64 {
        self.deviation_over(self.rounds)
    }

    fn deviation_over(&self, rounds: u64) -> f64 {
        let ((net, squared), rounds) = (self.nets(), rounds.max(1) as f64);
        (squared / rounds - (net / rounds).powi(2)).max(0.0).sqrt()
    }

    /// The sum of the nets and that of their squares, in units.
    pub(crate) fn nets(&self) -> (f64, f64) {
        (self.earned() / self.tenths_a_unit(), self.net_squared / self.tenths_a_unit().powi(2))
    }

    /// The sum of the nets with their luck left in.
    pub(crate) fn plain_net(&self) -> f64 {
        self.net as f64 / self.tenths_a_unit()
    }

    /// Over all of a round's hands.
    pub(crate) fn mean_bet(&self) -> f64 {
        self.bet as f64 / f64::from(self.unit.max(1)) / self.played().max(1) as f64
    }
}
