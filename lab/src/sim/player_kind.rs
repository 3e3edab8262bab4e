//! The players that the lab can seat.

use std::fmt;
use std::str::FromStr;

use blackjack_engine::wording::excerpt;
use blackjack_strategy::Bot;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum PlayerKind {
    Bot(Bot),
    Perfect,
}

impl PlayerKind {
    pub(crate) fn counts(self) -> bool {
        matches!(self, PlayerKind::Perfect | PlayerKind::Bot(Bot::Counter))
    }
}

impl FromStr for PlayerKind {
    type Err = String;

    fn from_str(name: &str) -> Result<PlayerKind, String> {
        let all = || Bot::ALL.into_iter().map(PlayerKind::Bot).chain([PlayerKind::Perfect]);
        all().find(|kind| kind.to_string().eq_ignore_ascii_case(name.trim())).ok_or_else(|| {
            let names: Vec<_> = all().map(|kind| kind.to_string()).collect();
            format!("There is no player '{}'. The players are {}.", excerpt(name), names.join(", "))
        })
    }
}

impl fmt::Display for PlayerKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            PlayerKind::Bot(bot) => bot.name(),
            PlayerKind::Perfect => "perfect",
        })
    }
}
