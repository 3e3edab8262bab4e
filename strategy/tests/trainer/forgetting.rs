//! How soon a simulated learner who forgets plays well: by the drill, and by dealt rounds with a coach.
//!
//! The learner's memory is not the schedule's model of it, and the cost is not the schedule's weight.

use std::collections::{BTreeMap, HashMap};
use std::sync::LazyLock;

use blackjack_engine::{Action, SystemName};
use blackjack_strategy::Situation;
use blackjack_strategy::trainer::{Answer, CellId, Coach, Drill, Kind, Learner, Level, Part};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};

use super::{CASINO, day, play};

const TARGET_PERCENT: f64 = 0.05;
const DECISIONS_A_DAY: u32 = 200;
/// A night fades a memory as much as this many decisions do.
const NIGHT: f64 = 200.0;
const MOST_DAYS: u32 = 1000;
const ROUNDS: u32 = 160_000;

/// The cells that come up in dealt rounds, in order; and what guessing in each costs, in percent of bets.
static DEALT: LazyLock<(Vec<CellId>, BTreeMap<CellId, f64>)> = LazyLock::new(|| {
    let (mut cells, mut costs, mut priced) = (Vec::new(), BTreeMap::new(), HashMap::new());
    play(CASINO.rules(), 9, &[], ROUNDS, |_, view, unseen| {
        let (coach, action) = (Coach::new(&CASINO, Level::Basic), CASINO.analysis().chart().action(view));
        let mut values: Vec<_> = view.hand.cards().iter().map(|card| card.value()).collect();
        values.sort_unstable();
        let (cell, guess) = *priced.entry((values, view.upcard.value(), view.actions)).or_insert_with(|| {
            let situation = Situation::new(view, unseen);
            let values = coach.hint(&situation).values;
            let lost: f64 = values.iter().map(|(_, value)| (values.get(action).unwrap() - value).max(0.0)).sum();
            (coach.judge(&situation, action).cell.unwrap(), lost / values.iter().count() as f64)
        });
        if action != Action::Decline {
            cells.push(cell);
            *costs.entry(cell).or_default() += 100.0 * guess / f64::from(ROUNDS);
        }
        action
    });
    (cells, costs)
});

/// Someone who starts knowing nothing, guesses what they cannot recall, and is always told the answer.
#[derive(Clone, Copy, Debug)]
struct Nature {
    /// Recall is `exp(-(time / span) ^ sharpness)`: 1 fades from the start, and 3 holds and then drops.
    sharpness: i32,
    /// The span after the first sight of a cell, in decisions.
    first_span: f64,
    /// What each later sight multiplies the span by.
    growth: f64,
}

struct Pupil {
    nature: Nature,
    /// When each cell was last seen, and its span.
    memories: BTreeMap<CellId, (f64, f64)>,
    time: f64,
    dice: Xoshiro256PlusPlus,
}

impl Pupil {
    fn new(nature: Nature, seed: u64) -> Pupil {
        Pupil { nature, memories: BTreeMap::new(), time: 0.0, dice: Xoshiro256PlusPlus::seed_from_u64(seed) }
    }

    fn recall(&self, cell: CellId) -> f64 {
        let chance = |&(seen, span): &(f64, f64)| (-((self.time - seen) / span).powi(self.nature.sharpness)).exp();
        self.memories.get(&cell).map_or(0.0, chance)
    }

    /// Is shown a cell, and says whether it was recalled. One that was not gains only half as much.
    fn meet(&mut self, cell: CellId) -> bool {
        let recalled = self.dice.random::<f64>() < self.recall(cell);
        let growth = if recalled { self.nature.growth } else { 1.0 + (self.nature.growth - 1.0) / 2.0 };
        let first = self.nature.first_span * self.dice.random_range(0.5..1.5);
        let span = self.memories.get(&cell).map_or(first, |(_, span)| span * growth);
        self.memories.insert(cell, (self.time, span));
        self.time += 1.0;
        recalled
    }

    /// The decisions until, after a night's sleep, the expected cost of play is under the target.
    fn train(mut self, mut decide: impl FnMut(&mut Pupil, u32)) -> u32 {
        let done = (1..=MOST_DAYS).find(|&today| {
            (0..DECISIONS_A_DAY).for_each(|_| decide(&mut self, today));
            self.time += NIGHT;
            DEALT.1.iter().map(|(&cell, cost)| cost * (1.0 - self.recall(cell))).sum::<f64>() < TARGET_PERCENT
        });
        DECISIONS_A_DAY * done.expect("it never learnt")
    }
}

fn by_rounds(nature: Nature, seed: u64) -> u32 {
    let mut cells = DEALT.0.iter().cycle().skip(20_000 * seed as usize);
    Pupil::new(nature, seed).train(|pupil, _| _ = pupil.meet(*cells.next().unwrap()))
}

fn by_drill(nature: Nature, seed: u64) -> u32 {
    let mut learner = Learner::default();
    let mut drill = Drill::start(&CASINO, Kind::Basic(Part::All), SystemName::HiLo, seed, &learner, day(1)).unwrap();
    Pupil::new(nature, seed).train(|pupil, today| {
        let question = drill.question().unwrap();
        let (cell, actions) = (question.cell.unwrap(), question.actions);
        let known = CASINO.analysis().chart().cell(cell.row().unwrap(), cell.upcard()).choices();
        let action = match pupil.meet(cell) {
            true => known.into_iter().find(|&action| actions.contains(action)),
            false => actions.iter().choose(&mut pupil.dice),
        };
        let answer = Answer::Play(action.unwrap());
        drill.answer(&CASINO, answer, &mut learner, day(today.into())).unwrap();
    })
}

/// The drill's decisions as a share of those of dealt rounds.
fn share(nature: Nature, seeds: u64) -> f64 {
    let mean = |train: fn(Nature, u64) -> u32| {
        (0..seeds).map(|seed| f64::from(train(nature, seed))).sum::<f64>() / seeds as f64
    };
    let (drill, rounds) = (mean(by_drill), mean(by_rounds));
    println!("{nature:?}: drill {drill:.0}, dealt rounds {rounds:.0}, share {:.3}", drill / rounds);
    drill / rounds
}

const USUAL: Nature = Nature { sharpness: 2, first_span: 100.0, growth: 3.0 };

#[test]
fn the_drill_teaches_in_a_fifth_of_the_decisions() {
    assert!(share(USUAL, 2) <= 0.2);
}

#[test]
#[ignore = "it takes a minute"]
fn the_drill_does_so_for_other_learners_too() {
    let natures = [
        USUAL,
        Nature { sharpness: 1, ..USUAL },
        Nature { sharpness: 3, ..USUAL },
        Nature { growth: 2.0, ..USUAL },
        Nature { first_span: 1000.0, ..USUAL },
    ];
    assert!(natures.map(|nature| share(nature, 5)).iter().all(|&share| share <= 0.2));
}
