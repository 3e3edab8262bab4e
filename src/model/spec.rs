//! What is fixed about a table when it is made.

use std::time::Duration;

use blackjack_engine::{BetLimits, Chips, Preset, Rules, WantedCard};
use blackjack_protocol::message::Settings;
use blackjack_protocol::request::Create;
use blackjack_protocol::{Error, Name};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Spec {
    pub(crate) name: Name,
    pub(crate) kind: Kind,
    pub(crate) rules: Rules,
    pub(crate) settings: Settings,
    /// Without it, people play from their own bankrolls.
    pub(crate) practice: Option<Practice>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// Opened by quick seating.
    Quick,
    /// Made by the first person to sit at it.
    Made,
    /// The host's: it stays open while empty.
    Standing,
}

/// A table's own bankroll, and the cards that it was asked for.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Practice {
    /// Lent to each person.
    pub(crate) chips: Chips,
    pub(crate) cards: Vec<WantedCard>,
    pub(crate) seed: Option<u64>,
}

/// The host's settings that every table follows.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Policy {
    pub(crate) starting_chips: Chips,
    /// How long someone who has dropped keeps their place while others are there.
    pub(crate) return_time: Duration,
    /// How long a table waits once its last person has dropped.
    pub(crate) waiting_time: Duration,
}

impl Spec {
    pub(crate) fn new(name: Name, kind: Kind, create: &Create) -> Result<Spec, Error> {
        let (rules, settings) = (create.rules()?, create.settings()?);
        let practice = create.lent_chips()?.map(|chips| Practice {
            chips: Chips::whole(chips),
            cards: create.cards.clone().unwrap_or_default(),
            seed: create.seed,
        });
        Ok(Spec { name, kind, rules, settings, practice })
    }

    pub(crate) fn limits(&self) -> BetLimits {
        BetLimits::new(self.settings.min_bet, self.settings.max_bet).unwrap_or_default()
    }

    /// The least that it takes to be dealt in.
    pub(crate) fn lowest_stake(&self) -> Chips {
        Chips::whole(if self.rules.betting() { self.settings.min_bet } else { 0 })
    }

    pub(crate) fn is_practice(&self) -> bool {
        self.practice.is_some()
    }

    /// Whether quick seating may send people here.
    pub(crate) fn has_all_defaults(&self) -> bool {
        self.rules == Rules::default() && self.settings == Settings::default()
    }

    /// Whether results here count toward the leaderboard.
    pub(crate) fn is_ranked(&self) -> bool {
        let is_usual = Preset::matching(&self.rules).is_some() && self.limits() == BetLimits::default();
        self.rules.betting() && !self.is_practice() && (is_usual || self.kind == Kind::Standing)
    }
}
