//! Folds messages into what a player sees. It knows no rules: every total comes from the server.

mod table;
mod twentyone;

use blackjack_engine::Chips;

pub use twentyone::TwentyOne;

use crate::message::{Renamed, ShortOfChips, SittingOut, TableView};
use crate::{Message, Name};

#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Picture {
    /// Known from the first `welcome`.
    pub name: Option<Name>,
    pub account: bool,
    /// The player's own chips, never lent ones.
    pub balance: Option<Chips>,
    pub place: Place,
    stay: Stay,
    /// What has been said ahead of a `table` or a `tables` that is still to come.
    preface: Option<Preface>,
    /// The ranked ones on the last page of `tables`.
    ranked_tables: Vec<Name>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Place {
    #[default]
    Lobby,
    /// The last round's cards and results stay in view until the next round's first card.
    Table(Box<TableView>),
    TwentyOne(TwentyOne),
}

/// What is known of the present table beyond its view.
#[derive(Clone, Debug, Default, PartialEq)]
struct Stay {
    is_ranked: Option<bool>,
    shortage: Option<ShortOfChips>,
    sitting_out: Vec<Name>,
}

#[derive(Clone, Debug, PartialEq)]
struct Preface {
    ranked: Vec<Name>,
    shortage: Option<ShortOfChips>,
}

impl Picture {
    pub fn table(&self) -> Option<&TableView> {
        match &self.place {
            Place::Table(table) => Some(table),
            _ => None,
        }
    }

    /// Whether the present table counts toward the leaderboard, if the server has said.
    pub fn is_ranked(&self) -> Option<bool> {
        self.stay.is_ranked
    }

    /// Whether the last reply to `tables` gave this one as counting toward the leaderboard.
    pub fn lists_as_ranked(&self, table: &Name) -> bool {
        self.ranked_tables.contains(table)
    }

    /// Set while the player cannot cover the table's minimum bet.
    pub fn shortage(&self) -> Option<&ShortOfChips> {
        self.stay.shortage.as_ref()
    }

    /// Whether the person in this seat has missed two clocks, and is no longer waited for.
    pub fn is_sitting_out(&self, seat: u8) -> bool {
        self.table().and_then(|table| table.seat(seat)).is_some_and(|view| self.stay.sitting_out.contains(&view.name))
    }

    /// The same, of the player.
    pub fn am_sitting_out(&self) -> bool {
        self.table().is_some_and(|table| table.you.iter().any(|&seat| self.is_sitting_out(seat)))
    }

    pub fn apply(&mut self, message: &Message) {
        match (message, &mut self.place) {
            (Message::Welcome { name, balance, account, .. }, _) => {
                (self.name, self.balance, self.account) = (Some(name.clone()), Some(*balance), *account);
            }
            (Message::Ranked(ranked), _) => {
                self.preface = Some(Preface { ranked: ranked.tables.clone(), shortage: None });
            }
            (Message::ShortOfChips(short), _) => match &mut self.preface {
                Some(preface) => preface.shortage = Some(short.clone()),
                None => self.stay.shortage = Some(short.clone()),
            },
            (Message::Tables { .. }, _) => {
                self.ranked_tables = self.preface.take().map(|preface| preface.ranked).unwrap_or_default();
            }
            (Message::Table(view), _) => self.show_table(view.clone()),
            (Message::Lobby { .. }, _) => (self.place, self.stay) = Default::default(),
            (&Message::Balance { balance, practice }, place) => {
                self.balance = if practice { self.balance } else { Some(balance) };
                if let Place::Table(table) = place
                    && table.practice == practice
                    && !table.you.is_empty()
                {
                    (table.balance, self.stay.shortage) = (Some(balance), None);
                }
            }
            (_, Place::TwentyOne(game)) => game.apply(message),
            (Message::TwentyoneRound { .. } | Message::TwentyoneOver { .. }, _) => {
                (self.place, self.stay) = (Place::TwentyOne(TwentyOne::default()), Stay::default());
                self.apply(message);
            }
            (_, Place::Table(table)) => {
                table.apply(message);
                self.stay.apply(message, table);
            }
            (_, Place::Lobby) => {}
        }
    }

    fn show_table(&mut self, mut view: Box<TableView>) {
        self.balance = view.balance.filter(|_| !view.practice).or(self.balance);
        match self.table().filter(|old| old.table == view.table) {
            Some(old) => view.keep_cards_of(old),
            None => self.stay = Stay::default(),
        }
        if let Some(Preface { ranked, shortage }) = self.preface.take() {
            self.stay = Stay { is_ranked: Some(ranked.contains(&view.table)), shortage, sitting_out: Vec::new() };
        }
        self.place = Place::Table(view);
    }
}

impl Stay {
    /// `table` is from after the event.
    fn apply(&mut self, message: &Message, table: &TableView) {
        match message {
            Message::SittingOut(SittingOut { name, out, .. }) => {
                self.sitting_out.retain(|other| other != name);
                self.sitting_out.extend(out.then(|| name.clone()));
            }
            Message::Renamed(Renamed { from, to }) => {
                self.sitting_out.iter_mut().filter(|name| *name == from).for_each(|name| name.clone_from(to));
            }
            Message::Left { .. } => {
                self.sitting_out.retain(|name| table.seats.iter().any(|view| view.name == *name && !view.left));
            }
            _ => {}
        }
    }
}
