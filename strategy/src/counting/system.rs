//! A counting system: a tag for each card value.

use blackjack_engine::{Rules, SystemName};

use crate::odds::{ACE, Counts, Pool, TEN, VALUES};

pub(super) const SEVEN: usize = 6;

/// The tags of each of [`SystemName::all`], for black cards.
const NAMED: [[f64; 10]; SystemName::all().len()] = [
    [-1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 0.0, 0.0, 0.0, -1.0],  // Hi-Lo
    [-1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 0.0, 0.0, -1.0],  // KO
    [-1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 0.0, 0.0, 0.0, -1.0],  // Red 7
    [-1.0, 1.0, 1.0, 2.0, 2.0, 2.0, 1.0, 0.0, 0.0, -2.0],  // Zen
    [0.0, 1.0, 1.0, 2.0, 2.0, 2.0, 1.0, 0.0, -1.0, -2.0],  // Omega II
    [0.0, 0.0, 1.0, 1.0, 1.0, 1.0, 0.0, 0.0, 0.0, -1.0],   // Hi-Opt I
    [0.0, 1.0, 1.0, 2.0, 2.0, 1.0, 1.0, 0.0, 0.0, -2.0],   // Hi-Opt II
    [-1.0, 0.5, 1.0, 1.0, 1.5, 1.0, 0.5, 0.0, -0.5, -1.0], // Halves
];

/// Tags that need not balance: the true count is measured from what a neutral shoe would give.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct System {
    /// As a person adds them up, for black cards.
    written: [f64; 10],
    /// What a red seven adds beyond a black one.
    red_seven: f64,
    /// The average of the tags over a deck.
    mean: f64,
    /// For a system that goes by its running count: where that starts, and what each deck adds to that.
    start: Option<(f64, f64)>,
    counts_aces: bool,
    has_pip_tens: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadSystem {
    #[error("Each tag must be a number from -100 to 100.")]
    TagOutOfRange,
    #[error("The tags are all alike, so the count would say nothing about the shoe.")]
    AllAlike,
    #[error("A running count must start at a number from -1000 to 1000.")]
    StartOutOfRange,
    #[error("An ace side count is for balanced tags in which an ace counts 0 and a ten does not.")]
    NeedsNoSideCount,
}

impl System {
    /// From what each card adds to the count when it is shown: aces first, ten-value cards last.
    pub fn new(tags: [f64; 10]) -> Result<System, BadSystem> {
        if !tags.iter().all(|tag| tag.abs() <= 100.0) {
            return Err(BadSystem::TagOutOfRange);
        }
        let system = System::of(tags, 0.0);
        if system.mean_square() < 1e-9 { Err(BadSystem::AllAlike) } else { Ok(system) }
    }

    fn of(written: [f64; 10], red_seven: f64) -> System {
        System { written, red_seven, mean: 0.0, start: None, counts_aces: false, has_pip_tens: true }.averaged()
    }

    fn averaged(self) -> System {
        System { mean: self.deck().mean(|value| self.written[value]) + self.red_seven * 2.0 / self.deck_size(), ..self }
    }

    /// The system as it is used in a game. With no 10s in the deck, a named one adds their tag to the ace's, which
    /// is worth about twice as much there. It then balances, or starts, just as it does with whole decks.
    pub fn in_game(self, rules: &Rules) -> System {
        self.for_deck(rules.pip_tens())
    }

    pub(crate) fn for_deck(mut self, has_pip_tens: bool) -> System {
        if has_pip_tens || !self.has_pip_tens {
            return self;
        }
        if self.name().is_some() {
            (self.written[ACE], self.counts_aces) = (self.written[ACE] + self.written[TEN], false);
        }
        System { has_pip_tens, ..self }.averaged()
    }

    pub(crate) fn deck(&self) -> Pool {
        Pool::deck(self.has_pip_tens)
    }

    /// The cards in each deck that a true count divides by.
    #[inline]
    pub(crate) fn deck_size(&self) -> f64 {
        if self.has_pip_tens { 52.0 } else { 48.0 }
    }

    pub fn hi_lo() -> System {
        SystemName::HiLo.into()
    }

    /// Whether or not its aces are counted.
    pub fn name(&self) -> Option<SystemName> {
        SystemName::all().iter().copied().find(|&name| {
            System { counts_aces: self.counts_aces, ..System::from(name).for_deck(self.has_pip_tens) } == *self
        })
    }

    /// The same tags, with bets and plays made by the running count, which each shuffle sets to `start`.
    pub fn running_from(self, start: f64) -> Result<System, BadSystem> {
        if start.abs() <= 1000.0 { Ok(self.starting(start, 0.0)) } else { Err(BadSystem::StartOutOfRange) }
    }

    fn starting(self, start: f64, for_each_deck: f64) -> System {
        System { start: Some((start, for_each_deck)), ..self }
    }

