//! All that is worked out before the first card.

use blackjack_engine::Chips;
use blackjack_strategy::players::{Basic, Counter, Perfect, Ramp, Random};
use blackjack_strategy::{Bot, Player};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::players::{Counted, Naive, Watched};
use super::session::{Session, Simulation};
use super::shuffler::FastShuffler;
use super::{PlayerKind, Tally};
use crate::counting::Style;

pub(crate) struct Setup {
    style: Style,
    others: u8,
    seed: u64,
    counter: Option<Counter>,
    has_fixed_shoes: bool,
}

impl Setup {
    /// A purse that no run can empty.
    pub(crate) const UNLIMITED: Chips = Chips::from_tenths(i64::MAX / 2);

    pub(crate) fn new(style: Style, others: u8, seed: u64) -> Setup {
        Setup { style, others, seed, counter: None, has_fixed_shoes: false }
    }

    /// With a counter who bets so, up to `cap` units.
    pub(crate) fn betting(self, ramp: Ramp, cap: u32) -> Setup {
        Setup { counter: self.style.counter(ramp, cap), ..self }
    }

    /// A table's shoes then follow from the seed alone, however much of each is dealt.
    pub(crate) fn with_fixed_shoes(self) -> Setup {
        Setup { has_fixed_shoes: true, ..self }
    }

    pub(crate) fn style(&self) -> &Style {
        &self.style
    }

    pub(crate) fn seed(&self) -> u64 {
        self.seed
    }

    /// An empty tally with a place for each count.
    pub(crate) fn tally(&self) -> Tally {
        Tally::new(self.style.method().usual_counts(0.0))
    }

    /// Seats one of the players that this was made for, at table number `table` of the seed.
    pub(crate) fn seat(&self, kind: PlayerKind, table: u64, purse: Chips) -> anyhow::Result<Box<dyn Simulation>> {
        let run = Xoshiro256PlusPlus::seed_from_u64(self.seed).next_u64();
        let mut random = Xoshiro256PlusPlus::seed_from_u64(run ^ table);
        let choices = random.next_u64();
        let (style, rules) = (&self.style, self.style.rules());
        let place = Place { setup: self, purse, shuffler: FastShuffler::new(rules, random, self.has_fixed_shoes) };
        match (kind, self.counter.clone().map(|counter| counter.erring(style.mistakes(), choices))) {
            (PlayerKind::Bot(Bot::Random), _) => place.watch(Naive::Random(Random::new(choices))),
            (PlayerKind::Bot(Bot::Dealer), _) => place.watch(Naive::Dealer),
            (PlayerKind::Bot(Bot::Cautious), _) => place.watch(Naive::Cautious),
            (PlayerKind::Bot(Bot::Basic), _) => place.watch(Basic::new(style.chart().clone())),
            (PlayerKind::Bot(Bot::Counter), Some(counter)) => place.give(counter),
            (PlayerKind::Perfect, Some(counter)) => place.give(Perfect::new(rules, counter)),
            _ => anyhow::bail!("The lab cannot seat {kind}."),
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
        Ok(Box::new(Session::new(&self.setup.style, self.setup.others, player, self.purse, self.shuffler)?))
    }

    /// Gives it to someone who keeps no count of their own.
    fn watch(self, player: impl Player + 'static) -> anyhow::Result<Box<dyn Simulation>> {
        let style = &self.setup.style;
        self.give(Watched::new(player, style))
    }
}
