//! Paying for a round. It is a step of its own so that a server can store the results first.

use std::hint::{cold_path, select_unpredictable};

use super::{Phase, Stage, Table};
use crate::seat::{Seats, Spot};
use crate::{Bonus, Chips, Event, Hand, Outcome, PlayerHand, Refusal, Rules, SeatNo, Settlement, Shuffler, Sink};

impl<S: Shuffler> Table<S> {
    /// Reports how each hand and insurance of a round that is over has ended, without paying it.
    pub fn results(&self, mut each: impl FnMut(Settlement)) -> Result<(), Refusal> {
        self.require_over()?;
        for seat in self.in_play {
            judge_seat(seat, &self.spots[seat.index()], &self.dealer, &self.rules, &mut each);
        }
        Ok(())
    }

    /// Pays a round that is over, and opens the next.
    #[inline(never)]
    pub fn settle(&mut self, sink: &mut impl Sink) -> Result<(), Refusal> {
        self.require_over()?;
        self.pay(self.in_play, sink);
        Ok(())
    }

    #[inline(always)]
    pub(super) fn pay(&mut self, seats: impl Iterator<Item = SeatNo> + Clone, sink: &mut impl Sink) {
        for seat in seats.clone() {
            let spot = &self.spots[seat.index()];
            let purse = &mut self.players[spot.player.index()].purse;
            judge_seat(seat, spot, &self.dealer, &self.rules, |result| {
                purse.settle(result.net);
                sink.emit(Event::Result(result));
            });
        }
        if !self.on_side.is_empty() {
            self.pay_side_bets(sink);
        }
        self.end_round(seats, sink);
    }

    #[inline]
    pub(super) fn require_over(&self) -> Result<(), Refusal> {
        if self.phase() == Phase::Over { Ok(()) } else { Err(Refusal::RoundNotOver) }
    }

    pub(super) fn dealer_has_natural(&self) -> bool {
        is_natural(&self.dealer, &self.rules)
    }

    #[inline(always)]
    fn end_round(&mut self, seats: impl Iterator<Item = SeatNo>, sink: &mut impl Sink) {
        self.clear_side_bets(self.on_side);
        for seat in seats {
            let spot = &mut self.spots[seat.index()];
            spot.clear();
            let (player, purse) = (spot.player, &mut self.players[spot.player.index()].purse);
            if purse.release() != Chips::ZERO {
                sink.emit(Event::Balance { player, balance: purse.balance() });
            }
        }
        self.dealer.clear();
        (self.in_play, self.stage) = (Seats::default(), Stage::Betting);
        sink.emit(Event::RoundOver { round: self.round });
        self.round += 1;
        self.shoe.end_round(self.rules.penetration(), sink);
        sink.emit(Event::Betting { round: self.round });
    }
}

#[inline(always)]
fn is_natural(dealer: &Hand, rules: &Rules) -> bool {
    dealer.is_two_card_21() && rules.has_naturals()
}

#[inline(always)]
fn judge_seat(seat: SeatNo, spot: &Spot, dealer: &Hand, rules: &Rules, mut each: impl FnMut(Settlement)) {
    let (outcome, net) = judge(spot.hand(0), 0, dealer, rules);
    each(Settlement { player: spot.player, seat, hand: 0, outcome, net });
    for index in 1..spot.count() {
        let (outcome, net) = judge(spot.hand(index), index, dealer, rules);
        each(Settlement { player: spot.player, seat, hand: index as u8, outcome, net });
    }
    if spot.is_insured {
        let net = if is_natural(dealer, rules) { spot.premium().times(2, 1) } else { -spot.premium() };
        each(Settlement { player: spot.player, seat, hand: 0, outcome: Outcome::Insurance, net });
    }
}

/// How a seat's hand number `index` has ended.
#[inline(always)]
fn judge(held: &PlayerHand, index: usize, dealer: &Hand, rules: &Rules) -> (Outcome, Chips) {
    if is_natural(dealer, rules) && !(rules.player_21_wins() && held.hand.total() == 21) {
        judge_against_natural(held, index, dealer, rules)
    } else {
        judge_hand(held, dealer, rules)
    }
}

#[inline(always)]
fn judge_against_natural(held: &PlayerHand, index: usize, dealer: &Hand, rules: &Rules) -> (Outcome, Chips) {
    if held.surrendered && (held.is_doubled() || rules.surrenders_early(dealer.first().rank())) {
        return (Outcome::Surrender, -held.stake().times(1, 2));
    }
    // The opening bet lies on the first hand.
    if held.is_natural() || (rules.original_bets_only() && index > 0) {
        return (Outcome::Push, Chips::ZERO);
    }
    let lost = if rules.original_bets_only() { held.bet } else { held.stake() };
    (if held.hand.is_bust() { Outcome::Bust } else { Outcome::Lose }, -lost)
}

#[inline(always)]
fn judge_hand(held: &PlayerHand, dealer: &Hand, rules: &Rules) -> (Outcome, Chips) {
    let (hand, bet) = (&held.hand, held.bet);
    if held.surrendered {
        return (Outcome::Surrender, -held.stake().times(1, 2));
    }
    if held.is_natural()
        && let Some(winnings) = rules.blackjack_pays().on(bet)
    {
        return (Outcome::Blackjack, winnings);
    }
    // Arithmetic, since no branch on who has won could be predicted. A bust ranks lowest, and then the dealer's.
    let own = select_unpredictable(rules.wins_at_once(hand.total(), hand.size()), u8::MAX, hand.total());
    let own = select_unpredictable(hand.is_bust(), 0, own);
    let mut other = select_unpredictable(dealer.is_bust(), 1, dealer.total());
    if rules.push_22() {
        cold_path();
        other = select_unpredictable(dealer.total() == 22, own.clamp(1, 21), other);
    }
    let sign = own.cmp(&other) as i64;
    if rules.bonus_21s() {
        cold_path();
        if let Some((won, staked)) = held.bonus(rules).filter(|_| sign > 0).map(Bonus::pays) {
            return (Outcome::Win, bet.times(won.into(), staked.into()));
        }
    }
    let outcome = [Outcome::Lose, Outcome::Push, Outcome::Win][(sign + 1) as usize];
    let bets = select_unpredictable(sign > 0, held.stake.bets(), held.stake.paid());
    (if hand.is_bust() { Outcome::Bust } else { outcome }, bet.times(sign * i64::from(bets), 1))
}