    /// With a side count, each ace that the shoe has to spare raises the count for bets as a ten would.
    pub fn with_ace_side_count(self, counts_aces: bool) -> Result<System, BadSystem> {
        let fits = self.written[ACE] == 0.0 && self.written[TEN] != 0.0 && self.mean.abs() < 1e-9;
        if counts_aces && !fits { Err(BadSystem::NeedsNoSideCount) } else { Ok(System { counts_aces, ..self }) }
    }

    pub fn has_ace_side_count(&self) -> bool {
        self.counts_aces
    }

    pub fn goes_by_running_count(&self) -> bool {
        self.start.is_some()
    }

    /// Where the running count starts, if bets and plays go by it. `None` if they go by the true count.
    pub fn initial_count(&self, decks: u8) -> Option<f64> {
        self.start.map(|(start, for_each_deck)| start + for_each_deck * f64::from(decks))
    }

    /// The system that bets go by: this one, with any side count folded into its tags.
    pub fn for_betting(&self) -> System {
        let mut written = self.written;
        written[ACE] -= self.spare_ace();
        System { written, counts_aces: false, ..*self }.averaged()
    }

    /// What showing each value adds to the running count, less the mean that makes a deck balance.
    pub fn tags(&self) -> [f64; 10] {
        self.tags_as_written().map(|tag| tag - self.mean)
    }

    /// What a person adds for each value. Where red and black differ, it is their average.
    pub fn tags_as_written(&self) -> [f64; 10] {
        std::array::from_fn(|value| (self.tag(value, false) + self.tag(value, true)) / 2.0)
    }

    /// How many of this system's points are as unusual as one of Hi-Lo's.
    pub fn scale(&self) -> f64 {
        (self.mean_square() / System::hi_lo().mean_square()).sqrt()
    }

    pub(crate) fn tag(&self, value: usize, is_red: bool) -> f64 {
        self.written[value] + if is_red && value == SEVEN { self.red_seven } else { 0.0 }
    }

    #[inline]
    pub(crate) fn mean(&self) -> f64 {
        self.mean
    }

    /// The points that a side count adds for each ace to spare.
    #[inline]
    pub(super) fn spare_ace(&self) -> f64 {
        if self.counts_aces { -self.written[TEN] } else { 0.0 }
    }

    /// The true count of someone who has seen all but these cards, if half the sevens among them are red.
    pub(crate) fn true_count_of(&self, unseen: &Pool) -> f64 {
        let tags = self.tags();
        -self.deck_size() * VALUES.map(|value| tags[value] * unseen.chance(value)).sum::<f64>()
    }

    /// The average mix of cards at a true count: each value is short in proportion to its tag.
    pub(crate) fn typical_shoe(&self, decks: u8, true_count: f64) -> Pool {
        let (deck, tags, tilt) = (self.deck(), self.tags(), self.tilt(true_count));
        Pool::new(std::array::from_fn(|value| f64::from(decks) * deck.count(value) * (1.0 - tilt * tags[value])))
    }

    /// How many of a card there are in the typical shoe at a true count, for each one in a full shoe.
    pub(crate) fn abundance(&self, value: usize, is_red: bool, true_count: f64) -> f64 {
        (1.0 - self.tilt(true_count) * (self.tag(value, is_red) - self.mean)).max(0.0)
    }

    fn tilt(&self, true_count: f64) -> f64 {
        true_count / (self.deck_size() * self.mean_square())
    }

    /// What is left of a typical shoe once the `seen` cards are out of it and have brought it to this true count.
    pub(crate) fn typical_rest(&self, decks: u8, seen: &Counts, true_count: f64) -> Pool {
        let (full, cards, tags) =
            (self.deck_size() * f64::from(decks), f64::from(seen.iter().sum::<u8>()), self.tags());
        let counted: f64 = VALUES.map(|value| tags[value] * f64::from(seen[value])).sum();
        // Far beyond this, a typical shoe would hold fewer than none of some cards.
        let furthest = 25.0 * self.scale();
        let before = (true_count * (full - cards) - self.deck_size() * counted) / full;
        self.typical_shoe(decks, before.clamp(-furthest, furthest)).without(seen)
    }

    /// The part of a typical shoe's true count that comes from its cards' colours, which a [`Pool`] cannot show.
    pub(super) fn share_of_colours(&self) -> f64 {
        (self.red_seven / 2.0).powi(2) / (self.deck_size() / 4.0) / self.mean_square()
    }

    /// The variance of one card's tag.
    pub(super) fn mean_square(&self) -> f64 {
        self.deck().mean(|value| [false, true].map(|red| (self.tag(value, red) - self.mean).powi(2) / 2.0).iter().sum())
    }
}

impl From<SystemName> for System {
    /// With an ace side count wherever the tags leave the ace out.
    fn from(name: SystemName) -> System {
        let system = System::of(NAMED[name as usize], if name == SystemName::Red7 { 1.0 } else { 0.0 });
        let system = match name {
            SystemName::Ko => system.starting(4.0, -4.0),
            SystemName::Red7 => system.starting(0.0, -2.0),
            _ => system,
        };
        system.with_ace_side_count(true).unwrap_or(system)
    }
}
