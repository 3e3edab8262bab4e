//! Which actions a hand may take. Prompts and the checking of answers both come from here.

use super::Table;
use crate::{Action, Actions, Refusal, SeatNo, Shuffler, Turn};

type Verdict = Result<(), &'static str>;

#[inline]
fn require(condition: bool, otherwise: &'static str) -> Verdict {
    if condition { Ok(()) } else { Err(otherwise) }
}

impl<S: Shuffler> Table<S> {
    #[inline]
    pub(super) fn legal_actions(&self, seat: SeatNo, index: usize) -> Actions {
        [Action::Hit, Action::Stand, Action::Double, Action::Split, Action::Surrender]
            .into_iter()
            .fold(Actions::NONE, |legal, action| legal.with_if(action, self.allows(seat, index, action).is_ok()))
    }

    #[cold]
    pub(super) fn refuse(&self, turn: Turn, action: Action) -> Refusal {
        let reason = match self.allows(turn.seat, turn.hand.into(), action) {
            Err(reason) if turn.actions != Actions::INSURANCE => reason,
            _ => "insurance comes first",
        };
        Refusal::IllegalAction { action, reason, legal: turn.actions }
    }

    #[inline(always)]
    fn allows(&self, seat: SeatNo, index: usize, action: Action) -> Verdict {
        let (rules, spot) = (&self.rules, &self.spots[seat.index()]);
        let held = &spot.hands[index];
        let two_cards = held.hand.cards().len() == 2;
        let split_ace = held.from_split && held.hand.cards()[0].is_ace();
        let may_draw = require(!split_ace || rules.hit_split_aces(), "split aces get one card each");
        let affordable = require(self.balance(spot.player) >= held.stake, "you lack the chips for a second stake");
        match action {
            Action::Stand => Ok(()),
            Action::Hit => may_draw,
            Action::Double => {
                require(two_cards, "only two cards can be doubled")?;
                require(rules.double().allows(held.hand.total()), "this table does not double that hand")?;
                require(!held.from_split || rules.double_after_split(), "this table has no double after a split")?;
                may_draw.and(affordable)
            }
            Action::Split => {
                require(held.hand.is_pair(), "it takes two cards of equal value")?;
                require(spot.hands.len() < rules.split_hands().into(), "this table allows no more hands")?;
                require(!split_ace || rules.resplit_aces(), "this table splits aces only once")?;
                affordable
            }
            Action::Surrender => {
                require(rules.surrender(), "this table has no surrender")?;
                require(two_cards && !held.from_split, "it must be your first decision")
            }
            Action::Insure | Action::Decline => Err("no insurance is on offer"),
        }
    }
}
