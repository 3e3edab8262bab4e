//! One decision against any mix of cards: the real shoe, a full one, or the typical one at some count.

use blackjack_engine::{Action, Actions, Rank, Rules, Unseen};

use crate::odds::{Ending, HandId, Pool, Solver, VALUES};
use crate::situation::{insurance, unsplit_actions};
use crate::{System, Values};

/// How often a choice wins, pushes and loses. They add up to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Chances {
    pub win: f64,
    pub push: f64,
    pub lose: f64,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Position {
    rules: Rules,
    hand: HandId,
    upcard: usize,
    actions: Actions,
    /// How many more hands the seat may split into.
    splits: u8,
    /// Without the hand and the upcard, but with the face-down card.
    left: Pool,
}

impl Position {
    pub(crate) fn new(
        rules: &Rules,
        hand: HandId,
        upcard: usize,
        actions: Actions,
        splits: u8,
        left: Pool,
    ) -> Position {
        Position { rules: *rules, hand, upcard, actions, splits, left }
    }

    /// The same cards, dealt from the top of a full shoe.
    pub(crate) fn off_the_top(self) -> Position {
        Position { left: Pool::new(Unseen::full(self.rules.decks()).counts()).without(&self.seen()), ..self }
    }

    /// The same cards, in the shoe that is typical of a true count that includes them.
    pub(crate) fn at_count(self, system: &System, true_count: f64) -> Position {
        Position { left: system.typical_rest(self.rules.decks(), &self.seen(), true_count), ..self }
    }

    pub(crate) fn hand(&self) -> HandId {
        self.hand
    }

    pub(crate) fn upcard(&self) -> usize {
        self.upcard
    }

    pub(crate) fn actions(&self) -> Actions {
        self.actions
    }

    pub(crate) fn is_insurance(&self) -> bool {
        self.actions == Actions::INSURANCE
    }

    /// Whether the dealer has peeked and found no natural.
    pub(crate) fn has_peeked(&self) -> bool {
        self.rules.peek() && !self.is_insurance() && !self.may_surrender_early()
    }

    pub(crate) fn may_surrender_early(&self) -> bool {
        self.actions.contains(Action::Surrender) && self.rules.surrenders_early(Rank::ALL[self.upcard])
    }

    /// For the offer of early surrender, the same hand with all that declining would let it do.
    pub(crate) fn with_later_actions(self) -> Position {
        match self.actions {
            Actions::EARLY_SURRENDER => Position { actions: unsplit_actions(&self.rules, self.hand), ..self },
            _ => self,
        }
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.hand.get().is_finished(&self.rules)
    }

    pub(crate) fn values(&self) -> Values {
        if self.actions == Actions::EARLY_SURRENDER {
            let later = self.with_later_actions().values();
            let is_kind = |action, other| (action == Action::Surrender) == (other == Action::Surrender);
            let of_kind = |action| later.iter().filter(move |&(other, _)| is_kind(action, other));
            return Values::of(self.actions, |action| of_kind(action).map(|(_, value)| value).fold(f64::MIN, f64::max));
        }
        if self.is_insurance() {
            let insurance = insurance(&self.left);
            return Values::of(self.actions, |action| if action == Action::Insure { insurance } else { 0.0 });
        }
        let split_card = self.hand.get().pair().filter(|_| self.actions.contains(Action::Split));
        let solver = self.solver(split_card.and_then(|card| HandId::of([card])).unwrap_or(self.hand));
        match solver.natural(self.hand) {
            Some(value) => Values::of(self.actions, |_| value),
            None => solver.values(self.hand, self.actions, self.splits),
        }
    }

    /// The chance of each of [`Ending::ALL`] if the player takes no card.
    pub(crate) fn dealer(&self) -> [f64; 7] {
        let chances = if self.has_peeked() { Ending::chances_in_play } else { Ending::chances };
        chances(&self.rules, self.upcard, &self.left)
    }

