//! How events change the view of a table.

use blackjack_engine::{Chips, Outcome, Phase};

use crate::Message;
use crate::message::{HandView, SeatView, ShoeInUse, SideOffer, SideStake, TableView, TurnKind, TurnView};

impl TableView {
    pub fn seat(&self, seat: u8) -> Option<&SeatView> {
        self.seats.iter().find(|view| view.seat == seat)
    }

    /// The receiver's first open turn.
    pub fn my_turn(&self) -> Option<&TurnView> {
        self.turns.iter().find(|turn| self.you.contains(&turn.seat))
    }

    pub fn is_sitting_out(&self, seat: u8) -> bool {
        self.seat(seat).is_some_and(|view| view.sitting_out)
    }

    /// What a seat's owner has that is not on the felt, which for the receiver is their balance.
    pub fn chips_in_hand(&self, owner: &SeatView) -> Chips {
        if let Some(balance) = self.balance.filter(|_| self.you.contains(&owner.seat)) {
            return balance;
        }
        let staked = self.seats.iter().filter(|view| view.name == owner.name).map(|view| {
            // While bets are open, the hands in view are the last round's.
            let main = match self.phase {
                Phase::Betting => view.bet.unwrap_or_default(),
                _ => view.hands.iter().map(|hand| hand.stake).sum(),
            };
            main + view.insurance.unwrap_or_default() + self.side_stakes(view.seat).map(|stake| stake.amount).sum()
        });
        owner.chips - staked.sum()
    }

    /// Most tables have none.
    pub fn side_offers(&self) -> &[SideOffer] {
        self.side_bets.as_ref().map_or(&[], |bets| &bets.offers)
    }

    pub fn side_stakes(&self, seat: u8) -> impl Iterator<Item = &SideStake> {
        self.side_bets.iter().flat_map(|bets| &bets.placed).filter(move |stake| stake.seat == seat)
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
                    view.side_results.clone_from(&before.side_results);
                }
            }
        }
    }

    /// `None` for an event about a seat or hand that is not there, which has nothing to change.
    pub(super) fn apply(&mut self, message: &Message) -> Option<()> {
        match *message {
            Message::Seated { seat, ref name, chips, bot, admin, you } => {
                self.seats.retain(|view| view.seat != seat);
                self.seats.push(SeatView {
                    seat,
                    name: name.clone(),
                    chips,
                    hands: Vec::new(),
                    bet: None,
                    insurance: None,
                    passed: false,
                    bot,
                    admin,
                    away: false,
                    left: false,
                    sitting_out: false,
                    side_results: Vec::new(),
                });
                self.seats.sort_by_key(|view| view.seat);
                self.you.extend(you.then_some(seat));
                self.you.sort_unstable();
                self.you.dedup();
            }
            Message::Left { seat, .. } => {
                self.you.retain(|&mine| mine != seat);
                let view = self.seat_mut(seat)?;
                (view.left, view.sitting_out) = (true, false);
                let dealt = self.phase != Phase::Betting;
                self.seats.retain(|view| !view.left || (dealt && !view.hands.is_empty()));
            }
            Message::Renamed { ref from, ref to } => {
                let names = self.seats.iter_mut().map(|view| &mut view.name).chain(&mut self.maker);
                names.filter(|name| *name == from).for_each(|name| name.clone_from(to));
            }
            Message::Away { seat, away, .. } => self.seat_mut(seat)?.away = away,
            Message::SittingOut { ref name, out, .. } => {
                self.seats
                    .iter_mut()
                    .filter(|view| view.name == *name && !view.left)
                    .for_each(|view| view.sitting_out = out);
            }
            Message::Stacks { ref seats } => {
                for stack in seats {
                    self.seat_mut(stack.seat).into_iter().for_each(|view| view.chips = stack.chips);
                }
            }
            Message::ShortOfChips(ref short) => self.short_of_chips = Some(short.clone()),
            Message::SideBets(ref bets) => self.side_bets = Some(bets.clone()),
            Message::SideBet(ref stake) => {
                let placed = &mut self.side_bets.as_mut()?.placed;
                placed.retain(|old| (old.seat, &old.name) != (stake.seat, &stake.name));
                placed.extend((stake.amount != Chips::ZERO).then(|| stake.clone()));
            }
            Message::SideResult(ref result) => self.seat_mut(result.seat)?.side_results.push(result.clone()),
            Message::BetTurn(turn) => self.bet_turn = Some(turn),
            // Also sent on sitting down, when bets are already in the picture.
            Message::Betting { round, min_bet, .. } => {
                self.settings.min_bet = min_bet;
                if round == self.round {
                    return Some(());
                }
                (self.phase, self.round) = (Phase::Betting, round);
                self.seats.retain(|view| !view.left);
                for view in &mut self.seats {
                    (view.bet, view.insurance, view.passed) = (None, None, false);
                }
            }
            Message::BetClock { seconds } => self.bet_clock = seconds,
            Message::Bet { seat, amount } => {
                self.bet_turn.take_if(|turn| turn.seat == seat);
                let view = self.seat_mut(seat)?;
                view.bet = Some(amount);
                let name = view.name.clone();
                self.seats.iter_mut().filter(|view| view.name == name).for_each(|view| view.passed = false);
            }
            Message::Maker { ref name } => self.maker = Some(name.clone()),
            Message::Cleared { seat } => self.seat_mut(seat)?.bet = None,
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
            Message::Turn(ref turn) => {
                self.phase = if turn.kind == TurnKind::Play { Phase::Playing } else { Phase::Insurance };
                self.turns.retain(|open| open.seat != turn.seat);
                self.turns.push(turn.clone());
                self.turns.sort_by_key(|open| open.seat);
            }
            Message::Acted { seat, hand, stake, tokens, ref hands, insurance, .. } => {
                self.turns.retain(|open| open.seat != seat);
                let view = self.seat_mut(seat)?;
                view.insurance = insurance.or(view.insurance);
                if let Some(hands) = hands {
                    view.hands.clone_from(hands);
                }
                let hand = self.hand_mut(seat, hand)?;
                (hand.stake, hand.tokens) = (stake, tokens);
            }
            Message::Reveal { card, total, soft } => {
                self.phase = Phase::Over;
                (self.dealer.total, self.dealer.soft) = (total, soft);
                *self.dealer.cards.get_mut(1)? = Some(card);
            }
            Message::Result { seat, hand, outcome, net, .. } if outcome != Outcome::Insurance => {
                self.hand_mut(seat, hand)?.result = Some((outcome, net));
            }
            Message::RoundOver { .. } | Message::RoundVoid { .. } => {
                (self.phase, self.bet_turn) = (Phase::Over, None);
                self.turns.clear();
                self.side_bets.iter_mut().for_each(|bets| bets.placed.clear());
            }
            _ => {}
        }
        Some(())
    }

    fn start_deal(&mut self) {
        (self.phase, self.bet_clock, self.dealer) = (Phase::Playing, None, HandView::default());
        (self.bet_turn, self.short_of_chips) = (None, None);
        for view in &mut self.seats {
            view.side_results.clear();
            view.hands = view.bet.map(|stake| HandView { stake, ..HandView::default() }).into_iter().collect();
        }
    }
}
