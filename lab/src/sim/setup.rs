//! All that is worked out before the first card.

use std::sync::Arc;

use anyhow::Context;
use blackjack_engine::{BetLimits, Chips};
use blackjack_strategy::players::{Basic, Counter, Perfect, Random};
use blackjack_strategy::{Bot, Entry, Indices, Luck, Player, Ramp};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::players::{Counted, Naive, Watched, WithLuck};
use super::session::{Session, Simulation};
use super::shuffler::FastShuffler;
use super::{PlayerKind, Tally};
use crate::counting::Style;

/// A ramp that these many chips to the unit cannot bet exactly is rounded to them.
const MOST_CHIPS_A_UNIT: u32 = 100;

#[derive(Clone)]
pub(crate) struct Setup {
    style: Style,
    others: u8,
    seed: u64,
    /// The highest bet, in units.
    cap: f64,
    /// How many chips make a unit: enough for every bet to be whole.
    unit: u32,
    kelly: Option<(f64, Arc<Indices>)>,
    luck: Option<Luck>,
}

impl Setup {
    /// A purse that no run can empty.
    pub(crate) const UNLIMITED: Chips = Chips::from_tenths(i64::MAX / 2);

    pub(crate) fn new(style: Style, others: u8, seed: u64) -> Setup {
        let ramp = &style.plan().ramp;
        let is_whole = |chips: f64| (chips - chips.round()).abs() < 1e-6;
        let fits = |&unit: &u32| ramp.stakes().all(|stake| is_whole(stake.units * f64::from(unit)));
        let unit = (1..MOST_CHIPS_A_UNIT).find(fits).unwrap_or(MOST_CHIPS_A_UNIT);
        Setup { cap: ramp.highest(), unit, style, others, seed, kelly: None, luck: None }
    }

    /// The same plays at the same table, with other bets.
    pub(crate) fn betting(&self, ramp: Ramp, entry: Option<Entry>) -> Setup {
        Setup::new(self.style.betting(ramp, entry), self.others, self.seed)
    }

    /// Sitting out or not changes no estimate of luck.
    pub(crate) fn playing_all(&self) -> Setup {
        Setup { style: self.style.betting(self.style.plan().ramp.clone(), None), ..self.clone() }
    }

    pub(crate) fn capped(self, units: u32) -> Setup {
        Setup { cap: units.into(), ..self }
    }

    /// With a counter who stakes this fraction of the Kelly bet, in place of their ramp.
    pub(crate) fn with_kelly(self, fraction: f64) -> Setup {
        let system = self.style.plan().system;
        let edges = self.style.book().indices(&if system.has_ace_side_count() { system.for_betting() } else { system });
        Setup { kelly: Some((fraction, edges)), ..self }
    }

    /// The counter's luck is then measured, and a table's shoes follow from the seed alone, however much is dealt.
    pub(crate) fn measuring(self) -> Setup {
        let first = self.others + 1;
        let seats = first..first + self.style.plan().ramp.most_hands();
        Setup { luck: Some(Luck::new(self.style.strategy(), seats)), ..self }
    }

    /// Whether two of one command's setups would play every round alike.
    pub(crate) fn plays_like(&self, other: &Setup) -> bool {
        let [own, others] = [self, other].map(|setup| setup.style.strategy().deviations());
        self.style.plan() == other.style.plan() && own.len() == others.len() && own.iter().all(|it| others.contains(it))
    }

    pub(crate) fn style(&self) -> &Style {
        &self.style
    }

    pub(crate) fn seed(&self) -> u64 {
        self.seed
    }

    pub(crate) fn chips(&self, units: f64) -> Chips {
        Chips::from_tenths((10.0 * units * f64::from(self.unit) + 1e-6) as i64)
    }

    pub(crate) fn units(&self, chips: Chips) -> f64 {
        chips.to_f64() / f64::from(self.unit)
    }

    /// An empty tally with a place for each count.
    pub(crate) fn tally(&self) -> Tally {
        Tally::new(self.style.method().usual_counts(0.0), self.unit)
    }

    /// Seats a player at table number `table` of the seed.
    pub(crate) fn seat(&self, kind: PlayerKind, table: u64, purse: Chips) -> anyhow::Result<Box<dyn Simulation>> {
        let run = Xoshiro256PlusPlus::seed_from_u64(self.seed).next_u64();
        let mut random = Xoshiro256PlusPlus::seed_from_u64(run ^ table);
        let choices = random.next_u64();
        let (strategy, rules) = (self.style.strategy(), self.style.rules());
        let hands = self.others + strategy.plan().ramp.most_hands();
        let place =
            Place { setup: self, purse, shuffler: FastShuffler::new(rules, hands, random, self.luck.is_some()) };
        let counter = || {
            let counter = Counter::new(strategy.clone()).erring(self.style.mistakes(), choices);
            self.kelly.iter().fold(counter, |counter, (fraction, edges)| counter.with_kelly(*fraction, edges.clone()))
        };
        match (kind, &self.luck) {
            (PlayerKind::Bot(Bot::Random), _) => place.watch(Naive::Random(Random::new(choices))),
            (PlayerKind::Bot(Bot::Dealer), _) => place.watch(Naive::Dealer),
            (PlayerKind::Bot(Bot::Cautious), _) => place.watch(Naive::Cautious),
            (PlayerKind::Bot(Bot::Basic), _) => place.watch(Basic::new(strategy.chart().clone())),
            (PlayerKind::Bot(Bot::Counter), None) => place.give(counter()),
            (PlayerKind::Bot(Bot::Counter), Some(luck)) => place.give(WithLuck::new(counter(), luck.clone())),
            (PlayerKind::Perfect, _) => place.give(Perfect::new(rules, counter())),
        }
    }
}

/// A place at a table that has yet to be given to someone.
struct Place<'a> {
    setup: &'a Setup,
    purse: Chips,
    shuffler: FastShuffler,
}

impl Place<'_> {
    fn give(self, player: impl Counted + 'static) -> anyhow::Result<Box<dyn Simulation>> {
        let Setup { style, others, cap, unit, .. } = self.setup;
        let limits = BetLimits::new(*unit, (cap * f64::from(*unit)).round() as u32);
        let limits = limits.context("The bet limits are out of range.")?;
        Ok(Box::new(Session::new(style, *others, limits, player, self.purse, self.shuffler)?))
    }

    /// Gives it to someone who keeps no count of their own.
    fn watch(self, player: impl Player + 'static) -> anyhow::Result<Box<dyn Simulation>> {
        let style = &self.setup.style;
        self.give(Watched::new(player, style))
    }
}
