//! Text that covers the table until it is closed: help, statistics, a review.

use std::cell::Cell;

use blackjack_protocol::request::Ranking;
use blackjack_protocol::{Message, Picture, Place, words};

const AT_TABLE: &str = "\
The two bottom rows always show the keys that work now.
  Enter  bet as shown; digits or + and - change the amount
  h      hit: take a card           s  stand: take no more
  d      double the bet, for one more card
  p      split a pair               r  surrender half the bet
  y, n   take or decline insurance  o  sit a round out
  i      hint: the best play        v  review your decisions
  c      chat                       g  the whole log
  b      add a computer player      l  leave the table
";

const ANYWHERE: &str = "\
  /      type any command: /stats, /history, /count, /help commands
  q      quit. Any key skips an animation.
";

pub(super) struct Page {
    pub(super) title: &'static str,
    pub(super) body: Body,
    /// In rows. Drawing keeps it within the text, since only drawing knows how that wraps.
    pub(super) scroll: Cell<usize>,
    /// On a leaderboard: the other one.
    pub(super) other: Option<Ranking>,
}

pub(super) enum Body {
    Text(String),
    Log,
}

impl Page {
    fn text(title: &'static str, text: String) -> Page {
        Page { title, body: Body::Text(text), scroll: Cell::new(0), other: None }
    }

    pub(super) fn log() -> Page {
        Page { title: "Log", body: Body::Log, scroll: Cell::new(usize::MAX), other: None }
    }

    pub(super) fn help(place: &Place) -> Page {
        let (keys, topic) = match place {
            Place::Lobby => ("The two bottom rows always show the keys that work now.\n", "game"),
            Place::Table(_) => (AT_TABLE, "game"),
            Place::TwentyOne(_) => ("  h, s   hit or stand      i  hint      v  review      l  leave\n", "twentyone"),
        };
        let game = words::help(words::Moment::Lobby, Some(topic)).unwrap_or_default();
        Page::text("Help", format!("{keys}{ANYWHERE}\n{game}"))
    }

    /// `None` for a reply that a line of the log can hold.
    pub(super) fn for_reply(reply: &Message, picture: &Picture) -> Option<Page> {
        let (title, other) = match reply {
            Message::Help { .. } => ("Help", None),
            Message::Bots { .. } => ("Computer players", None),
            Message::Review(_) => ("Review", None),
            Message::Stats(_) => ("Statistics", None),
            Message::History { .. } => ("History", None),
            Message::Tables { .. } => ("Tables", None),
            Message::Shoe(_) => ("Shoe", None),
            Message::Leaderboard { by: Ranking::Net, .. } => ("Leaderboard", Some(Ranking::Twentyone)),
            Message::Leaderboard { .. } => ("Leaderboard", Some(Ranking::Net)),
            Message::Table(_) => return Some(Page::text("Table", words::Dialogue::default().tell(reply))),
            _ => return None,
        };
        Some(Page { other, ..Page::text(title, words::reply(reply, picture)?) })
    }
}
