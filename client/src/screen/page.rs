//! Text that covers the table until it is closed: help, statistics, a review.

use std::cell::Cell;
use std::time::Duration;

use blackjack_engine::SystemName;
use blackjack_protocol::request::Ranking;
use blackjack_protocol::{Message, Picture, Place, Request, words};
use tokio::time::Instant;

use super::chart::OpenChart;
use super::journal::with_slashes;
use super::lobby::show_club;
use super::odds;

/// No event tells of a watcher who comes or goes, or carries the standings.
const REFRESH: Duration = Duration::from_secs(3);

const IN_LOBBY: &str = "\
p      sit down at once           n  make a table with your own rules
Enter  join the table selected    w  watch it
j      join a table by its name   y  your last rounds
t      Twenty-One, a game alone   s  your statistics
r      register, to keep chips    a  log in
o      make a tournament          b  the leaderboards
e      learn, in guided hands     d  drills: the chart, and counting
f      the chart                  v  your progress and weak spots
u      clubs: how to make or join one. Yours lead the list
c      the coach, who corrects you as you play";

const IN_DRILL: &str = "\
h      hit                        s  stand
d      double                     p  split
r      surrender                  y, n  take or decline insurance
Enter  answer with the number typed; - starts one below zero
a      see the cards again        e  why: the odds of the last play
f      the chart                  v  your progress and weak spots
l      leave the drill";

const COACH_LEVELS: [(char, &str); 4] = [('b', "basic"), ('c', "counter"), ('x', "exact"), ('o', "off")];

const AT_TABLE: &str = "\
Enter  bet as shown; digits or + and - change the amount
h      hit: take a card           s  stand: take no more
d      double the bet, for one more card
p      split a pair in two        r  surrender half the bet
y, n   take or decline insurance  o  pass: sit a round out
i      hint: the best play        v  review your decisions
e      why: the reason for it     f  the chart
k      the coach, who corrects you as you play
c      chat                       b  add a computer player
a      take one more seat         x  give an extra seat back
Tab    with several seats, pick one to change its bet; 0 skips it
w      who is here                t  the standings
z      a side bet, if it has any  m  the same bets again, side bets too
u      undo your bet, or rebuy    l  leave the table
/tournament everyone  asks the whole table to a tournament";

const IN_TOURNAMENT: &str = "\
s      start, if you made it      b  before that, add a computer player
Enter  bet as shown, on your turn; digits or + and - change the amount
h      hit: take a card           s  stand: take no more
d      double the bet, for one more card
p      split a pair in two        r  surrender half the bet
y, n   take or decline insurance  t  the standings
c      chat                       e  watch another table, when not playing
l      leave; you bet the minimum until you join again
o      pause, if you made it      /withdraw  give it up for good
(B) marks the button, which bets and plays first, and moves each round.";

const IN_TWENTYONE: &str = "\
h      hit: take a card           s  stand: take no more
i      hint: the best play        v  review your decisions
e      why: the reason for it     k  the coach
l      leave the game";

const ANYWHERE: &str = "\
g      the whole log              q  quit
/      type any command, such as /name ann or /help commands
/shoe  what has come of checking that the shuffles were fair
The bottom rows show the keys that work now. Any key skips an animation.";

pub(super) struct Page {
    pub(super) title: &'static str,
    pub(super) body: Body,
    /// In rows. Drawing keeps it within the text, since only drawing knows how that wraps.
    pub(super) scroll: Cell<usize>,
    /// On a leaderboard: the next one.
    pub(super) other: Option<Ranking>,
    /// On a page that goes out of date: when to ask for it again, and how.
    pub(super) refresh: Option<(Instant, Request)>,
    /// Letters that act on what it says, each with its label and its command.
    pub(super) keys: Vec<(char, &'static str, String)>,
    /// Whether the latest chat stays in view below it.
    pub(super) has_chat: bool,
    /// The chart that it covers, and that closing it goes back to.
    pub(super) over: Option<OpenChart>,
}

pub(super) enum Body {
    Text(String),
    Log,
}

impl Page {
    fn text(title: &'static str, text: String) -> Page {
        Page {
            title,
            body: Body::Text(text),
            scroll: Cell::new(0),
            other: None,
            refresh: None,
            keys: Vec::new(),
            has_chat: false,
            over: None,
        }
    }

    pub(super) fn log() -> Page {
        Page { body: Body::Log, scroll: Cell::new(usize::MAX), ..Page::text("Log", String::new()) }
    }

    /// What the cells of a chart cannot say. Closing it goes back to the chart.
    pub(super) fn notes(open: OpenChart) -> Page {
        let chart = open.chart();
        let text = format!("Rules: {}.\n\n{}", chart.terms.join(", "), chart.notes.join("\n\n"));
        Page { over: Some(open), ..Page::text("Notes", text) }
    }

