//! Folds messages into what a player sees. It knows no rules: every total comes from the server.

mod drill;

mod table;
mod twentyone;

use blackjack_engine::Chips;

pub use drill::Drill;

pub use twentyone::TwentyOne;

use crate::message::{BetTurn, ShortOfChips, TableView, TournamentState, TournamentView};
use crate::{Message, Name};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Picture {
    /// Known from the first `welcome`.
    pub name: Option<Name>,
    pub account: bool,
    pub admin: bool,
    /// The player's own chips, never lent ones.
    pub balance: Option<Chips>,
    pub place: Place,
    /// A guest in words gets no `welcome`, and is known by their seat or by the tournament that they have made.
    seen_as: Option<Name>,

    tournament: Option<Box<TournamentView>>,
    has_seen_podium: bool,
    drill: Option<Box<Drill>>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Place {
    /// At no table and in no game. [`Picture::is_in_lobby`] tells the lobby itself from a waiting room or a drill.
    #[default]
    Lobby,
    /// The last round's cards and results stay in view until the next round's first card.
    Table(Box<TableView>),
    TwentyOne(TwentyOne),
}

impl Picture {
    pub fn table(&self) -> Option<&TableView> {
        match &self.place {
            Place::Table(table) => Some(table),
            _ => None,
        }
    }

    pub fn is_in_lobby(&self) -> bool {
        self.place == Place::Lobby && self.tournament.is_none() && self.drill.is_none()
    }

    pub fn drill(&self) -> Option<&Drill> {
        self.drill.as_deref()
    }

    pub fn is_me(&self, name: &Name) -> bool {
        self.name.as_ref().or(self.seen_as.as_ref()) == Some(name)
    }

    pub(crate) fn recognise(&mut self, name: Option<Name>) {
        self.seen_as = name.or(self.seen_as.take());
    }

    /// The tournament that the player is in or is watching. Before its start there is no table.
    pub fn tournament(&self) -> Option<&TournamentView> {
        self.tournament.as_deref()
    }

    /// Whether the player is in the lobby after a tournament, where `again` enters its rematch.
    pub fn offers_rematch(&self) -> bool {
        self.has_seen_podium && self.is_in_lobby()
    }

    /// Whether the player has made a tournament that has not started.
    pub fn can_start(&self) -> bool {
        let Some(view) = self.tournament().filter(|view| view.state == TournamentState::Entering) else { return false };
        view.maker.as_ref().is_some_and(|maker| self.is_me(maker))
    }

    /// The seat that must bet now, at a tournament's table.
    pub fn bet_turn(&self) -> Option<BetTurn> {
        self.table()?.bet_turn
    }

    pub fn is_my_bet_turn(&self) -> bool {
        self.table().zip(self.bet_turn()).is_some_and(|(table, turn)| table.you.contains(&turn.seat))
    }

    /// Set while the player cannot cover the table's minimum bet.
    pub fn shortage(&self) -> Option<&ShortOfChips> {
        self.table()?.short_of_chips.as_ref()
    }

    /// Whether the player has missed two clocks, and is no longer waited for.
    pub fn am_sitting_out(&self) -> bool {
        self.table().is_some_and(|table| table.you.iter().any(|&seat| table.is_sitting_out(seat)))
    }

    pub fn apply(&mut self, message: &Message) {
        match (message, &mut self.place) {
            (Message::Welcome { name, balance, account, admin, .. }, _) => {
                (self.name, self.balance, self.account) = (Some(name.clone()), Some(*balance), *account);
                self.admin = *admin;
            }
            (&Message::Admin { admin }, _) => self.admin = admin,
            (Message::Table(view), _) => self.show_table(view.clone()),
            (Message::Lobby { .. }, _) => self.go_to(Place::Lobby),
            (Message::Tournament(view), _) => {
                if view.state == TournamentState::Entering {
                    self.go_to(Place::Lobby);
                }
                (self.tournament, self.drill) = (Some(view.clone()), None);
            }
            (Message::TournamentOver(_), _) => self.has_seen_podium = true,
            (Message::Drill(view), _) => {
                let drill = Drill::new(*view.clone(), self.drill.take().map(|before| *before));
                self.go_to(Place::Lobby);
                self.drill = Some(Box::new(drill));
            }
            (&Message::Balance { balance, practice }, place) => {
                self.balance = if practice { self.balance } else { Some(balance) };
                if let Place::Table(table) = place
                    && (table.practice || self.tournament.is_some()) == practice
                    && !table.you.is_empty()
                {
                    (table.balance, table.short_of_chips) = (Some(balance), None);
                }
            }
            (_, Place::TwentyOne(game)) => game.apply(message),
            (Message::TwentyoneRound { .. } | Message::TwentyoneOver { .. }, _) => {
                self.go_to(Place::TwentyOne(TwentyOne::default()));
                self.apply(message);
            }
            (_, Place::Table(table)) => _ = table.apply(message),
            (_, Place::Lobby) => self.drill.iter_mut().for_each(|drill| drill.apply(message)),
        }
    }

    fn go_to(&mut self, place: Place) {
        (self.place, self.tournament, self.drill) = (place, None, None);
    }

    fn show_table(&mut self, mut view: Box<TableView>) {
        self.tournament.take_if(|tournament| !tournament.tables.contains(&view.table));
        self.balance = view.balance.filter(|_| !view.practice && self.tournament.is_none()).or(self.balance);
        if let Some(old) = self.table() {
            view.keep_cards_of(old);
        }
        // No event would keep it up to date.
        view.seen = None;
        self.recognise(view.you.first().and_then(|&seat| view.seat(seat)).map(|seat| seat.name.clone()));
        (self.place, self.drill) = (Place::Table(view), None);
    }
}
