//! What any way of playing returns off the top of a full shoe, and where it loses.
//!
//! A policy's value is that of best play, less each decision's chance times what it gives up beside the best action.
//! So the solver's values are all that it takes. A split is a weighted sum of single hands, as in `split.rs`, but
//! here the policy says how they are played and whether they split again.

use blackjack_engine::{Action, Actions, Rank, Rules, Unseen, View};
use foldhash::HashMap;

use super::split::{Condition, add_condition};
use super::{ACE, HandId, Holding, Pool, Solver, Terms, VALUES, insurance, value_of};
use crate::{Observation, Values};

/// Figures are in opening bets for each round.
#[derive(Clone, Debug, PartialEq)]
pub struct Evaluation {
    pub expected: f64,
    /// What best play returns, which also reads each card's value and suit.
    pub best: f64,
    /// The costliest first.
    pub leaks: Vec<Leak>,
}

/// An observation to which another answer would do better, if best play followed both.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Leak {
    pub observation: Observation,
    pub taken: Action,
    pub better: Action,
    /// How many times it comes up in a round.
    pub frequency: f64,
    pub cost: f64,
}

impl Evaluation {
    /// Asks the policy once about each observation that it can come to. Its answers must be legal.
    pub fn of(rules: &Rules, policy: impl FnMut(&Observation) -> Action) -> Evaluation {
        let (shoe, mut examiner) =
            (Pool::full(rules), Examiner { policy, answers: Vec::new(), places: HashMap::default() });
        let (mut best, mut loss) = (0.0, 0.0);
        for upcard in VALUES {
            let solver = Solver::new(rules, upcard, shoe.without_one(upcard), HandId::EMPTY);
            let round = Round { solver: &solver, unsplit: &solver, upcard, from_split: false };
            for &hand in solver.hands().iter().filter(|hand| hand.get().size == 2) {
                let dealt = shoe.chance(upcard) * solver.pool.chance_of_two(&hand.get().cards);
                for (holding, share) in solver.by_suit(Holding::new(hand, Terms::unsplit(rules))) {
                    let values = solver.values(&holding, holding.actions(rules), holding.splits(rules));
                    best += dealt * share * solver.as_dealt(hand, values.highest());
                    loss += examiner.loss_as_dealt(round, holding, &values, dealt * share);
                }
            }
        }
        let mut leaks: Vec<_> = examiner.answers.iter().filter_map(Answer::leak).collect();
        leaks.sort_by(|a, b| b.cost.total_cmp(&a.cost));
        Evaluation { expected: best - loss, best, leaks }
    }

    /// What best play makes of a hand that is being offered insurance, apart from that bet.
    pub fn before_insurance(view: &View, unseen: &Unseen) -> f64 {
        let (rules, upcard) = (view.rules, value_of(view.upcard));
        let Some(hand) = HandId::of(view.hand.cards().iter().map(|&card| value_of(card))) else { return -1.0 };
        let (left, cards) = (Pool::new(unseen.counts()), hand.get().cards);
        let pool = Pool::new(std::array::from_fn(|value| left.count(value) + f64::from(cards[value])));
        let suits = super::Suits::known(rules, Some(view.hand.first_two()), unseen.run_suits());
        let start = hand.get().pair().and_then(|card| HandId::of([card])).unwrap_or(hand);
        let solver = Solver::new(rules, upcard, pool, start).with_suits(suits);
        if solver.natural(hand).is_some() {
            return solver.as_dealt(hand, 0.0) - insurance(&left).max(0.0);
        }
        let [first, second] = view.hand.first_two().map(|card| card.suit());
        let holding = Holding { suit: (first == second).then_some(first), ..Holding::new(hand, Terms::unsplit(rules)) };
        let round = Round { solver: &solver, unsplit: &solver, upcard, from_split: false };
        let (values, asked) = round.values(&holding, round.first_actions(&holding));
        asked * values.highest() - (1.0 - asked)
    }
}

/// Where a hand is played.
#[derive(Clone, Copy)]
struct Round<'a> {
    /// For a split hand, its pool lacks the pair cards that are known to be in other hands.
    solver: &'a Solver<'a>,
    unsplit: &'a Solver<'a>,
    upcard: usize,
    from_split: bool,
}

