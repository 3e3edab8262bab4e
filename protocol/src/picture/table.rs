//! How events change the view of a table.

use blackjack_engine::{Action, Outcome, Phase};

use crate::Message;
use crate::message::{HandView, SeatView, ShoeInUse, TableView, TurnView};

impl TableView {
    pub fn seat(&self, seat: u8) -> Option<&SeatView> {
        self.seats.iter().find(|view| view.seat == seat)
    }

    /// The receiver's first open turn.
    pub fn my_turn(&self) -> Option<&TurnView> {
        self.turns.iter().find(|turn| self.you.contains(&turn.seat))
    }

    fn seat_mut(&mut self, seat: u8) -> Option<&mut SeatView> {
        self.seats.iter_mut().find(|view| view.seat == seat)
    }

    fn hand_mut(&mut self, seat: u8, hand: u8) -> Option<&mut HandView> {
        if seat == 0 { Some(&mut self.dealer) } else { self.seat_mut(seat)?.hands.get_mut(usize::from(hand)) }
    }

    /// Takes over the last round's cards, which the server's own view lacks once bets are open.
    pub(super) fn keep_cards_of(&mut self, old: &TableView) {
        let is_between_deals = self.phase == Phase::Betting && old.phase == Phase::Betting;
        if is_between_deals && (&self.table, self.round) == (&old.table, old.round) {
            self.dealer.clone_from(&old.dealer);
            for view in &mut self.seats {
                if let Some(before) = old.seat(view.seat).filter(|before| before.name == view.name) {
                    view.hands.clone_from(&before.hands);
                }
            }
        }
    }

    /// `None` for an event about a seat or hand that is not there, which has nothing to change.
    pub(super) fn apply(&mut self, message: &Message) -> Option<()> {
        match *message {
            Message::Seated { seat, ref name, bot, you } => {
                self.seats.retain(|view| view.seat != seat);
                self.seats.push(SeatView {
                    seat,
                    name: name.clone(),
                    hands: Vec::new(),
                    bet: None,
                    insurance: None,
                    passed: false,
                    bot,
                    away: false,
                    left: false,
                });
                self.seats.sort_by_key(|view| view.seat);
                self.you.extend(you.then_some(seat));
                self.you.sort_unstable();
                self.you.dedup();
            }
            Message::Left { seat, .. } => {
                self.you.retain(|&mine| mine != seat);
                self.seat_mut(seat)?.left = true;
                let dealt = self.phase != Phase::Betting;
                self.seats.retain(|view| !view.left || (dealt && !view.hands.is_empty()));
            }
            Message::Renamed { ref from, ref to } => {
                let names = self.seats.iter_mut().map(|view| &mut view.name).chain(&mut self.maker);
                names.filter(|name| *name == from).for_each(|name| name.clone_from(to));
            }
            Message::Away { seat, away, .. } => self.seat_mut(seat)?.away = away,
            // Also sent on sitting down, when bets are already in the picture.
            Message::Betting { round, .. } if round != self.round => {
                (self.phase, self.round) = (Phase::Betting, round);
                self.seats.retain(|view| !view.left);
                for view in &mut self.seats {
                    (view.bet, view.insurance, view.passed) = (None, None, false);
                }
            }
            Message::BetClock { seconds } => self.bet_clock = seconds,
            Message::Bet { seat, amount } => {
                let view = self.seat_mut(seat)?;
                view.bet = Some(amount);
                let name = view.name.clone();
                self.seats.iter_mut().filter(|view| view.name == name).for_each(|view| view.passed = false);
            }
            Message::Passed { seat } => {
                let view = self.seat_mut(seat)?;
                (view.bet, view.passed) = (None, true);
            }
            Message::Shuffle { cards, shoe, .. } => {
                self.cards_left = cards;
                self.shoe = shoe.map(|shoe| ShoeInUse { shoe, cards });
            }
            Message::Commitment { shoe } => self.next_shoe = Some(shoe),
            Message::Card { seat, hand, card, total, soft } => {
                if self.phase == Phase::Betting {
                    self.start_deal();
                }
                self.cards_left = self.cards_left.saturating_sub(1);
                let hand = self.hand_mut(seat, hand)?;
                hand.cards.push(card);
                (hand.total, hand.soft) = (total, soft);
            }
            Message::Turn(turn) => {
                self.phase = if turn.actions.contains(Action::Decline) { Phase::Insurance } else { Phase::Playing };
                self.turns.retain(|open| open.seat != turn.seat);
                self.turns.push(turn);
                self.turns.sort_by_key(|open| open.seat);
            }
            Message::Acted { seat, hand, stake, ref hands, insurance, .. } => {
                self.turns.retain(|open| open.seat != seat);
                let view = self.seat_mut(seat)?;
                view.insurance = insurance.or(view.insurance);
                if let Some(hands) = hands {
                    view.hands.clone_from(hands);
                }
                self.hand_mut(seat, hand)?.stake = stake;
            }
            Message::Reveal { card, total, soft } => {
                self.phase = Phase::Over;
                (self.dealer.total, self.dealer.soft) = (total, soft);
                *self.dealer.cards.get_mut(1)? = Some(card);
            }
            Message::Result { seat, hand, outcome, net } if outcome != Outcome::Insurance => {
                self.hand_mut(seat, hand)?.result = Some((outcome, net));
            }
            Message::RoundOver { .. } | Message::RoundVoid { .. } => {
                self.phase = Phase::Over;
                self.turns.clear();
            }
            _ => {}
        }
        Some(())
    }

    fn start_deal(&mut self) {
        (self.phase, self.bet_clock, self.dealer) = (Phase::Playing, None, HandView::default());
        for view in &mut self.seats {
            view.hands = view.bet.map(|stake| HandView { stake, ..HandView::default() }).into_iter().collect();
        }
    }
}
