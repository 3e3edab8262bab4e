//! What a round is worth after each card, for each unit staked. An error here costs speed, but biases nothing.

use std::array::from_fn;

use blackjack_engine::{Action, Actions, Rank, Rules};

use super::class::{Class, Classes, Payoff, STATES, state};
use super::worth::{Draw, Mix, Outcomes, Worth};
use crate::Chart;
use crate::odds::{ACE, HandId, Holding, Pool, Terms, VALUES, completes_natural};

/// What a chip on a hand is, since a token's estimates are not a bet's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Chip {
    Paid,
    Token,
}

const CHIPS: [Chip; 2] = [Chip::Paid, Chip::Token];

#[derive(Debug)]
pub(super) struct Estimates {
    first: Outcomes,
    /// By the player's first card.
    upcard: [Outcomes; 10],
    against: Vec<Against>,
    classes: Classes,
    /// By payoff and chip.
    dealer: Vec<[DealerPlay; 2]>,
}

/// The player's cards against one upcard.
#[derive(Debug, Default)]
struct Against {
    /// These three are by the hand's first card.
    second: [Draw; 10],
    /// What a natural would change, if a peek is to find it.
    swing: [[f32; 10]; 10],
    split: [[Draw; 2]; 10],
    /// By the number of a class, and chip.
    later: Vec<[Later; 2]>,
}

/// What can become of a hand of two cards or more.
#[derive(Clone, Copy, Debug, Default)]
struct Later {
    hit: Draw,
    /// For each chip on the hand once it has doubled.
    double: Draw,
    /// What it is worth if it came of a hit, and of a double.
    played: Worth,
    doubled: Worth,
}

/// The dealer's cards against hands that are paid alike.
#[derive(Debug)]
pub(super) struct DealerPlay {
    /// By the upcard. Where the dealer peeks, a natural counts 0.
    hole: [Draw; 10],
    draws: [Outcomes; STATES],
}

impl Estimates {
    /// For someone who plays by the `chart`, from cards that are mixed much as in this `shoe`.
    pub(super) fn new(rules: &Rules, shoe: &Pool, chart: &Chart) -> Estimates {
        let dealt_on_average = f64::from(rules.penetration()) / 200.0;
        let (mix, classes) = (Mix::new(shoe, shoe.size() * (1.0 - dealt_on_average)), Classes::of(rules));
        let plays = |&payoff: &Payoff| [payoff, payoff.for_token()].map(|payoff| DealerPlay::new(rules, &mix, &payoff));
        let dealer: Vec<_> = classes.payoffs().iter().map(plays).collect();
        let play = |upcard| PlayerPlay { rules, chart, mix: &mix, classes: &classes, dealer: &dealer, upcard }.solve();
        let against: Vec<_> = VALUES.map(play).collect();
        let upcard: [Draw; 10] = from_fn(|first| mix.draw(|upcard| against[upcard].second[first].worth));
        let first = mix.draw(|first| upcard[first].worth).outcomes;
        Estimates { first, upcard: upcard.map(|draw| draw.outcomes), against, classes, dealer }
    }

    #[inline(always)]
    pub(super) fn first(&self) -> &Outcomes {
        &self.first
    }

    #[inline(always)]
    pub(super) fn upcard(&self, first: usize) -> &Outcomes {
        &self.upcard[first]
    }

    #[inline(always)]
    pub(super) fn second(&self, upcard: usize, first: usize) -> &Outcomes {
        &self.against[upcard].second[first].outcomes
    }

    #[inline(always)]
    pub(super) fn swing(&self, upcard: usize, first: usize) -> &[f32; 10] {
        &self.against[upcard].swing[first]
    }

    #[inline(always)]
    pub(super) fn after_split(&self, upcard: usize, first: usize, chip: Chip) -> &Outcomes {
        &self.against[upcard].split[first][chip as usize].outcomes
    }

    #[inline(always)]
    pub(super) fn after_draw(&self, upcard: usize, class: Class, is_doubling: bool, chip: Chip) -> &Outcomes {
        let later = &self.against[upcard].later[self.classes.number(class)][chip as usize];
        if is_doubling { &later.double.outcomes } else { &later.hit.outcomes }
    }

    #[inline(always)]
    pub(super) fn dealer(&self, class: Class, chip: Chip) -> &DealerPlay {
        &self.dealer[self.classes.payoff(class)][chip as usize]
    }
}

/// Works out an [`Against`].
struct PlayerPlay<'a> {
    rules: &'a Rules,
    chart: &'a Chart,
    mix: &'a Mix,
    classes: &'a Classes,
    dealer: &'a [[DealerPlay; 2]],
    upcard: usize,
}

