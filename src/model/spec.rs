//! What is fixed about a table or a tournament when it is made.

use std::time::Duration;

use blackjack_engine::{BetLimits, Chips, Preset, Rules, WantedCard};
use blackjack_protocol::message::Settings;
use blackjack_protocol::request::{Create, Raise, TournamentPlan};
use blackjack_protocol::{Error, Name};
use serde::{Deserialize, Serialize};

use super::{ClubRef, PlayerId};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Spec {
    pub(crate) name: Name,
    pub(crate) kind: Kind,
    pub(crate) rules: Rules,
    pub(crate) settings: Settings,
    /// Without it, people play from their own bankrolls.
    pub(crate) lent: Option<Lent>,
    /// Sessions let only its members come.
    pub(crate) club: Option<ClubRef>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Kind {
    /// Opened by quick seating.
    Quick,
    /// Made by the first person to sit at it.
    Made,
    /// The host's: it stays open while empty.
    Standing,
    /// A tournament, or one of its tables.
    Tournament(Format),
}

/// The bankroll of a practice table or a tournament, and the cards that it was asked for.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Lent {
    /// What each person starts with.
    pub(crate) chips: Chips,
    pub(crate) cards: Vec<WantedCard>,
    pub(crate) seed: Option<u64>,
}

/// How a tournament is won. It is stored as it is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Format {
    /// The length of each stage.
    pub(crate) rounds: u32,
    /// The rounds after which the lowest stack is out, in rising order.
    pub(crate) eliminate: Vec<u32>,
    /// How many go on from each table, where there are several.
    pub(crate) advance: u8,
    /// In rising order.
    #[serde(default)]
    pub(crate) raise: Vec<Raise>,
    /// People may enter until this round of the first stage ends.
    #[serde(default)]
    pub(crate) late_entry: u32,
    pub(crate) is_practice: bool,
    /// The host's tournaments start by themselves.
    pub(crate) schedule: Option<Schedule>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) rematch: Option<Rematch>,
}

impl Format {
    /// The lowest bet in a round, if it has risen by then.
    pub(crate) fn raised_bet(&self, round: u32) -> Option<u32> {
        self.raise.iter().rfind(|raise| raise.round <= round).map(|raise| raise.min_bet)
    }
}

/// What a rematch keeps of the tournament before it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Rematch {
    /// Random, and shared by all the rematches of one tournament. It tells them from a namesake.
    pub(crate) series: [u8; 4],
    pub(crate) maker: Option<PlayerId>,
    /// Their kinds.
    pub(crate) bots: Vec<String>,
}

/// Starts that recur, in seconds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Schedule {
    /// Since 1970.
    pub(crate) first: u64,
    /// At least one.
    pub(crate) every: u64,
}

impl Schedule {
    /// The time from `date` to the next start after it.
    pub(crate) fn wait_from(self, date: u64) -> Duration {
        Duration::from_secs(if date < self.first {
            self.first - date
        } else {
            self.every - (date - self.first) % self.every
        })
    }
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
        let lent = create.lent_chips()?.map(|chips| Lent::new(chips, create));
        Ok(Spec { name, kind, rules, settings, lent, club: None })
    }

    pub(crate) fn of_tournament(name: Name, plan: &TournamentPlan, schedule: Option<Schedule>) -> Spec {
        let (rounds, eliminate, advance) = (plan.rounds(), plan.eliminate().to_vec(), plan.advance());
        let kind = Kind::Tournament(Format {
            rounds,
            eliminate,
            advance,
            raise: plan.raise().to_vec(),
            late_entry: plan.late_entry(),
            is_practice: plan.is_practice(),
            schedule,
            rematch: None,
        });
        Spec {
            name,
            kind,
            rules: plan.rules(),
            settings: plan.settings(),
            lent: Some(Lent::new(plan.chips(), plan.table())),
            club: None,
        }
    }

    pub(crate) fn format(&self) -> Option<&Format> {
        if let Kind::Tournament(format) = &self.kind { Some(format) } else { None }
    }

    pub(crate) fn series(&self) -> Option<[u8; 4]> {
        Some(self.format()?.rematch.as_ref()?.series)
    }

    pub(crate) fn is_tournament(&self) -> bool {
        self.format().is_some()
    }

    /// Whether anyone may know of it.
    pub(crate) fn is_public(&self) -> bool {
        !self.settings.private && self.club.is_none()
    }

    pub(crate) fn club_name(&self) -> Option<Name> {
        self.club.as_ref().map(|club| club.name.clone())
    }

    /// A private table's name is its key.
    pub(crate) fn name_for_log(&self) -> &str {
        if self.settings.private { "(private)" } else { self.name.as_str() }
    }

    /// What a tournament calls one of several tables. A private one's must be no easier to guess than its own name.
    pub(crate) fn table_name(&self, number: usize) -> Name {
        let kept = if self.settings.private { usize::MAX } else { 16 };
        let stem: String = self.name.as_str().chars().take(kept).collect();
        format!("{stem}-{number}")
            .parse()
            .or_else(|_| format!("table-{number}").parse())
            .expect("it has under 1,000 tables")
    }

    /// Whether it is a tournament that could have a table of this name.
    pub(crate) fn has_table(&self, name: &Name) -> bool {
        let number = name.as_str().rsplit_once('-').and_then(|(_, number)| number.parse::<u8>().ok());
        self.is_tournament() && number.is_some_and(|number| self.table_name(number.into()).key() == name.key())
    }

    pub(crate) fn limits(&self) -> BetLimits {
        BetLimits::new(self.settings.min_bet, self.settings.max_bet).unwrap_or_default()
    }

    /// The least that it takes to be dealt in.
    pub(crate) fn lowest_stake(&self) -> Chips {
        Chips::whole(if self.rules.betting() { self.settings.min_bet } else { 0 })
    }

    pub(crate) fn lends_chips(&self) -> bool {
        self.lent.is_some()
    }

    pub(crate) fn is_practice(&self) -> bool {
        self.format().map_or(self.lends_chips(), |format| format.is_practice)
    }

    /// Whether quick seating may send people here.
    pub(crate) fn has_all_defaults(&self) -> bool {
        self.rules == Rules::default()
            && self.settings == Settings::default()
            && self.is_public()
            && !self.is_tournament()
    }

    /// Whether rounds here count toward the leaderboard of chips.
    pub(crate) fn is_ranked(&self) -> bool {
        let is_usual = Preset::matching(&self.rules).is_some() && self.limits() == BetLimits::default();
        self.rules.betting() && !self.lends_chips() && (is_usual || self.kind == Kind::Standing)
    }
}

impl Lent {
    fn new(chips: u32, create: &Create) -> Lent {
        Lent { chips: Chips::whole(chips), cards: create.cards.clone().unwrap_or_default(), seed: create.seed }
    }
}
