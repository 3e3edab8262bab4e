//! One player at one table, round after round.

use blackjack_engine::{Action, BetLimits, Chips, Event, PlayerId, Purse, Refusal, SeatNo, Sink, Table, View};
use blackjack_strategy::players::Basic;
use blackjack_strategy::{Player, Ramp};

use super::players::Counted;
use super::shuffler::FastShuffler;
use super::{Career, Setup, Tally};
use crate::counting::Style;

/// Hides the player's type once for many rounds, so that nothing inside a round is a dynamic call.
pub(crate) trait Simulation {
    /// Plays with every bet sized for the same `bankroll`.
    fn tally(&mut self, rounds: u64, bankroll: Chips, tally: &mut Tally) -> Result<(), Refusal>;

    /// Plays from the purse, and stops early if that cannot cover the lowest bet.
    fn play_career(&mut self, rounds: u64, career: &mut Career) -> Result<(), Refusal>;
}

/// The player, and those around them who play basic strategy.
struct Everyone<P> {
    player: P,
    /// The first of the player's seats. While they play, no later seat has a bet down but theirs.
    seat: SeatNo,
    is_playing: bool,
    basic: Basic,
}

impl<P: Player> Sink for Everyone<P> {
    #[inline(always)]
    fn emit(&mut self, event: Event<'_>) {
        self.player.observe(&event);
    }

    #[inline(always)]
    fn answer(&mut self, seat: SeatNo, view: &View) -> Option<Action> {
        Some(if seat >= self.seat && self.is_playing { self.player.act(view) } else { self.basic.act(view) })
    }
}

pub(super) struct Session<P> {
    table: Table<FastShuffler>,
    everyone: Everyone<P>,
    id: PlayerId,
    /// The player's seats after the first, which are played where the `ramp` says.
    more_seats: Vec<SeatNo>,
    ramp: Ramp,
    /// Those who play every round, in the seats before the player's.
    others: Vec<PlayerId>,
    /// With no others, the seat of someone who keeps the cards moving while the player sits out.
    stand_in: Option<SeatNo>,
}

impl<P: Counted> Session<P> {
    pub(super) fn new(
        style: &Style,
        others: u8,
        limits: BetLimits,
        player: P,
        purse: Chips,
        shuffler: FastShuffler,
    ) -> anyhow::Result<Self> {
        let (ramp, hands) = (style.plan().ramp.clone(), style.plan().ramp.most_hands());
        let mut table = Table::new(*style.rules(), limits, others + hands + 1, shuffler, Vec::new());
        let sit = |table: &mut Table<_>, chips| table.sit(Purse::new(chips), None).map_err(|(refusal, _)| refusal);
        let others = (0..others).map(|_| Ok(sit(&mut table, Setup::UNLIMITED)?.0));
        let others = others.collect::<Result<Vec<_>, Refusal>>()?;
        let (id, seat) = sit(&mut table, purse)?;
        let more_seats = (1..hands).map(|_| table.take_seat(id, None)).collect::<Result<_, _>>()?;
        let stand_in = if others.is_empty() { Some(sit(&mut table, Setup::UNLIMITED)?.1) } else { None };
        let basic = Basic::new(style.book().analysis().chart().clone());
        let everyone = Everyone { player, seat, is_playing: false, basic };
        Ok(Session { table, everyone, id, more_seats, ramp, others, stand_in })
    }

    /// Plays a round, and returns the sum of the player's opening bets unless they sat out.
    #[inline(always)]
    fn round(&mut self, bankroll: Chips) -> Result<Option<u32>, Refusal> {
        let bet = self.everyone.player.bet(bankroll, self.table.limits());
        self.everyone.is_playing = bet.is_some();
        match self.stand_in {
            Some(stand_in) if self.more_seats.is_empty() => {
                let seat = if bet.is_some() { self.everyone.seat } else { stand_in };
                self.table.bet_and_play(seat, bet.unwrap_or(self.table.limits().min()), &mut self.everyone)?;
                Ok(bet)
            }
            _ => self.round_of_several(bet),
        }
    }

    #[inline(never)]
    fn round_of_several(&mut self, bet: Option<u32>) -> Result<Option<u32>, Refusal> {
        let Session { table, everyone, .. } = self;
        for &other in &self.others {
            table.bet(other, None, table.limits().min(), everyone)?;
        }
        let Some(bet) = bet else {
            match self.stand_in {
                Some(seat) => table.bet_and_play(seat, table.limits().min(), everyone)?,
                None => table.play_round(everyone)?,
            }
            return Ok(None);
        };
        let wanted = usize::from(self.ramp.at(everyone.player.count()).hands - 1);
        let mut staked = bet;
        for &seat in &self.more_seats[..wanted] {
            if table.balance(self.id) >= Chips::whole(2 * bet) {
                table.bet(self.id, Some(seat), bet, everyone)?;
                staked += bet;
            }
        }
        table.bet_and_play(everyone.seat, bet, everyone)?;
        Ok(Some(staked))
    }
}

impl<P: Counted> Simulation for Session<P> {
    fn tally(&mut self, rounds: u64, bankroll: Chips, tally: &mut Tally) -> Result<(), Refusal> {
        let mut before = self.table.balance(self.id);
        for _ in 0..rounds {
            let sums = tally.at(self.everyone.player.count());
            let bet = self.round(bankroll)?;
            let after = self.table.balance(self.id);
            match bet {
                Some(bet) => {
                    sums.record(bet, after - std::mem::replace(&mut before, after), self.everyone.player.luck())
                }
                None => sums.sit_out(),
            }
        }
        tally.add_gain(self.everyone.player.gain_over_counter());
        Ok(())
    }

    fn play_career(&mut self, rounds: u64, career: &mut Career) -> Result<(), Refusal> {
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
