//! Folds messages into what a player sees. It knows no rules: every total comes from the server.

mod drill;
mod side_bets;
mod table;
mod twentyone;

use blackjack_engine::{Chips, Phase};

pub use drill::Drill;
pub use side_bets::SideAction;
pub use twentyone::TwentyOne;

use crate::message::{BetTurn, Reviewed, ShortOfChips, SideBets, Stack, TableView, TournamentState, TournamentView};
use crate::request::CreateTournament;
use crate::{Message, Name, Request};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Picture {
    /// Known from the first `welcome`.
    pub name: Option<Name>,
    pub account: bool,
    /// The player's own chips, never lent ones.
    pub balance: Option<Chips>,
    pub place: Place,
    /// A guest in words gets no `welcome`, and is known by their seat or by the tournament that they have made.
    seen_as: Option<Name>,
    extras: TableExtras,
    tournament: Option<Box<TournamentView>>,
    /// What would repeat the last tournament that the player saw to its end.
    rematch: Option<Box<CreateTournament>>,
    drill: Option<Box<Drill>>,
    reviewed: Option<Box<Reviewed>>,
    /// What has been said ahead of a `table` or a `tables` that is still to come.
    preface: Option<Preface>,
    /// The ranked ones on the last page of `tables`.
    ranked_tables: Vec<Name>,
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

/// What is known of the present table beyond its view.
#[derive(Clone, Debug, Default, PartialEq)]
struct TableExtras {
    is_ranked: Option<bool>,
    shortage: Option<ShortOfChips>,
    sitting_out: Vec<Name>,
    stacks: Vec<Stack>,
    bet_turn: Option<BetTurn>,
    side: SideAction,
}

#[derive(Clone, Debug, PartialEq)]
struct Preface {
    ranked: Vec<Name>,
    shortage: Option<ShortOfChips>,
    side_bets: SideBets,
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

    /// What the last review covers, if the server has said.
    pub fn reviewed(&self) -> Option<&Reviewed> {
        self.reviewed.as_deref()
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

    /// In the lobby after a tournament, the request that makes it again. If a friend was first, the answer is
    /// `name_taken`, and `join` enters theirs.
    pub fn rematch(&self) -> Option<Request> {
        self.rematch.clone().filter(|_| self.is_in_lobby()).map(Request::Tournament)
    }

    /// Whether the player has made a tournament that has not started.
    pub fn can_start(&self) -> bool {
        let Some(view) = self.tournament().filter(|view| view.state == TournamentState::Entering) else { return false };
        view.maker.as_ref().is_some_and(|maker| self.is_me(maker))
    }

    /// The seat that must bet now, at a tournament's table.
    pub fn bet_turn(&self) -> Option<BetTurn> {
        let table = self.table().filter(|table| table.phase == Phase::Betting)?;
        self.extras.bet_turn.filter(|turn| table.seat(turn.seat).is_some_and(|seat| seat.bet.is_none()))
    }

    pub fn is_my_bet_turn(&self) -> bool {
        self.table().zip(self.bet_turn()).is_some_and(|(table, turn)| table.you.contains(&turn.seat))
    }

    /// A seat's chips, stakes included, if the server has said.
    pub fn stack(&self, seat: u8) -> Option<Chips> {
        self.extras.stacks.iter().find(|stack| stack.seat == seat).map(|stack| stack.chips)
    }

    /// The present table's side bets. Most tables offer none.
    pub fn side_action(&self) -> &SideAction {
        &self.extras.side
    }

    /// Whether the present table counts toward the leaderboard, if the server has said.
    pub fn is_ranked(&self) -> Option<bool> {
        self.extras.is_ranked
    }

    /// Whether the last reply to `tables` gave this one as counting toward the leaderboard.
    pub fn lists_as_ranked(&self, table: &Name) -> bool {
        self.ranked_tables.contains(table)
    }

    /// Set while the player cannot cover the table's minimum bet.
    pub fn shortage(&self) -> Option<&ShortOfChips> {
        self.extras.shortage.as_ref()
    }

    /// Whether the person in this seat has missed two clocks, and is no longer waited for.
    pub fn is_sitting_out(&self, seat: u8) -> bool {
        self.table().and_then(|table| table.seat(seat)).is_some_and(|view| self.extras.sitting_out.contains(&view.name))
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
                self.preface =
                    Some(Preface { ranked: ranked.tables.clone(), shortage: None, side_bets: SideBets::default() });
            }
            (Message::SideBets(side_bets), _) if let Some(preface) = &mut self.preface => {
                preface.side_bets = side_bets.clone();
            }
            (Message::ShortOfChips(short), _) => match &mut self.preface {
                Some(preface) => preface.shortage = Some(short.clone()),
                None => self.extras.shortage = Some(short.clone()),
            },
            (Message::Tables { .. }, _) => {
                self.ranked_tables = self.preface.take().map(|preface| preface.ranked).unwrap_or_default();
            }
            (Message::Table(view), _) => self.show_table(view.clone()),
            (Message::Lobby { .. }, _) => self.go_to(Place::Lobby),
            (Message::Tournament(view), _) => {
                if view.state == TournamentState::Entering {
                    self.go_to(Place::Lobby);
                }
                (self.tournament, self.drill) = (Some(view.clone()), None);
            }
            (Message::TournamentOver(_), _) => {
                self.rematch = self.tournament().map(|view| Box::new(CreateTournament::like(view)));
            }
            (Message::Reviewed(reviewed), _) => self.reviewed = Some(reviewed.clone()),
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
                    (table.balance, self.extras.shortage) = (Some(balance), None);
                }
            }
            (_, Place::TwentyOne(game)) => game.apply(message),
            (Message::TwentyoneRound { .. } | Message::TwentyoneOver { .. }, _) => {
                self.go_to(Place::TwentyOne(TwentyOne::default()));
                self.apply(message);
            }
            (_, Place::Table(table)) => {
                table.apply(message);
                self.extras.apply(message, table);
            }
            (_, Place::Lobby) => self.drill.iter_mut().for_each(|drill| drill.apply(message)),
        }
    }

    fn go_to(&mut self, place: Place) {
        (self.place, self.extras, self.tournament, self.drill) = (place, TableExtras::default(), None, None);
    }

    fn show_table(&mut self, mut view: Box<TableView>) {
        self.tournament.take_if(|tournament| !tournament.tables.contains(&view.table));
        self.balance = view.balance.filter(|_| !view.practice && self.tournament.is_none()).or(self.balance);
        match self.table().filter(|old| old.table == view.table) {
            Some(old) => {
                view.keep_cards_of(old);
                if old.round != view.round {
                    self.extras.bet_turn = None;
                }
            }
            None => self.extras = TableExtras::default(),
        }
        if let Some(Preface { ranked, shortage, side_bets }) = self.preface.take() {
            let (is_ranked, mut side) = (Some(ranked.contains(&view.table)), std::mem::take(&mut self.extras.side));
            side.apply(&Message::SideBets(side_bets));
            self.extras = TableExtras { is_ranked, shortage, side, ..TableExtras::default() };
        }
        self.extras.side.keep_results_shown_in(&view);
        self.recognise(view.you.first().and_then(|&seat| view.seat(seat)).map(|seat| seat.name.clone()));
        (self.place, self.drill) = (Place::Table(view), None);
    }
}

impl TableExtras {
    /// `table` is from after the event.
    fn apply(&mut self, message: &Message, table: &TableView) {
        self.side.apply(message);
        match message {
            Message::SittingOut { name, out, .. } => {
                self.sitting_out.retain(|other| other != name);
                self.sitting_out.extend(out.then(|| name.clone()));
            }
            Message::Renamed { from, to } => {
                self.sitting_out.iter_mut().filter(|name| *name == from).for_each(|name| name.clone_from(to));
            }
            Message::Stacks { seats } => self.stacks.clone_from(seats),
            Message::BetTurn(turn) => self.bet_turn = Some(*turn),
            Message::Bet { seat, .. } => _ = self.bet_turn.take_if(|turn| turn.seat == *seat),
            Message::RoundOver { .. } | Message::RoundVoid { .. } => self.bet_turn = None,
            Message::Left { .. } => {
                self.sitting_out.retain(|name| table.seats.iter().any(|view| view.name == *name && !view.left));
            }
            _ => {}
        }
    }
}
