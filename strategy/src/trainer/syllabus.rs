//! What there is to learn under one set of rules, and what each part of it is worth.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use blackjack_engine::{Action, Actions};

use super::CellId;
use super::cell::Staked;
use super::counting::Counting;
use crate::odds::{HandId, Holding, Pool, Solver, Terms, VALUES, value_of_rank};
use crate::position::Position;
use crate::{Deviation, Playbook, Values};

/// About the standard deviation of the true count in a shoe game.
const COUNT_SPREAD: f64 = 2.5;
/// A surrender that is this near to the best play is a real temptation.
const TEMPTING: f64 = 0.08;

/// About how many hands with a token a round has, where splits are free.
const TOKEN_HANDS: f64 = 0.06;

/// It is worked out when it is first asked for.
#[derive(Debug, Default)]
pub(crate) struct Syllabus {
    chart: OnceLock<Vec<Topic>>,
}

/// The cells in which a plan has indices.
#[derive(Debug)]
pub(crate) struct IndexTopics {
    topics: Vec<Topic>,
    turnings: Vec<Turning>,
}

/// A cell, with what not knowing it costs.
#[derive(Clone, Copy, Debug)]
pub(super) struct Topic {
    cell: CellId,
    /// How often it comes up in a round.
    frequency: f64,
    /// What the likeliest mistake in it, the second best play, costs in a round.
    weight: f64,
    tempts_to_surrender: bool,
}

/// A count at which the play of a cell's hands of some size changes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Turning {
    pub(super) cell: CellId,
    pub(super) cards: u8,
    pub(super) index: f64,
    pub(super) below: Action,
    pub(super) above: Action,
}

impl Topic {
    pub(super) fn new(cell: CellId) -> Topic {
        Topic { cell, frequency: 0.0, weight: 0.0, tempts_to_surrender: false }
    }

    pub(super) fn cell(&self) -> CellId {
        self.cell
    }

    pub(super) fn weight(&self) -> f64 {
        self.weight
    }

    /// What one mistake costs.
    pub(super) fn gap(&self) -> f64 {
        if self.frequency > 0.0 { self.weight / self.frequency } else { 0.0 }
    }

    pub(super) fn tempts_to_surrender(&self) -> bool {
        self.tempts_to_surrender
    }

    fn add(&mut self, frequency: f64, cost: f64) {
        self.frequency += frequency;
        self.weight += frequency * cost.abs();
    }
}

impl Syllabus {
    /// In the order of [`CellId::under`].
    pub(super) fn chart(book: &Playbook) -> &[Topic] {
        book.syllabus().chart.get_or_init(|| {
            let mut topics = CellId::under(book.rules()).map(|cell| (cell, Topic::new(cell))).collect();
            VALUES.for_each(|upcard| weigh_column(book, upcard, &mut topics));
            topics.into_values().filter(|topic| topic.cell.staked() == Staked::Bet || topic.frequency > 0.0).collect()
        })
    }

    pub(super) fn indices(counting: Counting<'_>) -> (&[Topic], &[Turning]) {
        let IndexTopics { topics, turnings } = counting.strategy().topics().get_or_init(|| weigh_indices(counting));
        (topics, turnings)
    }
}

/// Follows the chart from every deal against one upcard. The real hands that come of splits are left out.
fn weigh_column(book: &Playbook, upcard: usize, topics: &mut BTreeMap<CellId, Topic>) {
    let (rules, chart) = (book.rules(), book.analysis().chart());
    let shoe = Pool::full(rules);
    let solver = Solver::playing(chart, rules, upcard, shoe.without_one(upcard));
    let mut visit = |holding: Holding, chance: f64, _: &Pool| {
        let topic = CellId::holding(&holding, upcard).and_then(|cell| topics.get_mut(&cell));
        let actions = holding.actions(rules);
        let Some(topic) = topic.filter(|_| actions.iter().nth(1).is_some()) else { return Actions::NONE };
        let values = solver.values(&holding, actions, holding.splits(rules));
        let action = chart.cell_for(&holding, upcard).action(actions);
        topic.add(chance, lead(&values, action));
        topic.tempts_to_surrender |= lead(&values, Action::Surrender) > -TEMPTING;
        Actions::NONE.with_if(action, action == Action::Hit || rules.has_turn_after_double())
    };
    solver.walk(Holding::new(HandId::EMPTY, Terms::unsplit(rules)), shoe.chance(upcard), &mut visit);
    if rules.free_splits() {
        solver.walk(Holding::new(HandId::EMPTY, Terms::token(rules)), TOKEN_HANDS * shoe.chance(upcard), &mut visit);
    }
}

/// How far an action is ahead of the best of the others.
fn lead(values: &Values, action: Action) -> f64 {
    let others = values.iter().filter(|&(other, _)| other != action).map(|(_, value)| value);
    values.get(action).unwrap_or(f64::NEG_INFINITY) - others.fold(f64::NEG_INFINITY, f64::max)
}

fn weigh_indices(counting: Counting) -> IndexTopics {
    let (method, scale) = (counting.method(), counting.scale());
    let (mut topics, mut turnings) = (BTreeMap::new(), Vec::new());
    for deviation in counting.strategy().deviations() {
        let Some((position, turning)) = turning(counting, deviation) else { continue };
        let in_chart = Syllabus::chart(counting.book()).iter().find(|topic| topic.cell == turning.cell);
        let (dealt, index) = (
            in_chart.map_or(4.0 / f64::from(counting.book().rules().deck_size()), |topic| topic.frequency),
            method.true_count_at(turning.index),
        );
        // An index matters as often as the count passes it, and by what the old play costs two points beyond.
        let passed = 1.0 / (1.0 + (1.7 * index.abs() / (COUNT_SPREAD * scale)).exp());
        let beyond = position.at_count(method.system(), index + (2.0 * scale).copysign(index));
        let cost = lead(&beyond.values(), deviation.action);
        topics.entry(turning.cell).or_insert(Topic::new(turning.cell)).add(dealt * passed, cost);
        turnings.push(turning);
    }
    IndexTopics { topics: topics.into_values().collect(), turnings }
}

/// The shortest hand whose play an index decides. Two cards that surrender never reach the index for standing.
fn turning(
    counting: Counting,
    &Deviation { row, upcard, action, index, .. }: &Deviation,
) -> Option<(Position, Turning)> {
    let cell = row.map_or(Some(CellId::INSURANCE), |row| CellId::new(row, value_of_rank(upcard)))?;
    [2, 3].into_iter().find_map(|cards| {
        let position = cell.positions(counting.book().rules(), cards).next()?;
        let [below, above] = [index.ceil() - 1.0, index.ceil()].map(|count| counting.play(&position, count));
        ((below == action) != (above == action)).then_some((position, Turning { cell, cards, index, below, above }))
    })
}
