//! The players that the lab can seat.

use std::fmt;
use std::str::FromStr;

use blackjack_engine::wording::excerpt;
use blackjack_strategy::Bot;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Who {
    Bot(Bot),
    Perfect,
}

impl Who {
    pub(crate) fn counts(self) -> bool {
        matches!(self, Who::Perfect | Who::Bot(Bot::Counter))
    }
}

impl FromStr for Who {
    type Err = String;

    fn from_str(name: &str) -> Result<Who, String> {
        let all = || Bot::all().iter().copied().map(Who::Bot).chain([Who::Perfect]);
        all().find(|who| who.to_string().eq_ignore_ascii_case(name.trim())).ok_or_else(|| {
            let names: Vec<_> = all().map(|who| who.to_string()).collect();
            format!("There is no player '{}'. The players are {}.", excerpt(name), names.join(", "))
        })
    }
}

impl fmt::Display for Who {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Who::Bot(bot) => bot.name(),
            Who::Perfect => "perfect",
        })
    }
}
