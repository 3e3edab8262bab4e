//! One seated player, who bets the minimum and plays by the chart.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use blackjack_engine::{Action, Actions, BetLimits, Chips, Rank};
use blackjack_protocol::{Code, Request};
use blackjack_strategy::{Chart, Row};
use tokio::time::{Instant, sleep_until, timeout_at};

use super::connection::{Connection, Fields, Kind};
use super::seating::Seated;
use super::tally::Tally;

/// What the players of one run share.
pub(super) struct Session {
    pub(super) chart: Arc<Chart>,
    pub(super) think: Duration,
    /// The time that is measured. Play stops at its end.
    pub(super) window: Range<Instant>,
    pub(super) tally: RefCell<Tally>,
}

struct Player {
    session: Rc<Session>,
    seat: u8,
    broke: bool,
    /// Of the hand that last got a card, which is always the one whose turn comes next.
    total: u8,
    soft: bool,
    upcard: Option<Rank>,
    last_turn: u64,
    /// What to send next, and when.
    due: Option<(Instant, Request)>,
    /// What awaits its reply, and since when.
    sent: Option<(Instant, Request)>,
}

/// Plays until the session ends, and returns the connection still open.
pub(super) async fn play(Seated { mut connection, seat }: Seated, session: Rc<Session>) -> Connection {
    let mut player = Player {
        session: session.clone(),
        seat,
        broke: false,
        total: 0,
        soft: false,
        upcard: None,
        last_turn: 0,
        due: None,
        sent: None,
    };
    // First bets are spread over the warm-up, so that the tables do not move in step.
    let spread = session.window.start.saturating_duration_since(Instant::now()).min(4 * session.think);
    player.due = Some((Instant::now() + spread.mul_f64(rand::random()), Request::Deal {}));

    let lost = timeout_at(session.window.end, player.converse(&mut connection)).await.is_ok();
    let mut tally = session.tally.borrow_mut();
    match player.sent {
        _ if lost => tally.error("disconnected"),
        Some((since, _)) => tally.unanswered(since),
        None => {}
    }
    connection
}

impl Player {
    /// Ends only when the connection does.
    async fn converse(&mut self, connection: &mut Connection) -> anyhow::Result<()> {
        loop {
            let heard = match self.due.as_ref().filter(|_| self.sent.is_none()) {
                None => Some(connection.hear().await?),
                Some(&(due, _)) if due <= Instant::now() => None,
                Some(&(due, _)) => tokio::select! {
                    heard = connection.hear() => Some(heard?),
                    () = sleep_until(due) => None,
                },
            };
            if let Some(heard) = heard {
                self.note(&heard);
            } else if let Some((_, request)) = self.due.take() {
                connection.send(&self.sent.insert((Instant::now(), request)).1).await?;
            }
        }
    }

    fn note(&mut self, heard: &Fields) {
        match heard.kind {
            Kind::Ok | Kind::Error => self.answered(heard),
            Kind::Betting => {
                self.upcard = None;
                self.plan(if self.broke { Request::Rebuy {} } else { Request::Deal {} });
            }
            Kind::Card if heard.seat == self.seat => (self.total, self.soft) = (heard.total, heard.soft),
            Kind::Card if heard.seat == 0 => self.upcard = self.upcard.or(heard.card.map(|card| card.rank())),
            Kind::Turn if heard.seat == self.seat && heard.turn != self.last_turn => {
                self.last_turn = heard.turn;
                self.plan(Request::act(self.choose(heard.actions), Some(heard.turn)));
            }
            Kind::Balance => self.broke = heard.balance < Some(Chips::whole(BetLimits::default().min())),
            Kind::RoundOver if self.seat == 1 => self.session.tally.borrow_mut().round(),
            Kind::RoundVoid if self.seat == 1 => self.session.tally.borrow_mut().error("round_void"),
            _ => {}
        }
    }

    fn answered(&mut self, reply: &Fields) {
        let Some((since, request)) = self.sent.take() else { return };
        if reply.kind == Kind::Error {
            self.session.tally.borrow_mut().error(&reply.code.unwrap_or(Code::Unknown).name());
            if let Some(wait) = reply.wait() {
                self.due.get_or_insert((Instant::now() + wait, request));
            }
        } else {
            self.session.tally.borrow_mut().action(since);
            if request == (Request::Rebuy {}) {
                self.plan(Request::Deal {});
            }
        }
    }

    fn plan(&mut self, request: Request) {
        self.due = Some((Instant::now() + self.session.think.mul_f64(rand::random_range(0.5..1.5)), request));
    }

    fn choose(&self, legal: Actions) -> Action {
        let Some(upcard) = self.upcard.filter(|_| !legal.contains(Action::Decline)) else { return Action::Decline };
        let row = match (legal.contains(Action::Split), self.soft) {
            (true, true) => Row::Pair(1),
            (true, false) => Row::Pair(self.total / 2),
            (false, true) => Row::Soft(self.total),
            // Two twos that may not be split are played as a five is.
            (false, false) => Row::Hard(self.total.max(5)),
        };
        self.session.chart.cell(row, upcard).choices().find(|&action| legal.contains(action)).unwrap_or(Action::Stand)
    }
}
