//! A whole round in one call, for players who answer at once.

use std::slice;

use super::legal::Standing;
use super::offers::first_offer;
use super::play::{is_live, peek_ends_round};
use super::settle::judge;
use super::{Phase, Stage, Table};
use crate::seat::Seats;
use crate::{
    Action, Actions, Card, Chips, Event, Hand, PlayerHand, PlayerId, Refusal, SeatNo, Settlement, Shuffler, Sink, Turn,
    View,
};

/// All the players at a table, who see every event and answer every turn.
pub trait Players: Sink {
    /// One of `view.actions`.
    fn act(&mut self, seat: SeatNo, view: &View) -> Action;
}

/// A lone seat's round for as long as it is a plain one, with a single hand and no insurance. It is kept off the
/// table, where the compiler can see that nothing else touches it.
#[derive(Clone)]
struct Plain {
    seat: SeatNo,
    bet: Chips,
    held: PlayerHand,
    dealer: Hand,
}

impl<S: Shuffler> Table<S> {
    /// Deals to the bets that are down, plays every turn, and settles. An answer that is refused leaves its turn open.
    #[inline(never)]
    pub fn play_round(&mut self, players: &mut impl Players) -> Result<(), Refusal> {
        self.deal(players)?;
        self.play_on(players)
    }

    /// The same as [`Table::bet`] on one seat and then [`Table::play_round`], but much faster if no other bet is down.
    #[inline(always)]
    pub fn bet_and_play(&mut self, seat: SeatNo, chips: u32, players: &mut impl Players) -> Result<(), Refusal> {
        let player = self.player_in(seat).ok_or(Refusal::NotSeated)?;
        let is_alone = (self.phase() == Phase::Betting) & self.in_play.is_empty() & self.on_side.is_empty();
        // With a second stake in hand, no choice in a plain round turns on the purse.
        if let Ok(bet) = self.stake_for(chips)
            && is_alone & (self.balance(player) >= bet + bet)
            && let Some(cards) = self.shoe.draw_four()
        {
            return self.play_plain(player, seat, bet, cards, players);
        }
        self.bet_and_play_by_turns(player, seat, chips, players)
    }

    #[inline(never)]
    fn bet_and_play_by_turns(
        &mut self,
        player: PlayerId,
        seat: SeatNo,
        chips: u32,
        players: &mut impl Players,
    ) -> Result<(), Refusal> {
        self.bet(player, Some(seat), chips, players)?;
        self.play_round(players)
    }

    #[inline(always)]
    fn play_plain(
        &mut self,
        player: PlayerId,
        seat: SeatNo,
        bet: Chips,
        [first, upcard, second, hole]: [Card; 4],
        players: &mut impl Players,
    ) -> Result<(), Refusal> {
        players.emit(Event::Bet { seat, amount: bet });
        self.hold(player, bet, players);
        let held = PlayerHand { stake: bet, ..PlayerHand::default() };
        let mut round = Plain { seat, bet, held, dealer: Hand::default() };
        round.take(first, players);
        round.give_dealer(upcard, players);
        round.take(second, players);
        players.emit(Event::FaceDown { hand: &round.dealer });

        match first_offer(&self.rules, upcard) {
            None => {}
            Some(actions @ Actions::INSURANCE) => match self.ask_plain(&round, upcard, actions, players) {
                (_, Action::Decline) => round.announce(Action::Decline, players),
                asked => return self.hand_over(round.clone(), hole, asked, players),
            },
            Some(actions) => {
                self.lay_out(round.clone());
                self.offer(actions, hole, players);
                return self.play_on(players);
            }
        }
        // The first turn stands apart from the loop, so that it is compiled for a hand of two cards.
        if !peek_ends_round(&self.rules, upcard, hole)
            && let Some(actions) = self.choices(&round, upcard)
        {
            let (mut turn, mut action) = self.ask_plain(&round, upcard, actions, players);
            let is_done = loop {
                if action != Action::Hit || !turn.actions.contains(action) {
                    break false;
                }
                self.carry_out(player, &mut round, Action::Hit, players);
                let Some(actions) = self.choices(&round, upcard) else { break true };
                (turn, action) = self.ask_plain(&round, upcard, actions, players);
            };
            match action {
                _ if is_done => {}
                Action::Stand => self.carry_out(player, &mut round, Action::Stand, players),
                _ if action != Action::Split && turn.actions.contains(action) => {
                    self.carry_out(player, &mut round, action, players)
                }
                _ => return self.hand_over(round.clone(), hole, (turn, action), players),
            }
        }

        round.dealer.push(hole);
        players.emit(Event::Reveal { card: hole, hand: &round.dealer });
        if is_live(&round.held, &self.rules) {
            while self.rules.dealer_hits(round.dealer.total(), round.dealer.is_soft()) {
                round.give_dealer(self.shoe.draw(players), players);
            }
        }
        let (outcome, net) = judge(&round.held, 0, bet, &round.dealer, &self.rules);
        self.players[player.index()].purse.settle(net);
        players.emit(Event::Result(Settlement { player, seat, hand: 0, outcome, net }));
        self.release(player, players);
        self.open_next_round(Event::RoundOver { round: self.round }, players);
        Ok(())
    }

