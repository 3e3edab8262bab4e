//! A seat at a live table: what the server's messages show, and the request that a policy makes of it.

use blackjack_engine::{Chips, Hand, HandStake, Phase, View};
use blackjack_protocol::message::{Departure, SeatView, TableView, TurnView};
use blackjack_protocol::{Envelope, Message, Name, Picture, Request};
use blackjack_strategy::Observation;
use pyo3::prelude::*;

use crate::encoding::{Choice, Encoding, Prompt};
use crate::shown::Shown;

#[pyclass(module = "blackjack_gym._native")]
pub(crate) struct Seat {
    encoding: Encoding,
    picture: Picture,
    shown: Shown,
    /// The last that was known, which outlasts a drop.
    stack: Option<Stack>,
    #[pyo3(get)]
    rounds: u64,
    net: Chips,
    /// In a tournament, once it is decided.
    #[pyo3(get)]
    place: Option<u32>,
}

/// The seat's chips as a round began.
struct Stack {
    table: Name,
    round: u64,
    chips: Chips,
    has_bet: bool,
}

fn own_seat(table: &TableView) -> Option<&SeatView> {
    table.seat(*table.you.first()?)
}

impl Seat {
    /// Counts a round that was settled while the connection was down.
    fn catch_up(&mut self, table: &TableView) {
        let Some(seat) = own_seat(table) else { return };
        let old = self.stack.take().filter(|old| old.table == table.table && old.round < table.round);
        if let Some(old) = old.filter(|old| old.has_bet || old.chips != seat.chips) {
            (self.rounds, self.net) = (self.rounds + 1, self.net + seat.chips - old.chips);
        }
        let (round, chips, has_bet) = (table.round, seat.chips, seat.bet.is_some());
        self.stack = Some(Stack { table: table.table.clone(), round, chips, has_bet });
    }

    fn keep_score(&mut self, message: &Message) -> Option<()> {
        match message {
            Message::Table(table) => self.catch_up(table),
            Message::Tournament(view) if view.out => self.place = view.place,
            // Each stage starts with fresh chips.
            Message::Tournament(view) if self.picture.tournament().is_some_and(|old| old.stage != view.stage) => {
                self.stack = None;
            }
            Message::TournamentOver(over) => {
                self.place = Some(over.places.iter().find(|placing| self.picture.is_me(&placing.name))?.place);
            }
            _ => {}
        }
        let (own, stack) = (own_seat(self.picture.table()?)?.seat, self.stack.as_mut()?);
        match *message {
            Message::Betting { round, .. } if round != stack.round => (stack.round, stack.has_bet) = (round, false),
            Message::Bet { seat, .. } if seat == own => stack.has_bet = true,
            Message::Rebought { ref name, chips } if self.picture.is_me(name) => stack.chips = chips,
            Message::RoundOver { ref nets, .. } => {
                let net = nets.iter().find(|net| net.seat == own)?.net;
                (stack.chips, stack.has_bet) = (stack.chips + net, false);
                (self.rounds, self.net) = (self.rounds + 1, self.net + net);
            }
            _ => {}
        }
        Some(())
    }

    fn is_asked_to_bet(&self, table: &TableView, seat: &SeatView) -> bool {
        let is_in_turn = self.picture.tournament().is_none() || self.picture.is_my_bet_turn();
        table.phase == Phase::Betting && seat.bet.is_none() && is_in_turn
    }

    /// A unit is the table's lowest bet.
    fn bet(&self, table: &TableView, policy: &Bound<'_, PyAny>) -> PyResult<Request> {
        let (unit, balance) = (table.settings.min_bet, table.balance.unwrap_or_default().tenths() / 10);
        let most = table.settings.max_bet.min(balance.try_into().unwrap_or(u32::MAX));
        let mut units = 1;
        if self.encoding.has_shoe() {
            let affordable = self.encoding.bets().iter().filter(|&&units| units.saturating_mul(unit) <= most).count();
            let prompt = Prompt::bet(affordable).in_shoe(0, self.shown.counts());
            if let Choice::Bet(chosen) = self.encoding.ask(policy, &prompt)? {
                units = chosen;
            }
        }
        let amount = units.saturating_mul(unit).min(most).into();
        Ok(if table.rules.betting() { Request::Bet { amount, seat: None } } else { Request::Deal {} })
    }