impl Round<'_> {
    fn observation(self, holding: &Holding, legal: Actions) -> Observation {
        Observation::of_holding(holding, self.upcard as u8 + 1, self.from_split, legal)
    }

    /// A turn's values, and the chance that no peek has ended the round before it.
    fn values(self, holding: &Holding, legal: Actions) -> (Values, f64) {
        let solver = if legal.contains(Action::Split) { self.unsplit } else { self.solver };
        let splits = solver.rules.split_hands().saturating_sub(1 + u8::from(self.from_split));
        let left = self.solver.pool.without(&holding.hand.get().cards);
        let asked = if solver.rules.peek() { solver.share_counted(&left) } else { 1.0 };
        (solver.values(holding, legal, splits), asked)
    }

    fn asks_surrender_first(self) -> bool {
        self.solver.rules.peek() && self.solver.rules.surrenders_early(Rank::ALL[self.upcard])
    }

    /// What a hand that was dealt may do after the offers.
    fn first_actions(self, holding: &Holding) -> Actions {
        let legal = holding.actions(self.solver.rules).iter();
        legal.filter(|&action| action != Action::Surrender || !self.asks_surrender_first()).collect()
    }

    /// What two cards of a split of `card` may do.
    fn split_actions(self, card: usize, holding: &Holding, may_split: bool) -> Actions {
        let (hand, rules) = (holding.hand.get(), self.solver.rules);
        let draws = !hand.is_finished(rules) && (card != ACE || rules.hit_split_aces());
        Actions::NONE
            .with(Action::Stand)
            .with_if(Action::Hit, draws)
            .with_if(Action::Double, draws && rules.double_after_split() && hand.may_double(rules))
            .with_if(Action::Split, may_split && hand.pair().is_some())
    }
}

/// What a policy does with an observation, summed over the hands that look like it.
struct Answer {
    observation: Observation,
    taken: Action,
    frequency: f64,
    /// By action, each hand's value times its chance.
    worth: [f64; Action::ALL.len()],
}

impl Answer {
    fn leak(&self) -> Option<Leak> {
        let Answer { observation, taken, frequency, worth } = *self;
        let values = Values::of(observation.actions, |action| worth[action as usize] / frequency);
        let better = values.best();
        let cost = frequency * values.cost(better, taken)?;
        (cost > 0.0).then_some(Leak { observation, taken, better, frequency, cost })
    }
}

struct Examiner<P> {
    policy: P,
    /// In the order asked, so that every run gives the same list.
    answers: Vec<Answer>,
    places: HashMap<Observation, usize>,
}

/// A split's hands, by whether they have a token and whether a pair could be split again.
type Weights = [[Condition; 2]; 2];

impl<P: FnMut(&Observation) -> Action> Examiner<P> {
    fn answer(&mut self, observation: Observation) -> &mut Answer {
        let place = *self.places.entry(observation).or_insert_with(|| {
            let taken = (self.policy)(&observation);
            self.answers.push(Answer { observation, taken, frequency: 0.0, worth: Default::default() });
            self.answers.len() - 1
        });
        &mut self.answers[place]
    }

    /// The policy's action in a turn that comes with this `chance`, and what that loses.
    fn decide(&mut self, observation: Observation, values: &Values, chance: f64) -> (Action, f64) {
        let answer = self.answer(observation);
        answer.frequency += chance;
        values.iter().for_each(|(action, value)| answer.worth[action as usize] += chance * value);
        let value = values.get(answer.taken).expect("a policy's answers are legal");
        (answer.taken, chance * (values.highest() - value))
    }

    fn play(&mut self, round: Round, holding: &Holding, legal: Actions, chance: f64) -> (Action, f64) {
        if legal == Actions::NONE.with(Action::Stand) {
            return (Action::Stand, 0.0);
        }
        let (values, asked) = round.values(holding, legal);
        self.decide(round.observation(holding, legal), &values, chance * asked)
    }

    /// What is lost with two cards, whose first actions have these `values` from before any early surrender.
    fn loss_as_dealt(&mut self, round: Round, holding: Holding, values: &Values, chance: f64) -> f64 {
        let (solver, mut loss) = (round.solver, 0.0);
        if round.asks_surrender_first() && values.get(Action::Surrender).is_some() {
            let values = values.as_early_surrender();
            match self.decide(round.observation(&holding, Actions::EARLY_SURRENDER), &values, chance) {
                (Action::Surrender, lost) => return lost,
                (_, lost) => loss += lost,
            }
        }
        if round.upcard == ACE && solver.rules.insurance() {
            let values = Values::of_insurance(insurance(&solver.pool.without(&holding.hand.get().cards)));
            loss += self.decide(round.observation(&holding, Actions::INSURANCE), &values, chance).1;
        }
        let (first, lost) = self.play(round, &holding, round.first_actions(&holding), chance);
        let later = match holding.hand.get().pair().filter(|_| first == Action::Split) {
            Some(card) => {
                let best = solver.split(card, holding.splits(solver.rules), holding.terms);
                chance * best - self.split(round, card, chance)
            }
            None => self.loss_after(round, holding, first, chance),
        };
        loss + lost + later
    }