    #[inline(always)]
    fn choices(&self, round: &Plain, upcard: Card) -> Option<Actions> {
        Standing::new(&self.rules, &round.held, 1, upcard, true).choices()
    }

    #[inline(always)]
    fn carry_out(&mut self, player: PlayerId, round: &mut Plain, action: Action, sink: &mut impl Sink) {
        let effect = round.held.take(action);
        round.announce(action, sink);
        self.hold(player, effect.raises_by, sink);
        if effect.draws {
            round.take(self.shoe.draw(sink), sink);
        }
    }

    #[inline(always)]
    fn ask_plain(
        &mut self,
        round: &Plain,
        upcard: Card,
        actions: Actions,
        players: &mut impl Players,
    ) -> (Turn, Action) {
        self.turns_asked += 1;
        let turn = Turn { number: self.turns_asked, seat: round.seat, hand: 0, actions };
        players.emit(Event::Turn(turn));
        let view = View { rules: &self.rules, hand: &round.held.hand, upcard, actions, hands: 1, bet: round.bet };
        (turn, players.act(round.seat, &view))
    }

    /// Goes on turn by turn, from an answer that a plain round has no room for.
    #[cold]
    fn hand_over(
        &mut self,
        round: Plain,
        hole: Card,
        (turn, answer): (Turn, Action),
        players: &mut impl Players,
    ) -> Result<(), Refusal> {
        self.lay_out(round);
        self.stage = if turn.actions == Actions::INSURANCE {
            (self.undecided, self.spots[turn.seat.index()].asked) = (self.in_play, turn.number);
            Stage::Offering { hole, actions: turn.actions }
        } else {
            Stage::Playing { hole, turn }
        };
        self.act(turn.seat, answer, players)?;
        self.play_on(players)
    }

    fn lay_out(&mut self, Plain { seat, bet, held, dealer }: Plain) {
        let spot = &mut self.spots[seat.index()];
        spot.bet = bet;
        spot.hands.push(held);
        (self.in_play, self.dealer) = (Seats::only(seat), dealer);
    }

    #[inline(never)]
    fn play_on(&mut self, players: &mut impl Players) -> Result<(), Refusal> {
        while let Some(turn) = self.turn() {
            let action = players.act(turn.seat, &self.view(turn).ok_or(Refusal::NotYourTurn)?);
            self.act(turn.seat, action, players)?;
        }
        self.settle(players)
    }
}

impl Plain {
    #[inline(always)]
    fn take(&mut self, card: Card, sink: &mut impl Sink) {
        self.held.hand.push(card);
        sink.emit(Event::Card { seat: self.seat, index: 0, card, hand: &self.held.hand });
    }

    #[inline(always)]
    fn give_dealer(&mut self, card: Card, sink: &mut impl Sink) {
        self.dealer.push(card);
        sink.emit(Event::DealerCard { card, hand: &self.dealer });
    }

    #[inline(always)]
    fn announce(&self, action: Action, sink: &mut impl Sink) {
        sink.emit(Event::Acted { seat: self.seat, index: 0, action, hands: slice::from_ref(&self.held) });
    }
}
