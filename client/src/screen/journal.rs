//! The log: a short line for each thing that the felt shows only for a moment, and the chat.

use std::collections::VecDeque;

use blackjack_engine::{Action, Chips, Outcome};
use blackjack_protocol::message::{SideResult, SideStake, TableView, TurnKind};
use blackjack_protocol::{Message, Picture, Place, TwentyOne, printable, words};

const KEPT: usize = 500;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Play,
    Answer,
    Trouble,
    Coach,
    Chat,
}

pub(super) struct Entry {
    pub(super) kind: Kind,
    /// Starts every row of the entry, so that no part of a chat line can pass for the server's.
    pub(super) label: String,
    pub(super) text: String,
}

#[derive(Default)]
pub(super) struct Journal {
    entries: VecDeque<Entry>,
}

impl Journal {
    /// Oldest first.
    pub(super) fn entries(&self) -> impl DoubleEndedIterator<Item = &Entry> {
        self.entries.iter()
    }

    pub(super) fn add(&mut self, kind: Kind, text: &str) {
        let label = if kind == Kind::Trouble { "! " } else { "" };
        let text = with_slashes(&printable(text)).split_whitespace().collect::<Vec<_>>().join(" ");
        self.push(Entry { kind, label: label.into(), text });
    }

    fn push(&mut self, entry: Entry) {
        if self.entries.len() == KEPT {
            self.entries.pop_front();
        }
        self.entries.push_back(entry);
    }

    /// `picture` is from before the event.
    pub(super) fn record(&mut self, event: &Message, picture: &Picture) {
        let line = match (event, &picture.place) {
            (Message::Chat { name, text }, _) => {
                return self.push(Entry { kind: Kind::Chat, label: format!("<{name}> "), text: printable(text) });
            }
            (Message::Notice { message } | Message::Lobby { message, .. }, _) => {
                return self.add(Kind::Answer, message);
            }
            (Message::RoundVoid { round, reason }, _) => {
                return self.add(Kind::Trouble, &format!("Round {round} is void, and stakes go back. {reason}"));
            }
            (Message::ShortOfChips(short), _) if picture.shortage() != Some(short) => {
                return self.add(Kind::Trouble, &short.message);
            }
            (Message::Correction(correction), _) => {
                return self.add(Kind::Coach, &format!("Coach: {}", correction.text));
            }
            (Message::Eliminated { message, .. }, _) => return self.add(Kind::Answer, message),
            (Message::LastRound { .. }, _) => return self.add(Kind::Answer, "Last round!"),
            (Message::TournamentOver(over), _) => {
                let top = over.places.iter().take(3).map(|it| format!("{} {}", words::ordinal(it.place), it.name));
                return self
                    .add(Kind::Answer, &format!("{} is over: {}.", over.name, top.collect::<Vec<_>>().join(", ")));
            }
            (Message::Table(new), _) if is_first_to_sit(new, picture) => {
                return self.add(Kind::Answer, &format!("Friends can come with: join {}", new.table));
            }
            (&Message::SittingOut { seat, out, .. }, Place::Table(table)) if table.is_sitting_out(seat) == out => {
                return;
            }
            // Coming back repeats the round in hand, or the final score.
            (Message::TwentyoneRound { round, score, .. }, Place::TwentyOne(game)) if *round > game.round => {
                cost_of_round(game, *score)
            }
            (Message::TwentyoneOver { score, .. }, Place::TwentyOne(game)) if game.rank.is_none() => {
                cost_of_round(game, *score)
            }
            (Message::RoundOver { .. }, Place::Table(table)) => {
                let mine = table.you.iter().filter_map(|&seat| table.seat(seat)).flat_map(|seat| &seat.side_results);
                let won = mine.filter(|it| it.prize.is_some()).map(|it| format!(" You win {} on {}.", it.net, it.name));
                at_table(event, table).into_iter().chain(won).collect()
            }
            (_, Place::Table(table)) => match at_table(event, table) {
                Some(line) => line,
                None => return,
            },
            _ => return,
        };
        self.add(Kind::Play, &line);
    }
}

/// "Type /help" for "Type help". Here a command's bare letters would be taken for keys, and play the hand.
pub(super) fn with_slashes(text: &str) -> String {
    let mut follows_type = false;
    let pieces = text.split_inclusive(char::is_whitespace).map(|piece| {
        let word = piece.trim_end().trim_end_matches(['.', ',', ':']);
        let slash = if follows_type && words::is_command(word) { "/" } else { "" };
        follows_type = word.eq_ignore_ascii_case("type") || follows_type && word.is_empty();
        format!("{slash}{piece}")
    });
    pieces.collect()
}

