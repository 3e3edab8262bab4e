//! Turns the engine's events into the wire's.

use blackjack_engine::{Action, Card, Event, Hand, SeatNo, Sink, Table, Turn, Unseen};
use blackjack_protocol::Message;
use blackjack_protocol::message::{HandView, TurnView};

use super::fair::TableShuffler;
use super::member::{Person, SeatedBot};
use super::{Room, Spec};
use crate::mail::Audience;

const DEALER: u8 = 0;

pub(super) struct Announcer<'a> {
    spec: &'a Spec,
    people: &'a [Person],
    bots: &'a mut [SeatedBot],
    unseen: &'a mut Unseen,
    actions: &'a mut Vec<(SeatNo, u8, Action)>,
    events: &'a mut Vec<(Audience, Message)>,
    turn_seconds: Option<f64>,
    opened_turn: bool,
    /// Marks the next action as the clock's.
    pub(super) timed_out: bool,
    pub(super) void_reason: &'static str,
}

impl Room {
    /// Gives the engine a command, and announces what comes of it.
    pub(super) fn command<T>(&mut self, run: impl FnOnce(&mut Table<TableShuffler>, &mut Announcer<'_>) -> T) -> T {
        let (first_event, turn_seconds) = (self.events.len(), self.turn_seconds());
        let mut announcer = Announcer {
            spec: self.handle.spec(),
            people: &self.people,
            bots: &mut self.bots,
            unseen: &mut self.unseen,
            actions: &mut self.actions,
            events: &mut self.events,
            turn_seconds,
            opened_turn: false,
            timed_out: false,
            void_reason: "",
        };
        let outcome = run(&mut self.game, &mut announcer);
        if announcer.opened_turn {
            self.start_turn_clock();
        }
        for (_, message) in &mut self.events[first_event..] {
            if let Message::Acted { seat, action: Action::Insure, insurance, .. } = message {
                *insurance = SeatNo::new(*seat).and_then(|seat| self.game.insurance_on(seat));
            }
        }
        self.vouch_for_shuffles(first_event);
        outcome
    }
}

pub(super) fn turn_view(turn: Turn, seconds: Option<f64>) -> TurnView {
    TurnView { turn: turn.number, seat: turn.seat.get(), hand: turn.hand, actions: turn.actions, seconds }
}

pub(super) fn betting(spec: &Spec, round: u64) -> Message {
    Message::Betting { round, min_bet: spec.settings.min_bet, max_bet: spec.settings.max_bet }
}

fn card(seat: u8, index: u8, card: Option<Card>, hand: &Hand) -> Message {
    Message::Card { seat, hand: index, card, total: hand.total(), soft: hand.is_soft() }
}

impl Sink for Announcer<'_> {
    fn emit(&mut self, event: Event<'_>) {
        self.unseen.observe(&event);
        if !matches!(event, Event::Balance { .. }) {
            self.bots.iter_mut().for_each(|bot| bot.mind.observe(&event));
        }
        let message = match event {
            Event::Balance { player, balance } => {
                let message = Message::Balance { balance, practice: self.spec.practice.is_some() };
                let owner = self.people.iter().find(|person| person.player == player);
                return self.events.extend(owner.map(|owner| (Audience::Only(owner.who.session), message)));
            }
            Event::Betting { round } => betting(self.spec, round),
            Event::Bet { seat, amount } => Message::Bet { seat: seat.get(), amount },
            Event::Shuffle { cards, discards } => Message::Shuffle { cards, discards, shoe: None, entropy: Vec::new() },
            Event::Card { seat, index, card: dealt, hand } => card(seat.get(), index, Some(dealt), hand),
            Event::DealerCard { card: dealt, hand } => card(DEALER, 0, Some(dealt), hand),
            Event::FaceDown { hand } => card(DEALER, 0, None, hand),
            Event::Turn(turn) => {
                self.opened_turn = true;
                Message::Turn(turn_view(turn, self.turn_seconds))
            }
            Event::Acted { seat, index, action, hands } => {
                self.actions.push((seat, index, action));
                let stake = hands[usize::from(index)].stake();
                Message::Acted {
                    seat: seat.get(),
                    hand: index,
                    action,
                    stake,
                    timed_out: std::mem::take(&mut self.timed_out),
                    hands: (action == Action::Split).then(|| hands.iter().map(HandView::from).collect()),
                    insurance: None,
                }
            }
            Event::Reveal { card, hand } => Message::Reveal { card, total: hand.total(), soft: hand.is_soft() },
            Event::Result(result) => {
                Message::Result { seat: result.seat.get(), hand: result.hand, outcome: result.outcome, net: result.net }
            }
            Event::RoundOver { round } => Message::RoundOver { round },
            Event::RoundVoid { round } => Message::RoundVoid { round, reason: self.void_reason.into() },
        };
        self.events.push((Audience::All, message));
    }
}
