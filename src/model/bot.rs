//! The kinds of computer player that the server can seat.

use std::str::FromStr;

use blackjack_protocol::{Code, Error, Name};
use blackjack_strategy::Bot;
use blackjack_strategy::players::tournament;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum BotKind {
    Usual(Bot),
    /// It plays by the standings, so only a tournament has it.
    Tournament,
}

impl BotKind {
    pub(crate) fn all(in_tournament: bool) -> impl Iterator<Item = BotKind> {
        Bot::ALL.into_iter().map(BotKind::Usual).chain(in_tournament.then_some(BotKind::Tournament))
    }

    pub(crate) fn name(self) -> &'static str {
        if let BotKind::Usual(bot) = self { bot.name() } else { tournament::NAME }
    }

    pub(crate) fn description(self) -> &'static str {
        if let BotKind::Usual(bot) = self { bot.description() } else { tournament::DESCRIPTION }
    }

    pub(crate) fn numbered(self, number: u8) -> Name {
        format!("{}-bot{number}", self.name()).parse().expect("bots' kinds are short words")
    }
}

impl FromStr for BotKind {
    type Err = Error;

    fn from_str(name: &str) -> Result<BotKind, Error> {
        if name.trim().eq_ignore_ascii_case(tournament::NAME) {
            return Ok(BotKind::Tournament);
        }
        name.parse().map(BotKind::Usual).map_err(|unknown| Error::new(Code::BadRequest, format!("{unknown}")))
    }
}