fn is_first_to_sit(new: &TableView, before: &Picture) -> bool {
    let is_arrival = before.table().is_none_or(|old| old.table != new.table);
    is_arrival && !new.you.is_empty() && new.seats.len() == new.you.len()
}

fn cost_of_round(game: &TwentyOne, score_after: i32) -> String {
    let ending = if game.bust { "bust with" } else { "stood on" };
    format!("Round {}: {ending} {}, which cost {}.", game.round, game.total, game.score.saturating_sub(score_after))
}

fn at_table(event: &Message, table: &TableView) -> Option<String> {
    Some(match event {
        Message::Seated { seat, name, you: false, .. } => format!("{name} sits down in seat {seat}."),
        Message::Left { seat, name } if !table.you.contains(seat) => format!("{name} leaves seat {seat}."),
        Message::Rebought { name, chips } => format!("{name} rebuys, and has {chips} chips."),
        Message::Renamed { from, to } => format!("{from} is now called {to}."),
        Message::SittingOut { name, out: true, .. } => format!("{name} missed two clocks, and sits out."),
        Message::SittingOut { name, .. } => format!("{name} is back in the game."),
        Message::Away { name, away: true, .. } => format!("{name} is away."),
        Message::Away { name, away: false, .. } => format!("{name} is back."),
        Message::Shuffle { discards: true, .. } => "The shoe is empty. The dealer shuffles the discards.".into(),
        Message::Shuffle { cards, .. } => format!("The dealer shuffles {cards} cards."),
        &Message::Acted { seat, hand, action, timed_out, .. } => {
            let is_early = table.turns.iter().any(|turn| turn.seat == seat && turn.kind == TurnKind::EarlySurrender);
            let seat = table.seat(seat)?;
            let total = seat.hands.get(usize::from(hand))?.total;
            let play = match action {
                Action::Hit => format!("hits on {total}"),
                Action::Stand => format!("stands on {total}"),
                Action::Double => format!("doubles on {total}"),
                Action::Split => "splits".into(),
                Action::Surrender => format!("surrenders {total}"),
                Action::Insure => "takes insurance".into(),
                Action::Decline if is_early => "plays on".into(),
                Action::Decline => "declines insurance".into(),
            };
            format!("{} {}{play}.", seat.name, if timed_out && !seat.away { "runs out of time and " } else { "" })
        }
        Message::Result { seat, outcome: Outcome::Insurance, net, .. } => {
            format!("{}'s insurance: {net:+}.", table.seat(*seat)?.name)
        }
        Message::SideBet(SideStake { seat, name, amount: Chips::ZERO, .. }) => {
            format!("{}'s {name} side bet goes back.", table.seat(*seat)?.name)
        }
        Message::SideBet(SideStake { seat, name, amount, .. }) => {
            format!("{} puts {amount} on {name}.", table.seat(*seat)?.name)
        }
        Message::SideResult(SideResult { seat, name, net, prize, .. }) => {
            let prize = prize.as_ref().map(|prize| format!(", with {prize}")).unwrap_or_default();
            format!("{}'s {name} side bet in seat {seat}: {net:+}{prize}.", table.seat(*seat)?.name)
        }
        // Last, so that a short log ends with the player's own result.
        Message::RoundOver { round, .. } => {
            let mine = table.you.iter().filter_map(|&seat| table.seat(seat)).flat_map(|seat| &seat.hands);
            let dealer = table.dealer.total;
            let results = mine.filter_map(|hand| {
                let (outcome, net) = hand.result?;
                let why = match outcome {
                    Outcome::Blackjack => "blackjack".into(),
                    Outcome::Win if table.rules.is_charlie(hand.cards.len()) => {
                        format!("{}-card Charlie wins", hand.cards.len())
                    }
                    Outcome::Win => format!("{} wins", hand.total),
                    Outcome::Push => format!("{} pushes", hand.total),
                    Outcome::Lose | Outcome::Insurance => format!("{} loses", hand.total),
                    Outcome::Bust => format!("{} is bust", hand.total),
                    Outcome::Surrender => "surrender".into(),
                };
                Some(if net != Chips::ZERO { format!("{why} ({net:+})") } else { why })
            });
            let results = results.collect::<Vec<_>>().join(", ");
            let yours = if results.is_empty() { results } else { format!(" Your {results}.") };
            let has = if dealer > 21 { "is bust with" } else { "has" };
            format!("Round {round}: the dealer {has} {dealer}.{yours}")
        }
        _ => return None,
    })
}
