//! The computer players that a table can seat.

use std::fmt;
use std::str::FromStr;

use blackjack_engine::wording::excerpt;
use blackjack_engine::{SystemName, Unseen};

use super::{Basic, Cautious, Counter, Dealer, Player, Random};
use crate::Playbook;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Bot {
    Random,
    Dealer,
    Cautious,
    Basic,
    Counter,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("There is no bot '{0}'. The bots are {names}.", names = Bot::ALL.iter().map(|bot| bot.name()).collect::<Vec<_>>().join(", "))]
pub struct UnknownBot(String);

impl Bot {
    pub const ALL: [Bot; 5] = [Bot::Random, Bot::Dealer, Bot::Cautious, Bot::Basic, Bot::Counter];

    pub fn name(self) -> &'static str {
        match self {
            Bot::Random => "random",
            Bot::Dealer => "dealer",
            Bot::Cautious => "cautious",
            Bot::Basic => "basic",
            Bot::Counter => "counter",
        }
    }

    pub fn description(self) -> &'static str {
        match self {
            Bot::Random => "Takes any legal action at random.",
            Bot::Dealer => "Copies the dealer: hits to 17, and never doubles or splits.",
            Bot::Cautious => "Never takes a card that could bust the hand.",
            Bot::Basic => "Plays basic strategy, worked out for this table's rules.",
            Bot::Counter => "Counts cards with Hi-Lo, and bets and plays by the count.",
        }
    }

    /// A player for a table, who bets in every round that it can afford. This may fill in the `book`.
    pub fn player(self, book: &Playbook, seed: u64) -> Box<dyn Player> {
        self.player_knowing(book, seed, &Unseen::of(book.rules()))
    }

    /// The same in mid-shoe: it knows what someone who has watched since the shuffle knows.
    pub fn player_knowing(self, book: &Playbook, seed: u64, unseen: &Unseen) -> Box<dyn Player> {
        match self {
            Bot::Random => Box::new(Random::new(seed)),
            Bot::Dealer => Box::new(Dealer),
            Bot::Cautious => Box::new(Cautious),
            Bot::Basic => Box::new(Basic::new(book.analysis().chart().clone())),
            Bot::Counter => Box::new(Counter::new(book.usual(SystemName::HiLo).clone()).knowing(unseen)),
        }
    }
}

impl FromStr for Bot {
    type Err = UnknownBot;

    fn from_str(name: &str) -> Result<Bot, UnknownBot> {
        let found = Bot::ALL.into_iter().find(|bot| bot.name().eq_ignore_ascii_case(name.trim()));
        found.ok_or_else(|| UnknownBot(excerpt(name)))
    }
}

impl fmt::Display for Bot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