    pub(super) fn help(picture: &Picture) -> Page {
        let (keys, topic) = match picture.place {
            _ if picture.tournament().is_some() => (IN_TOURNAMENT, "game"),
            _ if picture.drill().is_some() => (IN_DRILL, "game"),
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
            Message::Keys { .. } => ("SSH keys", None),
            Message::Bots { .. } => ("Computer players", None),
            Message::Review(_) => ("Review", None),
            Message::Why(why) => return Some(Page::text("Why", odds::drawn(why))),
            Message::Coach(coaching) => {
                let levels = words::help(words::Moment::Lobby, Some("coach")).unwrap_or_default();
                let text = format!("{}\n{}", words::reply(reply, picture)?, levels.replace("  coach ", "  "));
                let mut keys = COACH_LEVELS.map(|(key, level)| (key, level, format!("coach {level}"))).to_vec();
                let mut later = SystemName::all().iter().skip_while(|&&it| it != coaching.system).skip(1);
                keys.push(('n', "next system", format!("coach {}", later.next().copied().unwrap_or_default())));
                return Some(Page { keys, ..Page::text("Coach", with_slashes(&text)) });
            }
            Message::Progress(_) => ("Progress", None),
            Message::Plan(_) => ("Plan", None),
            Message::ExamResult(_) => ("Exam", None),
            Message::Stats(_) => ("Statistics", None),
            Message::History { .. } => ("History", None),
            Message::Tables { .. } => ("Tables", None),
            Message::Clubs { .. } => ("Clubs", None),
            Message::Season(_) => ("Season", None),
            Message::Reports { .. } => ("Reports", None),
            Message::Club(club) => {
                let page = Page::text("Club", with_slashes(&words::reply(reply, picture)?));
                let refresh = Some((now + REFRESH, show_club(&club.name)));
                return Some(Page { refresh, keys: keys(reply, picture), has_chat: true, ..page });
            }
            Message::Who { .. } => {
                let text = words::reply(reply, picture)?
                    + "\n/mute NAME hides someone's chat, /report NAME tells the admins, and /kick NAME removes them.";
                return Some(Page { refresh: Some((now + REFRESH, Request::Who {})), ..Page::text("People", text) });
            }
            Message::Standings { .. } => {
                let page = Page::text("Standings", words::reply(reply, picture)?);
                return Some(Page { refresh: Some((now + REFRESH, Request::Standings {})), ..page });
            }
            Message::Tournaments { .. } => ("Tournaments", None),
            Message::Shoe(_) => ("Shoe", None),
            Message::Leaderboard { by: Ranking::Net, .. } => ("Leaderboard", Some(Ranking::Twentyone)),
            Message::Leaderboard { by: Ranking::Twentyone, .. } => ("Leaderboard", Some(Ranking::Tournaments)),
            Message::Leaderboard { .. } => ("Leaderboard", Some(Ranking::Net)),
            Message::Table(_) | Message::Tournament(_) => {
                let mut dialogue = words::Dialogue::default();
                if let (Message::Table(_), Some(view)) = (reply, picture.tournament()) {
                    dialogue.tell(&Message::Tournament(Box::new(view.clone())));
                }
                return Some(Page::text("Table", with_slashes(&dialogue.tell(reply))));
            }
            _ => return None,
        };
        let text = words::reply(reply, picture)?;
        Some(Page { other, keys: keys(reply, picture), ..Page::text(title, with_slashes(&text)) })
    }

    /// Takes a later copy of the same page, and keeps the reader's place.
    pub(super) fn refresh(&mut self, fresh: Page) {
        if self.title == fresh.title {
            *self = Page { scroll: self.scroll.clone(), ..fresh };
        }
    }
}

fn keys(reply: &Message, picture: &Picture) -> Vec<(char, &'static str, String)> {
    match reply {
        Message::Progress(_) if picture.is_in_lobby() => {
            vec![('d', "drill", "drill weak".into()), ('p', "plan", "plan".into()), ('x', "exam", "exam".into())]
        }
        Message::Plan(_) if picture.is_in_lobby() => {
            let drill = |key, kind| (key, kind, format!("drill {kind}"));
            vec![drill('i', "indices"), drill('t', "truecount"), ('x', "exam", "exam".into())]
        }
        Message::Club(club) => {
            let name = &club.name;
            let open = club.tournaments.iter().map(|it| &it.name).chain(club.tables.iter().map(|it| &it.table)).next();
            let keys = [
                ('c', "chat", format!("tell {name} ")),
                ('s', "season", format!("season {name}")),
                ('o', "tournament", format!("tournament club={name} ")),
                ('n', "table", format!("create club={name} ")),
            ];
            open.map(|table| ('j', "join", format!("join {table}"))).into_iter().chain(keys).collect()
        }
        Message::Season(season) if season.number > 1 => {
            vec![('m', "the one before", format!("season {} {}", season.club, season.number - 1))]
        }
        Message::Reports { next: Some(next), .. } => vec![('m', "earlier", format!("reports before={next}"))],
        Message::Review(covered) => {
            let [these, others] = if covered.practice { ["practice", "own"] } else { ["own", "practice"] };
            let earlier = covered.next.map(|next| ('m', "earlier rounds", format!("review {these} before={next}")));
            earlier
                .into_iter()
                .chain(covered.others.then(|| ('o', "other chips", format!("review {others}"))))
                .collect()
        }
        _ => Vec::new(),
    }
}
