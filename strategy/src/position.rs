//! One decision against any mix of cards: the real shoe, a full one, or the typical one at some count.

use blackjack_engine::{Action, Actions, Card, HandStake, Rank, Rules, RunSuits};

use crate::odds::{Ending, HandId, Holding, Pool, Solver, Suits, Terms, VALUES, insurance, unsplit_actions};
use crate::{Chart, System, Values};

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
    stake: HandStake,
    /// For a hand of two, if their suits are known.
    cards: Option<[Card; 2]>,
    /// Those unseen, if they are not as in a full shoe.
    run_suits: Option<RunSuits>,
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
        Position {
            rules: *rules,
            hand,
            upcard,
            actions,
            splits,
            left,
            stake: HandStake::BET,
            cards: None,
            run_suits: None,
        }
    }

    pub(crate) fn with_stake(self, stake: HandStake) -> Position {
        Position { stake, ..self }
    }

    pub(crate) fn with_suits(self, cards: Option<[Card; 2]>, run_suits: Option<RunSuits>) -> Position {
        Position { cards, run_suits, ..self }
    }

    /// The same cards, dealt from the top of a full shoe.
    pub(crate) fn off_the_top(self) -> Position {
        Position { left: Pool::full(&self.rules).without(&self.seen()), run_suits: None, ..self }
    }

    /// The same cards, in the shoe that is typical of a true count that includes them.
    pub(crate) fn at_count(self, system: &System, true_count: f64) -> Position {
        Position { left: system.typical_rest(self.rules.decks(), &self.seen(), true_count), run_suits: None, ..self }
    }

    pub(crate) fn hand(&self) -> HandId {
        self.hand
    }

    pub(crate) fn rules(&self) -> &Rules {
        &self.rules
    }

    pub(crate) fn holding(&self) -> Holding {
        let (rules, mut terms) = (&self.rules, Terms::unsplit(&self.rules));
        if self.splits + 1 < rules.split_hands() {
            terms = terms.after_split(rules, self.stake == HandStake::TOKEN);
        }
        // A hand that lacks the chips to double now will lack them later.
        terms.doubles_later &= !self.hand.get().may_double(rules) || self.actions.contains(Action::Double);
        let suit = self.cards.filter(|[first, second]| first.suit() == second.suit()).map(|[first, _]| first.suit());
        Holding { hand: self.hand, terms, doubles: self.stake.doubles(), suit }
    }

    pub(crate) fn by_chart(&self, chart: &Chart) -> Action {
        chart.cell_for(&self.holding(), self.upcard).action(self.actions)
    }

    /// Those of its actions that cost no chips.
    pub(crate) fn free(&self) -> Actions {
        self.actions.and(self.hand.get().free_actions(&self.rules))
    }

    pub(crate) fn is_doubled(&self) -> bool {
        self.stake.is_doubled()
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
        !self.is_doubled()
            && self.actions.contains(Action::Surrender)
            && self.rules.surrenders_early(Rank::ALL[self.upcard])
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
            return self.with_later_actions().values().as_early_surrender();
        }
        if self.is_insurance() {
            return Values::of_insurance(insurance(&self.left));
        }
        let split_card = self.hand.get().pair().filter(|_| self.actions.contains(Action::Split));
        let solver = self.solver(split_card.and_then(|card| HandId::of([card])).unwrap_or(self.hand));
        match solver.natural(self.hand) {
            Some(value) => Values::of(self.actions, |_| value),
            None => solver.values(&self.holding(), self.actions, self.splits),
        }
    }

    /// The chance of each of [`Ending::ALL`] if the player takes no card.
    pub(crate) fn dealer(&self) -> [f64; Ending::COUNT] {
        let chances = if self.has_peeked() { Ending::chances_in_play } else { Ending::chances };
        chances(&self.rules, self.upcard, &self.left)
    }

    /// The chance that one more card busts the hand.
    pub(crate) fn bust(&self) -> f64 {
        let busting = VALUES.filter(|&value| self.hand.get().next[value].is_none());
        let chances = busting.map(|value| self.left.chance(value) * self.chance_of_play(&self.left.without_one(value)));
        self.once_asked(chances.fold(0.0, |sum, chance| sum + chance))
    }

    /// For each of stand, hit, double and surrender that is legal. A hit is followed by the best play.
    pub(crate) fn chances(&self) -> Vec<(Action, Chances)> {
        let legal = [Action::Stand, Action::Hit, Action::Double].into_iter().filter(|&a| self.actions.contains(a));
        let solver = self.solver(self.hand);
        let surrender = (Action::Surrender, Chances { win: 0.0, push: 0.0, lose: 1.0 });
        let played = legal.map(|action| (action, self.chances_of(action, &solver)));
        played.chain(self.actions.contains(Action::Surrender).then_some(surrender)).collect()
    }

    fn chances_of(&self, first: Action, solver: &Solver) -> Chances {
        let (rules, (mut win, mut push)) = (&self.rules, (0.0, 0.0));
        solver.walk(self.holding(), 1.0, |holding, chance, left| {
            let (id, legal) = (holding.hand, holding.later_actions(rules));
            let action = if id == self.hand { first } else { solver.play(&holding, legal) };
            if id.get().is_two_card_21() && rules.has_naturals() {
                let natural = left.chance_of_natural(self.upcard);
                let tied = if rules.peek() || !rules.player_21_wins() { natural } else { 0.0 };
                (win, push) = (1.0 - tied, if rules.peek() { 0.0 } else { tied });
            } else if action == Action::Stand {
                let showdown = solver.showdown(id);
                win += chance * showdown.win();
                let rest = solver.share_counted(left) - showdown.win() - showdown.lose;
                push += if rest > Values::TIE { chance * rest } else { 0.0 };
            }
            Actions::NONE.with(action)
        });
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
        let suits = Suits::known(&self.rules, self.cards, self.run_suits);
        Solver::new(&self.rules, self.upcard, self.with_hand(), start).with_suits(suits)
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
