//! What there is to learn under one set of rules, and what each part of it is worth.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use blackjack_engine::{Action, Actions, SystemName};

use super::cell::Staked;
use super::counting::Counting;
use super::{CellId, Coach, Level};
use crate::odds::{HandId, Holding, Pool, Solver, Terms, VALUES};
use crate::playbook::SYSTEMS;
use crate::position::Position;
use crate::{Playbook, Values};

/// A counter is expected to know the indices this far from zero, in Hi-Lo's points.
pub(super) const INDEX_REACH: f64 = 6.0;
/// About the standard deviation of the true count in a shoe game.
const COUNT_SPREAD: f64 = 2.5;
/// A surrender that is this near to the best play is a real temptation.
const TEMPTING: f64 = 0.08;

/// About how many hands with a token a round has, where splits are free.
const TOKEN_HANDS: f64 = 0.06;

/// Each part is worked out when it is first asked for.
#[derive(Debug, Default)]
pub(crate) struct Syllabus {
    chart: OnceLock<Vec<Topic>>,
    indices: [OnceLock<(Vec<Topic>, Vec<Turning>)>; SYSTEMS],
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

    pub(super) fn indices(book: &Playbook, system: SystemName) -> (&[Topic], &[Turning]) {
        let (topics, turnings) = book.syllabus().indices[system as usize].get_or_init(|| weigh_indices(book, system));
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

fn weigh_indices(book: &Playbook, system: SystemName) -> (Vec<Topic>, Vec<Turning>) {
    let (indices, scale) = (book.named_indices(system), book.named_indices(system).system().scale());
    let plays = indices.plays().iter().filter_map(|play| {
        Some((CellId::new(play.row, usize::from(play.upcard.value() - 1))?, play.action, play.true_count))
    });
    let insurance = indices.insurance().map(|index| (CellId::INSURANCE, Action::Insure, index));
    let (mut topics, mut turnings) = (BTreeMap::new(), Vec::new());
    for (cell, action, index) in plays.chain(insurance).filter(|&(.., index)| index.abs() <= INDEX_REACH * scale) {
        let Some((position, turning)) = turning(book, system, cell, action, index) else { continue };
        let in_chart = Syllabus::chart(book).iter().find(|topic| topic.cell == cell);
        let dealt = in_chart.map_or(4.0 / f64::from(book.rules().deck_size()), |topic| topic.frequency);
        // An index matters as often as the count passes it, and by what the old play costs two points beyond.
        let passed = 1.0 / (1.0 + (1.7 * index.abs() / (COUNT_SPREAD * scale)).exp());
        let cost = lead(&position.at_count(indices.system(), index + (2.0 * scale).copysign(index)).values(), action);
        topics.entry(cell).or_insert(Topic::new(cell)).add(dealt * passed, cost);
        turnings.push(turning);
    }
    (topics.into_values().collect(), turnings)
}

/// The shortest hand whose play an index decides. Two cards that surrender never reach the index for standing.
fn turning(
    book: &Playbook,
    system: SystemName,
    cell: CellId,
    action: Action,
    true_count: f64,
) -> Option<(Position, Turning)> {
    let (counter, counting) = (Coach::new(book, Level::Counter).counting(system), Counting::new(book, system));
    let (index, slack) = (counting.index(true_count), counting.slack());
    [2, 3].into_iter().find_map(|cards| {
        let position = cell.positions(book.rules(), cards).next()?;
        let [below, above] = [index - slack, index + slack].map(|count| counter.best(&position, count));
        ((below == action) != (above == action)).then_some((position, Turning { cell, cards, index, below, above }))
    })
}
