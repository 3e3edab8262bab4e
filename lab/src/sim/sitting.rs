//! One player at one table, round after round.

use std::any::Any;

use anyhow::Context;
use blackjack_engine::{BetLimits, Chips, Event, PlayerId, Purse, Refusal, SeatNo, Shuffler, Sink, Table};
use blackjack_strategy::players::{Basic, Perfect};
use blackjack_strategy::{Player, RunningCount};
use rand::Rng;
use rand::rngs::Xoshiro256PlusPlus;

use super::{Career, HIGHEST_BET, Setup, Tally};

/// Hides the player's type once for many rounds, so that nothing inside a round is a dynamic call.
pub(crate) trait Plays {
    /// Plays with every bet sized for the same `bankroll`.
    fn tally(&mut self, rounds: u64, bankroll: Chips) -> Result<Tally, Refusal>;

    /// Plays from the purse, and stops early if that cannot cover the lowest bet.
    fn pursue(&mut self, rounds: u64, career: &mut Career) -> Result<(), Refusal>;
}

struct FastShuffler {
    random: Xoshiro256PlusPlus,
    batch: usize,
}

impl Shuffler for FastShuffler {
    /// Uneven by less than one part in 2^55.
    #[inline]
    fn pick(&mut self, count: u32) -> u32 {
        ((u128::from(self.random.next_u64()) * u128::from(count)) >> 64) as u32
    }

    fn batch(&self) -> usize {
        self.batch
    }
}

/// Shows the player each event, and keeps the count that results are filed under.
struct Watcher<P> {
    player: P,
    count: RunningCount,
}

impl<P: Player> Sink for Watcher<P> {
    #[inline(always)]
    fn emit(&mut self, event: Event<'_>) {
        self.player.observe(&event);
        self.count.observe(&event);
    }
}

pub(super) struct Sitting<P> {
    table: Table<FastShuffler>,
    watcher: Watcher<P>,
    id: PlayerId,
    seat: SeatNo,
    /// Those who play every round, in the seats before the player's.
    others: Vec<PlayerId>,
    /// With no others, someone who keeps the cards moving while the player sits out.
    stand_in: Option<PlayerId>,
    basic: Basic,
}

impl<P: Player> Sitting<P> {
    pub(super) fn new(setup: &Setup, player: P, purse: Chips, random: Xoshiro256PlusPlus) -> anyhow::Result<Self> {
        let limits = BetLimits::new(1, HIGHEST_BET).context("The bet limits are out of range.")?;
        // A few batches reach a round past the cut card, with little picked in vain.
        let dealt_per_shoe = 52 * usize::from(setup.rules.decks()) * usize::from(setup.rules.penetration()) / 100;
        let shuffler = FastShuffler { random, batch: (dealt_per_shoe + 7).div_ceil(1 + dealt_per_shoe / 100) };
        let mut table = Table::new(setup.rules, limits, setup.others + 2, shuffler, Vec::new());
        let mut sit = |chips| table.sit(Purse::new(chips), None).map_err(|(refusal, _)| refusal);
        let others = (0..setup.others).map(|_| Ok(sit(Setup::BOTTOMLESS)?.0)).collect::<Result<Vec<_>, Refusal>>()?;
        let (id, seat) = sit(purse)?;
        let stand_in = if others.is_empty() { Some(sit(Setup::BOTTOMLESS)?.0) } else { None };
        let watcher = Watcher { player, count: RunningCount::new(&setup.system, setup.rules.decks()) };
        Ok(Sitting { table, watcher, id, seat, others, stand_in, basic: setup.basic() })
    }

    /// Plays a round, and returns the player's opening bet unless they sat out.
    #[inline(always)]
    fn round(&mut self, bankroll: Chips) -> Result<Option<u32>, Refusal> {
        let Sitting { table, watcher, .. } = self;
        let bet = watcher.player.bet(bankroll, table.limits());
        for &other in &self.others {
            table.bet(other, None, 1, watcher)?;
        }
        if let Some(bettor) = bet.map(|_| self.id).or(self.stand_in) {
            table.bet(bettor, None, bet.unwrap_or(1), watcher)?;
        }
        table.deal(watcher)?;
        while let Some(turn) = table.turn() {
            let view = table.view(turn).ok_or(Refusal::NotYourTurn)?;
            let action = if turn.seat == self.seat { watcher.player.act(&view) } else { self.basic.act(&view) };
            table.act(turn.seat, action, watcher)?;
        }
        table.settle(watcher)?;
        Ok(bet)
    }
}

impl<P: Player + Any> Plays for Sitting<P> {
    fn tally(&mut self, rounds: u64, bankroll: Chips) -> Result<Tally, Refusal> {
        let mut tally = Tally::default();
        for _ in 0..rounds {
            let sums = tally.at(self.watcher.count.true_count());
            let before = self.table.balance(self.id);
            let bet = self.round(bankroll)?;
            sums.record(bet, self.table.balance(self.id) - before);
        }
        if let Some(perfect) = (&self.watcher.player as &dyn Any).downcast_ref::<Perfect>() {
            tally.add_gain(perfect.gain_over_counter());
        }
        Ok(tally)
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
