//! Text that covers the table until it is closed: help, statistics, a review.

use std::cell::Cell;
use std::time::Duration;

use blackjack_protocol::request::Ranking;
use blackjack_protocol::{Message, Picture, Place, words};
use tokio::time::Instant;

use super::journal::with_slashes;

/// No event tells of a watcher who comes or goes.
const REFRESH: Duration = Duration::from_secs(3);

const IN_LOBBY: &str = "\
p      sit down at once           n  make a table with your own rules
Enter  join the table selected    w  watch it
t      Twenty-One, a game alone   s  your statistics
r      register, to keep chips    a  log in
b      the leaderboards, which count only ranked tables";

const AT_TABLE: &str = "\
Enter  bet as shown; digits or + and - change the amount
h      hit: take a card           s  stand: take no more
d      double the bet, for one more card
p      split a pair in two        r  surrender half the bet
y, n   take or decline insurance  o  pass: sit a round out
i      hint: the best play        v  review your decisions
c      chat                       b  add a computer player
a      take one more seat         x  give an extra seat back
Tab    with several seats, pick one to change its bet
w      who is here                l  leave the table";

const IN_TWENTYONE: &str = "\
h      hit: take a card           s  stand: take no more
i      hint: the best play        v  review your decisions
l      leave the game";

const ANYWHERE: &str = "\
g      the whole log              q  quit
/      type any command, such as /history, /count or /help commands
The bottom rows show the keys that work now. Any key skips an animation.";

pub(super) struct Page {
    pub(super) title: &'static str,
    pub(super) body: Body,
    /// In rows. Drawing keeps it within the text, since only drawing knows how that wraps.
    pub(super) scroll: Cell<usize>,
    /// On a leaderboard: the other one.
    pub(super) other: Option<Ranking>,
    /// On the list of people: when to ask for it again.
    pub(super) refresh_at: Option<Instant>,
}

pub(super) enum Body {
    Text(String),
    Log,
}

impl Page {
    fn text(title: &'static str, text: String) -> Page {
        Page { title, body: Body::Text(text), scroll: Cell::new(0), other: None, refresh_at: None }
    }

    pub(super) fn log() -> Page {
        Page { title: "Log", body: Body::Log, scroll: Cell::new(usize::MAX), other: None, refresh_at: None }
    }

    pub(super) fn help(place: &Place) -> Page {
        let (keys, topic) = match place {
            Place::Lobby => (IN_LOBBY, "game"),
            Place::Table(_) => (AT_TABLE, "game"),
            Place::TwentyOne(_) => (IN_TWENTYONE, "twentyone"),
        };
        let game = words::help(words::Moment::Lobby, Some(topic)).unwrap_or_default();
        // Someone who took "type hint" at its word here would hit.
        let game = game.lines().filter(|line| !line.contains("type hint")).collect::<Vec<_>>().join("\n");
        Page::text("Help", format!("{keys}\n{ANYWHERE}\n\n{game}"))
    }

    /// `None` for a reply that a line of the log can hold.
    pub(super) fn for_reply(reply: &Message, picture: &Picture, now: Instant) -> Option<Page> {
        let (title, other) = match reply {
            Message::Help { .. } => ("Help", None),
            Message::Bots { .. } => ("Computer players", None),
            Message::Review(_) => ("Review", None),
            Message::Stats(_) => ("Statistics", None),
            Message::History { .. } => ("History", None),
            Message::Tables { .. } => ("Tables", None),
            Message::Who(_) => {
                let text =
                    words::reply(reply, picture)? + "\n/mute NAME hides someone's chat. /kick NAME removes them.";
                return Some(Page { refresh_at: Some(now + REFRESH), ..Page::text("People", text) });
            }
            Message::Shoe(_) => ("Shoe", None),
            Message::Leaderboard { by: Ranking::Net, .. } => ("Leaderboard", Some(Ranking::Twentyone)),
            Message::Leaderboard { .. } => ("Leaderboard", Some(Ranking::Net)),
            Message::Table(_) => {
                return Some(Page::text("Table", with_slashes(&words::Dialogue::default().tell(reply))));
            }
            _ => return None,
        };
        Some(Page { other, ..Page::text(title, with_slashes(&words::reply(reply, picture)?)) })
    }

    /// Takes a later copy of the same page, and keeps the reader's place.
    pub(super) fn refresh(&mut self, fresh: Page) {
        if self.title == fresh.title {
            *self = Page { scroll: self.scroll.clone(), ..fresh };
        }
    }
}
