//! What is fixed about a table when it is made.

use blackjack_engine::{BetLimits, Chips, Preset, Rules, WantedCard};
use blackjack_protocol::message::Settings;
use blackjack_protocol::request::Create;
use blackjack_protocol::{Error, Name};

use crate::players::Identity;

#[derive(Clone, Debug)]
pub(crate) struct Spec {
    pub(crate) name: Name,
    pub(crate) kind: Kind,
    pub(crate) rules: Rules,
    pub(crate) settings: Settings,
    pub(crate) practice: Option<Practice>,
}

#[derive(Clone, Debug)]
pub(crate) enum Kind {
    /// Opened by quick seating.
    Quick,
    MadeBy(Identity),
    /// The host's: it stays open while empty.
    Standing,
}

#[derive(Clone, Debug)]
pub(crate) struct Practice {
    /// Lent to each person.
    pub(crate) chips: Chips,
    pub(crate) cards: Vec<WantedCard>,
    pub(crate) seed: Option<u64>,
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

    /// Whether quick seating may send people here.
    pub(crate) fn has_all_defaults(&self) -> bool {
        self.rules == Rules::default() && self.settings == Settings::default()
    }

    /// Whether results here count toward the leaderboard.
    pub(crate) fn is_ranked(&self) -> bool {
        let is_usual = Preset::matching(&self.rules).is_some() && self.limits() == BetLimits::default();
        is_usual || matches!(self.kind, Kind::Standing)
    }
}