impl PlayerPlay<'_> {
    fn solve(&self) -> Against {
        let bust =
            [-1.0, 0.0].map(Worth::fixed).map(|worth| Later { played: worth, doubled: worth, ..Later::default() });
        let mut against = Against { later: vec![bust], ..Against::default() };
        against.later.reserve(self.classes.examples().len());
        self.classes.examples().iter().for_each(|&hand| self.add_class(&mut against, hand));
        for first in VALUES {
            // The first time, no pair is split again. The second, a pair is worth what the first time found.
            let may_resplit = self.rules.split_hands() > 2 && (first != ACE || self.rules.resplit_aces());
            for again in [false, may_resplit] {
                against.split[first] = CHIPS.map(|chip| self.split(&against, first, chip, again));
            }
            let openings: [_; 10] = from_fn(|second| self.opening(&against, two(first, second)));
            against.second[first] = self.mix.draw(|second| openings[second].0);
            against.swing[first] = openings.map(|(_, swing)| swing as f32);
        }
        against
    }

    fn add_class(&self, against: &mut Against, hand: HandId) {
        let number =
            |card: usize| hand.get().next[card].map_or(0, |next| self.classes.number(Class::of_id(next, true)));
        let draws = CHIPS.map(|chip| {
            let next = |card| &against.later[number(card)][chip as usize];
            let (hit, double) = (self.mix.draw(|card| next(card).played), self.mix.draw(|card| next(card).doubled));
            Later { hit, double, ..Later::default() }
        });
        against.later.push(draws);
        for chip in CHIPS {
            let [played, doubled] = [0, 1].map(|doubles| {
                let holding = Holding { doubles, ..self.holding(hand, chip) };
                self.worth(against, hand, true, chip, self.choice(&holding, holding.later_actions(self.rules)))
            });
            let later = &mut against.later[self.classes.number(Class::of_id(hand, false))][chip as usize];
            (later.played, later.doubled) = (played, doubled);
        }
    }

    fn split(&self, against: &Against, first: usize, chip: Chip, may_resplit: bool) -> Draw {
        let plays = first != ACE || self.rules.hit_split_aces();
        let may = (Actions::NONE.with(Action::Stand))
            .with_if(Action::Hit, plays)
            .with_if(Action::Double, plays && self.rules.double_after_split())
            .with_if(Action::Split, may_resplit);
        self.mix.draw(|second| {
            let holding = self.holding(two(first, second), chip);
            self.worth(against, holding.hand, true, chip, self.choice(&holding, holding.actions(self.rules).and(may)))
        })
    }

    /// What two cards are worth as they are dealt, and their swing.
    fn opening(&self, against: &Against, hand: HandId) -> (Worth, f64) {
        let holding = self.holding(hand, Chip::Paid);
        let action = self.choice(&holding, holding.actions(self.rules));
        let played = self.worth(against, hand, false, Chip::Paid, action);
        let Some(completing) = completes_natural(self.upcard).filter(|_| self.rules.peek()) else {
            return (played, 0.0);
        };
        let natural = self.classes.payoffs()[self.classes.payoff(Class::of_id(hand, false))].natural;
        let escapes = action == Action::Surrender && self.rules.surrenders_early(Rank::ALL[self.upcard]);
        let peeked = self.mix.draw(|hole| if hole == completing && !escapes { Worth::fixed(natural) } else { played });
        (peeked.worth, natural - self.mix.value(played))
    }

    /// Of one chip, with any that the action adds to it.
    fn worth(&self, against: &Against, hand: HandId, is_drawn_to: bool, chip: Chip, action: Action) -> Worth {
        let class = Class::of_id(hand, is_drawn_to);
        let later = |chip: Chip| &against.later[self.classes.number(class)][chip as usize];
        let added = if hand.get().is_free(action, self.rules) { Chip::Token } else { Chip::Paid };
        match (action, hand.get().pair()) {
            (Action::Hit, _) => later(chip).hit.worth,
            (Action::Double, _) => later(chip).double.worth + later(added).double.worth,
            (Action::Split, Some(card)) => {
                against.split[card][chip as usize].worth + against.split[card][added as usize].worth
            }
            (Action::Surrender, _) => Worth::fixed(-0.5),
            _ => self.dealer[self.classes.payoff(class)][chip as usize].hole[self.upcard].worth,
        }
    }

    fn holding(&self, hand: HandId, chip: Chip) -> Holding {
        Holding::new(hand, if chip == Chip::Token { Terms::token(self.rules) } else { Terms::unsplit(self.rules) })
    }

    fn choice(&self, holding: &Holding, legal: Actions) -> Action {
        self.chart.cell_for(holding, self.upcard).action(legal)
    }
}

fn two(first: usize, second: usize) -> HandId {
    HandId::of([first, second]).unwrap_or(HandId::EMPTY)
}

impl DealerPlay {
    fn new(rules: &Rules, mix: &Mix, payoff: &Payoff) -> DealerPlay {
        // By the hard total, and whether there is an ace.
        type Worths = [[Worth; 2]; 27];
        let (mut worths, mut draws) = (Worths::default(), [Outcomes::default(); STATES]);
        let next = |worths: &Worths, hard: usize, has_ace: bool, card: usize| {
            worths[hard + card + 1][usize::from(has_ace || card == ACE)]
        };
        for (hard, has_ace) in (2..=26).rev().flat_map(|hard| [(hard, false), (hard, true)]) {
            let soft = has_ace && hard <= 11;
            let total = hard as u8 + 10 * u8::from(soft);
            worths[hard][usize::from(has_ace)] = if rules.dealer_hits(total, soft) {
                let draw = mix.draw(|card| next(&worths, hard, has_ace, card));
                draws[state(total, soft)] = draw.outcomes;
                draw.worth
            } else {
                Worth::fixed(payoff.totals[usize::from(total - 17)])
            };
        }
        let hole = from_fn(|upcard| {
            let completing = completes_natural(upcard);
            mix.draw_but(completing.filter(|_| rules.peek()), |card| match Some(card) == completing {
                true => Worth::fixed(payoff.natural),
                false => next(&worths, upcard + 1, upcard == ACE, card),
            })
        });
        DealerPlay { hole, draws }
    }

    #[inline(always)]
    pub(super) fn hole(&self, upcard: usize) -> &Outcomes {
        &self.hole[upcard].outcomes
    }

    #[inline(always)]
    pub(super) fn draw(&self, state: usize) -> &Outcomes {
        &self.draws[state % STATES]
    }
}