    /// The chance that one more card busts the hand.
    pub(crate) fn bust(&self) -> f64 {
        let busting = VALUES.filter(|&value| self.hand.get().next[value].is_none());
        let chances = busting.map(|value| self.left.chance(value) * self.chance_of_play(&self.left.without_one(value)));
        self.once_asked(chances.fold(0.0, |sum, chance| sum + chance))
    }

    /// For each of stand, hit and double that is legal. A hit is followed by the best play.
    pub(crate) fn chances(&self) -> Vec<(Action, Chances)> {
        let legal = [Action::Stand, Action::Hit, Action::Double].into_iter().filter(|&a| self.actions.contains(a));
        let solver = self.solver(self.hand);
        legal.map(|action| (action, self.chances_of(action, &solver))).collect()
    }

    fn chances_of(&self, first: Action, solver: &Solver) -> Chances {
        // The chance of holding each hand with a choice still to make, and after a double.
        let (pool, mut reached) = (self.with_hand(), vec![0.0; HandId::all().len()]);
        let mut doubled = reached.clone();
        reached[self.hand.index()] = 1.0;
        let (mut win, mut push) = (0.0, 0.0);
        for &id in solver.hands() {
            let (hand, playing, mut chance) = (id.get(), reached[id.index()], doubled[id.index()]);
            let left = pool.without(&hand.cards);
            let action = match first {
                _ if id == self.hand => first,
                _ if playing == 0.0 || hand.is_finished(&self.rules) => Action::Stand,
                _ => solver.values(id, solver.after_a_hit(id), 0).best(),
            };
            if action == Action::Stand {
                chance += playing;
            } else {
                let then = if action == Action::Double { &mut doubled } else { &mut reached };
                for (value, next) in hand.next.iter().enumerate() {
                    next.inspect(|next| then[next.index()] += playing * left.chance(value));
                }
            }
            if chance == 0.0 {
                continue;
            }
            let natural = hand.is_two_card_21() && self.rules.has_naturals();
            for (ending, also) in Ending::ALL.into_iter().zip(Ending::chances(&self.rules, self.upcard, &left)) {
                match ending {
                    Ending::Natural if natural && !self.rules.peek() => push += chance * also,
                    Ending::Natural => {}
                    _ if hand.is_charlie(&self.rules) => win += chance * also,
                    Ending::Total(total) if total == hand.total && !natural => push += chance * also,
                    Ending::Total(total) if total > hand.total => {}
                    _ => win += chance * also,
                }
            }
        }
        let (win, push) = (self.once_asked(win), self.once_asked(push));
        Chances { win, push, lose: (1.0 - win - push).max(0.0) }
    }

    /// The chance that no peek has ended the round, if the face-down card is among those `left`.
    fn chance_of_play(&self, left: &Pool) -> f64 {
        if self.has_peeked() { 1.0 - left.chance_of_natural(self.upcard) } else { 1.0 }
    }

    /// Conditions a chance that leaves out the rounds that a peek ends.
    fn once_asked(&self, chance: f64) -> f64 {
        let played = self.chance_of_play(&self.left);
        if played > 0.0 { (chance / played).min(1.0) } else { 0.0 }
    }

    fn solver(&self, start: HandId) -> Solver<'_> {
        let (rules, solver) = (&self.rules, Solver::new(&self.rules, self.upcard, self.with_hand(), start));
        let is_split = self.splits + 1 < rules.split_hands();
        let is_refused = self.hand.get().may_double(rules) && !self.actions.contains(Action::Double);
        match rules.double_after_hit() && (is_refused || (is_split && !rules.double_after_split())) {
            true => solver.without_later_doubles(start),
            false => solver,
        }
    }

    fn with_hand(&self) -> Pool {
        Pool::new(std::array::from_fn(|value| self.left.count(value) + f64::from(self.hand.get().cards[value])))
    }

    fn seen(&self) -> [u8; 10] {
        let mut seen = self.hand.get().cards;
        seen[self.upcard] += 1;
        seen
    }
}