    fn prompt(&self, table: &TableView, turn: &TurnView) -> Option<Prompt> {
        let seat = table.seat(turn.seat)?;
        let (held, bet) = (seat.hands.get(usize::from(turn.hand))?, seat.bet.unwrap_or_default());
        let bets = (held.stake + held.tokens).tenths().checked_div(bet.tenths());
        let doubles =
            bets.and_then(i64::checked_ilog2).unwrap_or(turn.doubled.into()).min(HandStake::MOST_DOUBLES.into());
        let undoubled = if turn.free_hand { HandStake::TOKEN } else { HandStake::BET };
        let view = View {
            rules: &table.rules,
            hand: &Hand::of(&turn.cards)?,
            upcard: turn.upcard,
            actions: turn.actions,
            hands: seat.hands.len() as u8,
            bet,
            stake: (0..doubles).fold(undoubled, |stake, _| stake.doubled(false)),
        };
        let units = bet.tenths().checked_div(Chips::whole(table.settings.min_bet).tenths())?.max(1);
        Some(Prompt::hand(Observation::of(&view)).in_shoe(units as u32, self.shown.counts()))
    }

    fn request(&self, policy: &Bound<'_, PyAny>) -> PyResult<Option<Request>> {
        let Some((table, seat)) = self.picture.table().and_then(|it| Some((it, own_seat(it)?))) else {
            return Ok(None);
        };
        Ok(match table.my_turn().and_then(|turn| Some((turn.turn, self.prompt(table, turn)?))) {
            _ if seat.sitting_out => Some(Request::Back {}),
            Some((turn, prompt)) => match self.encoding.ask(policy, &prompt)? {
                Choice::Act(action) => Some(Request::act(action, Some(turn))),
                Choice::Bet(_) => None,
            },
            None if !self.is_asked_to_bet(table, seat) => None,
            None => match &table.short_of_chips {
                Some(short) => short.rebuy.then_some(Request::Rebuy {}),
                None => Some(self.bet(table, policy)?),
            },
        })
    }
}

#[pymethods]
impl Seat {
    #[new]
    fn new(bets: Option<Vec<i64>>) -> PyResult<Seat> {
        let (picture, shown, stack, rounds, net, place) = Default::default();
        Ok(Seat { encoding: Encoding::new(bets)?, picture, shown, stack, rounds, net, place })
    }

    /// Takes in a line from the server.
    fn hear(&mut self, line: &str) {
        let Some(Envelope { message, .. }) = Envelope::from_json(line) else { return };
        if let Message::Hello { .. } = message {
            self.picture.apply(&Message::Lobby { reason: Departure::Closed, message: String::new() });
        }
        self.shown.observe(&message, self.picture.table());
        self.keep_score(&message);
        self.picture.apply(&message);
    }

    /// The JSON of what the table waits for from this seat, if anything.
    fn answer(&self, policy: &Bound<'_, PyAny>) -> PyResult<Option<String>> {
        Ok(self.request(policy)?.map(|request| request.to_json(None)))
    }

    /// The table or tournament that the player is at.
    #[getter]
    fn table(&self) -> Option<String> {
        let tournament = self.picture.tournament().map(|view| &view.name);
        tournament.or(self.picture.table().map(|view| &view.table)).map(Name::to_string)
    }

    /// Whether the player cannot cover the lowest bet, even with a rebuy.
    #[getter]
    fn is_broke(&self) -> bool {
        self.picture.tournament().is_none() && self.picture.shortage().is_some_and(|short| !short.rebuy)
    }

    #[getter]
    fn net(&self) -> f64 {
        self.net.to_f64()
    }
}
