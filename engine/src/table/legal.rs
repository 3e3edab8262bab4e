//! Which actions a hand may take. Prompts and the checking of answers both come from here.

use std::hint::cold_path;

use super::Table;
use crate::{Action, Actions, Card, Chips, HandStake, PlayerHand, Refusal, Rules, SeatNo, Shuffler, Turn};

const LACKS_CHIPS: &str = "you lack the chips for a second stake";

/// All that a hand's choices depend on.
#[derive(Clone, Copy)]
struct HandInPlay<'a> {
    rules: &'a Rules,
    held: &'a PlayerHand,
    /// How many the seat holds.
    hands: usize,
    upcard: Card,
    /// The chips that the player has free.
    balance: Chips,
}

impl<S: Shuffler> Table<S> {
    /// A hand's legal actions, if it has a choice to make.
    #[inline(always)]
    pub(super) fn choices(&self, seat: SeatNo, index: usize) -> Option<Actions> {
        self.hand_in_play(seat, index).choices()
    }

    #[inline(always)]
    fn hand_in_play(&self, seat: SeatNo, index: usize) -> HandInPlay<'_> {
        let spot = &self.spots[seat.index()];
        let held = spot.hand(index);
        let balance = self.balance(spot.player);
        HandInPlay { rules: &self.rules, held, hands: spot.count(), upcard: self.dealer.first(), balance }
    }

    #[cold]
    pub(super) fn refuse(&self, turn: Turn, wanted: Action) -> Refusal {
        let mut reason = match turn.actions {
            Actions::INSURANCE => Some("insurance comes first"),
            Actions::EARLY_SURRENDER => Some("early surrender comes first"),
            _ => None,
        };
        self.hand_in_play(turn.seat, turn.hand.into()).conditions(|action, holds, otherwise| {
            reason = reason.or((action == wanted && !holds).then_some(otherwise));
        });
        let reason = reason.unwrap_or("no insurance is on offer");
        Refusal::IllegalAction { action: wanted, reason, legal: turn.actions }
    }
}

impl HandInPlay<'_> {
    #[inline(always)]
    fn choices(self) -> Option<Actions> {
        let PlayerHand { hand, surrendered, .. } = self.held;
        if hand.total() >= 21 || *surrendered || self.rules.is_charlie(hand.size()) {
            return None;
        }
        Some(self.legal_actions()).filter(|&actions| actions != Actions::NONE.with(Action::Stand))
    }

    #[inline(always)]
    fn legal_actions(self) -> Actions {
        let mut ruled_out = Actions::INSURANCE;
        self.conditions(|action, holds, _| ruled_out = ruled_out.with_if(action, !holds));
        ruled_out.others()
    }

    /// Lists what each action requires: whether that holds, and what to say if it does not.
    #[inline(always)]
    fn conditions(self, mut require: impl FnMut(Action, bool, &'static str)) {
        use Action::{Double, Hit, Split, Surrender};
        let HandInPlay { rules, held: PlayerHand { hand, from_split, stake, bet, .. }, hands, upcard, balance } = self;

        if stake.is_doubled() {
            cold_path();
            require(Hit, false, "a doubled hand takes no more hits");
            require(Split, false, "it takes two cards of equal value");
            require(Surrender, rules.rescue(), "this table has no rescue of a doubled hand");
            require(Double, rules.redouble(), "this table has no redoubling");
            require(Double, stake.doubles() < HandStake::MOST_DOUBLES, "a hand doubles at most three times");
            require(Double, rules.double().allows(hand.total()), "this table does not double that hand");
            require(Double, balance >= bet.times(stake.bets().into(), 1), LACKS_CHIPS);
            return;
        }
        require(Surrender, rules.surrender(), "this table has no surrender");
        if !hand.has_two_cards() {
            require(Double, rules.double_after_hit(), "only two cards can be doubled");
            require(Split, false, "it takes two cards of equal value");
            require(Surrender, false, "it must be your first decision");
            if !rules.double_after_hit() {
                return;
            }
        }
        require(Surrender, !rules.asks_surrender_first(upcard), "you declined it before the dealer peeked");
        require(Double, rules.double().allows(hand.total()), "this table does not double that hand");
        require(Split, hand.is_pair(), "it takes two cards of equal value");
        require(Split, hands < rules.split_hands().into(), "this table allows no more hands");
        if *from_split {
            cold_path();
            require(Surrender, false, "it must be your first decision");
            require(Double, rules.double_after_split(), "this table has no double after a split");
            if hand.first().is_ace() {
                require(Hit, rules.hit_split_aces(), "split aces get one card each");
                require(Double, rules.hit_split_aces(), "split aces get one card each");
                require(Split, rules.resplit_aces(), "this table splits aces only once");
            }
        }
        if balance < *bet {
            cold_path();
            let free = rules.free_actions(hand);
            require(Double, free.contains(Double), LACKS_CHIPS);
            require(Split, free.contains(Split), LACKS_CHIPS);
        }
    }
}