    /// What is lost in the turns that follow the `first` action of two cards.
    fn loss_after(&mut self, round: Round, start: Holding, first: Action, chance: f64) -> f64 {
        let mut loss = 0.0;
        if matches!(first, Action::Hit | Action::Double) {
            round.solver.walk(start, chance, |holding, chance, _| {
                if holding.hand == start.hand {
                    return Actions::NONE.with(first);
                }
                let (action, lost) = self.play(round, &holding, holding.later_actions(round.solver.rules), chance);
                loss += lost;
                Actions::NONE.with(action)
            });
        }
        loss
    }

    /// The value of the policy's split of two of `card`, times its `chance`.
    fn split(&mut self, dealt: Round, card: usize, mut chance: f64) -> f64 {
        let (rules, round) = (dealt.solver.rules, Round { from_split: true, ..dealt });
        let terms = |is_token| Terms::unsplit(rules).after_split(rules, is_token);
        let [Some(start), Some(pair)] = [1, 2].map(|count| HandId::of(vec![card; count])) else { return 0.0 };
        let is_free = pair.get().is_free(Action::Split, rules);

        let mut splits_again = |is_token| {
            let holding = Holding::new(pair, terms(is_token));
            self.answer(round.observation(&holding, round.split_actions(card, &holding, true))).taken == Action::Split
        };
        let resplits = if card == ACE && !rules.resplit_aces() { 0 } else { rules.split_hands() - 2 };
        let mut weights = Weights::default();
        add_hands(&mut weights, &[false, is_free], [0, 0], resplits, is_free, &mut splits_again);

        let (mut pool, mut sum) = (dealt.solver.pool.without_one(card), 0.0);
        let weight =
            |term: usize, is_token: bool, may_split: bool| weights[usize::from(is_token)][usize::from(may_split)][term];
        for term in 0..Condition::default().len() {
            let kinds = [[false, false], [false, true], [true, false], [true, true]];
            let kinds = kinds
                .map(|[is_token, may_split]| (terms(is_token), may_split, chance * weight(term, is_token, may_split)));
            if kinds.iter().any(|&(.., weight)| weight != 0.0) {
                let solver = Solver::new(rules, round.upcard, pool, start);
                for (terms, may_split, weight) in kinds.into_iter().filter(|&(.., weight)| weight != 0.0) {
                    sum += self.split_hand(Round { solver: &solver, ..round }, card, terms, may_split, weight);
                }
            }
            pool = pool.without_one(card);
            chance *= pool.chance(card);
        }
        sum
    }

    /// The value of one hand that starts with `card`, times its `weight`. One that splits again counts as nothing.
    fn split_hand(&mut self, round: Round, card: usize, terms: Terms, may_split: bool, weight: f64) -> f64 {
        let (solver, mut sum) = (round.solver, 0.0);
        let left = solver.pool.without_one(card);
        for second in VALUES.filter(|&second| left.count(second) > 0.0) {
            let Some(hand) = HandId::of([card, second]) else { continue };
            for (holding, share) in solver.by_suit(Holding::new(hand, terms)) {
                let chance = weight * left.chance(second) * share;
                let (first, _) = self.play(round, &holding, round.split_actions(card, &holding, may_split), chance);
                if first != Action::Split {
                    sum += chance * solver.value(&holding, first) - self.loss_after(round, holding, first, chance);
                }
            }
        }
        sum
    }
}

/// Adds the `open` hands, each a token or not, after earlier ones have drawn so many `pairs` and `others` cards.
fn add_hands(
    weights: &mut Weights,
    open: &[bool],
    [pairs, others]: [u8; 2],
    resplits: u8,
    is_free: bool,
    splits_again: &mut impl FnMut(bool) -> bool,
) {
    let Some((&is_token, rest)) = open.split_first() else { return };
    add_condition(&mut weights[usize::from(is_token)][usize::from(resplits > 0)], pairs, others);
    if resplits > 0 && splits_again(is_token) {
        let more = [&[is_token, is_free], rest].concat();
        add_hands(weights, &more, [pairs + 1, others], resplits - 1, is_free, splits_again);
        add_hands(weights, rest, [pairs, others + 1], resplits, is_free, splits_again);
    } else {
        add_hands(weights, rest, [pairs, others], resplits, is_free, splits_again);
    }
}
