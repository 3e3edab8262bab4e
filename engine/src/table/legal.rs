//! Which actions a hand may take. Prompts and the checking of answers both come from here.

use super::Table;
use crate::{Action, Actions, PlayerHand, Refusal, SeatNo, Shuffler, Turn};

impl<S: Shuffler> Table<S> {
    #[inline(always)]
    pub(super) fn legal_actions(&self, seat: SeatNo, index: usize) -> Actions {
        let mut ruled_out = Actions::INSURANCE;
        self.conditions(seat, index, |action, holds, _| ruled_out = ruled_out.with_if(action, !holds));
        ruled_out.others()
    }

    #[cold]
    pub(super) fn refuse(&self, turn: Turn, wanted: Action) -> Refusal {
        let mut reason = match turn.actions {
            Actions::INSURANCE => Some("insurance comes first"),
            Actions::EARLY_SURRENDER => Some("early surrender comes first"),
            _ => None,
        };
        self.conditions(turn.seat, turn.hand.into(), |action, holds, otherwise| {
            reason = reason.or((action == wanted && !holds).then_some(otherwise));
        });
        let reason = reason.unwrap_or("no insurance is on offer");
        Refusal::IllegalAction { action: wanted, reason, legal: turn.actions }
    }

    /// Lists what each action requires: whether that holds, and what to say if it does not.
    #[inline(always)]
    fn conditions(&self, seat: SeatNo, index: usize, mut require: impl FnMut(Action, bool, &'static str)) {
        use Action::{Double, Hit, Split, Surrender};
        let (rules, spot) = (&self.rules, &self.spots[seat.index()]);
        let PlayerHand { hand, stake, from_split, .. } = &spot.hands[index];

        require(Surrender, rules.surrender(), "this table has no surrender");
        if !hand.has_two_cards() {
            require(Double, rules.double_after_hit(), "only two cards can be doubled");
            require(Split, false, "it takes two cards of equal value");
            require(Surrender, false, "it must be your first decision");
            if !rules.double_after_hit() {
                return;
            }
        }
        require(
            Surrender,
            !rules.asks_surrender_first(self.dealer.first()),
            "you declined it before the dealer peeked",
        );
        require(Double, rules.double().allows(hand.total()), "this table does not double that hand");
        require(Split, hand.is_pair(), "it takes two cards of equal value");
        require(Split, spot.hands.len() < rules.split_hands().into(), "this table allows no more hands");
        if *from_split {
            require(Surrender, false, "it must be your first decision");
            require(Double, rules.double_after_split(), "this table has no double after a split");
            if hand.first().is_ace() {
                require(Hit, rules.hit_split_aces(), "split aces get one card each");
                require(Double, rules.hit_split_aces(), "split aces get one card each");
                require(Split, rules.resplit_aces(), "this table splits aces only once");
            }
        }
        if self.balance(spot.player) < *stake {
            require(Double, false, "you lack the chips for a second stake");
            require(Split, false, "you lack the chips for a second stake");
        }
    }
}
