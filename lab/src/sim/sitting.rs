//! One player at one table, round after round.

use std::sync::Arc;

use anyhow::Context;
use blackjack_engine::{Action, BetLimits, Chips, Event, PlayerId, Purse, Refusal, SeatNo, Sink, Table, View};
use blackjack_strategy::players::{Basic, Counter, Perfect};
use blackjack_strategy::{Method, Player, RunningCount};

use super::shuffler::FastShuffler;
use super::{Career, Setup, Tally};
use crate::counting::{HIGHEST_BET, Style};

/// Hides the player's type once for many rounds, so that nothing inside a round is a dynamic call.
pub(crate) trait Plays {
    /// Plays with every bet sized for the same `bankroll`.
    fn tally(&mut self, rounds: u64, bankroll: Chips, tally: &mut Tally) -> Result<(), Refusal>;

    /// Plays from the purse, and stops early if that cannot cover the lowest bet.
    fn pursue(&mut self, rounds: u64, career: &mut Career) -> Result<(), Refusal>;
}

/// A player with a count that results can be filed under.
pub(super) trait Counted: Player {
    fn count(&self) -> f64;

    fn gain_over_counter(&self) -> f64 {
        0.0
    }
}

impl Counted for Counter {
    #[inline]
    fn count(&self) -> f64 {
        self.count()
    }
}

impl Counted for Perfect {
    fn count(&self) -> f64 {
        self.count()
    }

    fn gain_over_counter(&self) -> f64 {
        self.gain_over_counter()
    }
}

/// A player for whom an onlooker keeps the count.
pub(super) struct Watched<P> {
    player: P,
    count: RunningCount,
    method: Arc<Method>,
}

impl<P> Watched<P> {
    pub(super) fn new(player: P, style: &Style) -> Watched<P> {
        let method = style.method().clone();
        Watched { player, count: RunningCount::new(method.system(), style.rules().decks()), method }
    }
}

impl<P: Player> Player for Watched<P> {
    #[inline(always)]
    fn observe(&mut self, event: &Event) {
        self.player.observe(event);
        self.count.observe(event);
    }

    #[inline]
    fn bet(&mut self, balance: Chips, limits: BetLimits) -> Option<u32> {
        self.player.bet(balance, limits)
    }

    #[inline]
    fn act(&mut self, view: &View) -> Action {
        self.player.act(view)
    }
}

impl<P: Player> Counted for Watched<P> {
    #[inline]
    fn count(&self) -> f64 {
        self.method.for_bet(&self.count)
    }
}

struct Observer<P>(P);

impl<P: Player> Sink for Observer<P> {
    #[inline(always)]
    fn emit(&mut self, event: Event<'_>) {
        self.0.observe(&event);
    }
}

pub(super) struct Sitting<P> {
    table: Table<FastShuffler>,
    player: Observer<P>,
    id: PlayerId,
    seat: SeatNo,
    /// The seats after that one, which are played from the count `more_from`.
    more_seats: Vec<SeatNo>,
    more_from: f64,
    /// Those who play every round, in the seats before the player's.
    others: Vec<PlayerId>,
    /// With no others, someone who keeps the cards moving while the player sits out.
    stand_in: Option<PlayerId>,
    basic: Basic,
}

impl<P: Counted> Sitting<P> {
    pub(super) fn new(
        style: &Style,
        others: u8,
        player: P,
        purse: Chips,
        shuffler: FastShuffler,
    ) -> anyhow::Result<Self> {
        let limits = BetLimits::new(1, HIGHEST_BET).context("The bet limits are out of range.")?;
        let (hands, more_from) = style.hands();
        let mut table = Table::new(*style.rules(), limits, others + hands + 1, shuffler, Vec::new());
        let sit = |table: &mut Table<_>, chips| table.sit(Purse::new(chips), None).map_err(|(refusal, _)| refusal);
        let others = (0..others).map(|_| Ok(sit(&mut table, Setup::BOTTOMLESS)?.0));
        let others = others.collect::<Result<Vec<_>, Refusal>>()?;
        let (id, seat) = sit(&mut table, purse)?;
        let more_seats = (1..hands).map(|_| table.take_seat(id, None)).collect::<Result<_, _>>()?;
        let stand_in = if others.is_empty() { Some(sit(&mut table, Setup::BOTTOMLESS)?.0) } else { None };
        let (basic, more_from) = (Basic::new(style.analysis().chart().clone()), more_from.unwrap_or(f64::NEG_INFINITY));
        Ok(Sitting { table, player: Observer(player), id, seat, more_seats, more_from, others, stand_in, basic })
    }

    /// Plays a round, and returns the sum of the player's opening bets unless they sat out.
    #[inline(always)]
    fn round(&mut self, bankroll: Chips) -> Result<Option<u32>, Refusal> {
        let Sitting { table, player, .. } = self;
        let mut staked = player.0.bet(bankroll, table.limits());
        for &other in &self.others {
            table.bet(other, None, 1, player)?;
        }
        match (&mut staked, self.stand_in) {
            (Some(staked), _) => {
                let bet = *staked;
                table.bet(self.id, Some(self.seat), bet, player)?;
                for &seat in &self.more_seats {
                    if player.0.count() >= self.more_from && table.balance(self.id) >= Chips::whole(bet) {
                        table.bet(self.id, Some(seat), bet, player)?;
                        *staked += bet;
                    }
                }
            }
            (None, Some(stand_in)) => table.bet(stand_in, None, 1, player)?,
            (None, None) => {}
        }
        table.deal(player)?;
        while let Some(turn) = table.turn() {
            let view = table.view(turn).ok_or(Refusal::NotYourTurn)?;
            let is_own = staked.is_some() && turn.seat >= self.seat;
            let action = if is_own { player.0.act(&view) } else { self.basic.act(&view) };
            table.act(turn.seat, action, player)?;
        }
        table.settle(player)?;
        Ok(staked)
    }
}

impl<P: Counted> Plays for Sitting<P> {
    fn tally(&mut self, rounds: u64, bankroll: Chips, tally: &mut Tally) -> Result<(), Refusal> {
        for _ in 0..rounds {
            let sums = tally.at(self.player.0.count());
            let before = self.table.balance(self.id);
            let bet = self.round(bankroll)?;
            sums.record(bet, self.table.balance(self.id) - before);
        }
        tally.add_gain(self.player.0.gain_over_counter());
        Ok(())
    }

    fn pursue(&mut self, rounds: u64, career: &mut Career) -> Result<(), Refusal> {
        for _ in 0..rounds {
            if career.is_ruined() {
                break;
            }
            let bet = self.round(career.bankroll)?;
            career.record(bet.is_some(), self.table.balance(self.id));
        }
        Ok(())
    }
}
