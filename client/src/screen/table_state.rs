//! What the picture does not keep of one table: its clocks, and the player's bets.

use std::collections::HashMap;
use std::time::Duration;

use blackjack_engine::{Chips, Phase};
use blackjack_protocol::Message;
use blackjack_protocol::message::TableView;
use tokio::time::Instant;

use super::wager::Wager;

/// The bet clock goes by the dealer's seat.
pub(super) const BET_CLOCK: u8 = 0;

/// The time until a scheduled tournament goes by a seat that no table has.
pub(super) const START_CLOCK: u8 = u8::MAX;

#[derive(Default)]
pub(super) struct TableState {
    /// When each clock runs out, by seat.
    clocks: HashMap<u8, Instant>,
    pub(super) wager: Wager,
    net: Option<Chips>,
    is_turning: bool,
}

impl TableState {
    /// `table` is from before the event. Clocks run from when it arrived, not from when it is shown.
    pub(super) fn observe(&mut self, event: &Message, table: Option<&TableView>, arrived: Instant) {
        let is_mine = |seat: &u8| table.is_some_and(|table| table.you.contains(seat));
        self.is_turning = false;
        match event {
            Message::Table(new) => {
                if table.is_none_or(|old| old.table != new.table) {
                    *self = TableState::default();
                }
                self.clocks.clear();
                self.net.take_if(|_| table.is_none_or(|old| (old.round, old.phase) != (new.round, new.phase)));
                self.set_clock(BET_CLOCK, new.bet_clock, arrived);
                new.bet_turn.iter().for_each(|turn| self.set_clock(turn.seat, turn.seconds, arrived));
                new.turns.iter().for_each(|turn| self.set_clock(turn.seat, turn.seconds, arrived));
            }
            Message::Lobby { .. } | Message::TwentyoneRound { .. } => *self = TableState::default(),
            Message::BetClock { seconds } => self.set_clock(BET_CLOCK, *seconds, arrived),
            Message::Turn(turn) => self.set_clock(turn.seat, turn.seconds, arrived),
            Message::Tournament(view) => self.set_clock(START_CLOCK, view.starts_in, arrived),
            Message::BetTurn(turn) => self.set_clock(turn.seat, turn.seconds, arrived),
            Message::Acted { seat, .. } => self.set_clock(*seat, None, arrived),
            Message::RoundOver { nets, .. } => {
                self.clocks.clear();
                self.net = nets.iter().filter(|it| is_mine(&it.seat)).map(|it| it.net).reduce(|sum, net| sum + net);
            }
            Message::RoundVoid { .. } => self.clocks.clear(),
            Message::Bet { seat, amount } => {
                self.set_clock(*seat, None, arrived);
                if is_mine(seat) {
                    self.wager.placed(*seat, *amount);
                }
            }
            Message::Card { .. } if table.is_some_and(|table| table.phase == Phase::Betting) => {
                (self.clocks, self.net) = (HashMap::new(), None);
            }

            _ => {}
        }
    }

    /// What the round in view won or lost the player, insurance included.
    pub(super) fn net(&self) -> Option<Chips> {
        self.net
    }

    /// The face-down card is seen edge on until the next event.
    pub(super) fn turn_hole_card(&mut self) {
        self.is_turning = true;
    }

    pub(super) fn is_turning(&self) -> bool {
        self.is_turning
    }

    fn set_clock(&mut self, seat: u8, seconds: Option<f64>, from: Instant) {
        match seconds.and_then(|seconds| from.checked_add(Duration::try_from_secs_f64(seconds).ok()?)) {
            Some(end) => self.clocks.insert(seat, end),
            None => self.clocks.remove(&seat),
        };
    }

    /// The whole seconds left on a seat's clock.
    pub(super) fn clock(&self, seat: u8, now: Instant) -> Option<u64> {
        self.clocks.get(&seat).map(|&end| (end - now).as_secs_f64().ceil() as u64)
    }

    /// When a clock next shows another number.
    pub(super) fn next_tick(&self, now: Instant) -> Option<Instant> {
        let running = self.clocks.values().filter(|&&end| end > now);
        running.map(|&end| end - Duration::from_secs((end - now).as_secs())).min()
    }
}
