//! The questions that are answered with a play: by the chart, or by an index.

use std::time::Duration;

use blackjack_engine::{Action, Card, Rank, Suit};
use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom, SliceRandom};

use super::{Answer, Grade, Part, Question, Random, terms};
use crate::odds::{TEN, VALUES};
use crate::position::Position;
use crate::trainer::cell::Staked;
use crate::trainer::coach::reproof;
use crate::trainer::counting::Counting;
use crate::trainer::memory::Subject;
use crate::trainer::syllabus::{Syllabus, Topic, Turning};
use crate::trainer::words::{self, capital};
use crate::trainer::{CellId, Coach, Course, Explanation, Learner, Level};
use crate::{Playbook, Row};

/// How many hands are solved in search of one that is typical of its cell.
const TRIES: usize = 8;
/// How often a cell is asked with more than two cards, if that can change its play.
const LONGER: f64 = 0.25;
/// In Hi-Lo's points: a count is asked within this of the index.
const NEAR: f64 = 3.0;

#[derive(Clone, Debug)]
pub(super) struct Key {
    position: Position,
    /// For an index: the count that was asked.
    count: Option<i32>,
}

fn coach<'a>(book: &'a Playbook, course: &Course, is_index: bool) -> Coach<'a> {
    Coach::new(book, if is_index { Level::Counter } else { Level::Basic }).counting(course.clone())
}

pub(super) fn ask_basic(
    (book, course): (&Playbook, &Course),
    part: Part,
    learner: &Learner,
    now: Duration,
    random: &mut Random,
) -> Option<(Question, Key)> {
    let chart = course.chart(book);
    let surrenders = |cell: CellId| {
        let first = |row| chart.cell(row, cell.upcard()).choices().next();
        cell.staked() == Staked::Bet && cell.row().and_then(first) == Some(Action::Surrender)
    };
    let is_covered = |topic: &Topic| {
        covers(part, topic) || (part == Part::Surrender && book.rules().surrender() && surrenders(topic.cell()))
    };
    let mut topics: Vec<_> = Syllabus::chart(book).iter().copied().filter(is_covered).collect();
    if part == Part::All && book.rules().insurance() && learner.owes_insurance(now) {
        topics.push(Topic::new(CellId::INSURANCE));
    }
    let (cell, missed) = learner.next(Subject::Chart, &topics, now, random)?;
    ask_cell(&coach(book, course, false), cell, if part == Part::Surrender { Some(false) } else { missed }, random)
}

/// With more than two cards, if `longer` says so or chance does.
fn ask_cell(coach: &Coach, cell: CellId, longer: Option<bool>, random: &mut Random) -> Option<(Question, Key)> {
    let (book, chart) = (coach.book(), coach.chart());
    let (page, upcard) = (cell.staked().page(), cell.upcard_value());
    let is_undoubled = cell.staked() != Staked::Doubled;
    let has_fallback =
        is_undoubled && cell.row().is_some_and(|row| chart.cell_on(page, row, 2, upcard).choices().count() > 1);
    let is_changed =
        |&(_, page): &(u8, _)| is_undoubled && cell.row().and_then(|row| chart.long_play(page, row, upcard)).is_some();
    let own_size = chart.sizes(page.is_free).filter(is_changed).choose(random).map(|(cards, _)| cards);
    let has_another_play = has_fallback || own_size.is_some();
    let longer = longer.unwrap_or_else(|| has_another_play && random.random_bool(LONGER));
    let sizes = if longer { [own_size.unwrap_or(3), 2] } else { [2, 3] };
    let hands = sizes.into_iter().flat_map(|cards| some_hands(book, cell, cards, random));
    let position = typical(hands, 0, coach)?;
    Some((question(&position, None, random), Key { position, count: None }))
}

pub(super) fn ask_index(
    (book, course): (&Playbook, &Course),
    learner: &Learner,
    now: Duration,
    random: &mut Random,
) -> Option<(Question, Key)> {
    let coach = coach(book, course, true);
    let (cell, missed) = learner.next(Subject::Index, Syllabus::indices(coach.counter()).0, now, random)?;
    ask_near_index(&coach, cell, missed, random)
}

fn ask_near_index(coach: &Coach, cell: CellId, longer: Option<bool>, random: &mut Random) -> Option<(Question, Key)> {
    let counting = coach.counter();
    let own = || Syllabus::indices(counting).1.iter().filter(|turning| turning.cell == cell);
    let turning =
        *own().filter(|turning| longer == Some(turning.cards > 2)).choose(random).or_else(|| own().choose(random))?;

    let hands = some_hands(coach.book(), cell, turning.cards, random);
    let (first, from, near) = (*hands.first()?, turning.index.ceil() as i32, (NEAR * counting.scale()).ceil() as i32);
    // Another index of the cell may lie near.
    let is_decided =
        |&count: &i32| counting.play(&first, count.into()) == if count < from { turning.below } else { turning.above };
    let count = (from - near..from + near).filter(is_decided).choose(random)?;
    let position = typical(hands.into_iter().map(|hand| counting.picture(hand, count.into())), count, coach)?;
    Some((question(&position, Some((count, counting)), random), Key { position, count: Some(count) }))
}

/// The very hand that was missed, if that is remembered, and otherwise another of its cell.
pub(super) fn ask_weak(
    (book, course): (&Playbook, &Course),
    (cell, is_index): (CellId, bool),
    learner: &Learner,
    random: &mut Random,
) -> Option<(Question, Key)> {
    let coach = coach(book, course, is_index);
    match learner.miss(cell, is_index).and_then(|miss| miss.asked(&coach)) {
        Some((position, count)) => {
            Some((question(&position, count.map(|count| (count, coach.counter())), random), Key { position, count }))
        }
        None if is_index && let Some(asked) = ask_near_index(&coach, cell, None, random) => Some(asked),
        None => ask_cell(&self::coach(book, course, false), cell, None, random),
    }
}

impl Key {
    pub(super) fn why(&self, book: &Playbook, course: &Course, taken: Option<Action>) -> Explanation {
        coach(book, course, self.count.is_some()).explain(&self.position, self.count.unwrap_or(0).into(), taken)
    }

    pub(super) fn grade(
        &self,
        book: &Playbook,
        course: &Course,
        taken: Action,
        learner: &mut Learner,
        now: Duration,
    ) -> Grade {
        let (coach, count) = (coach(book, course, self.count.is_some()), f64::from(self.count.unwrap_or(0)));
        let (best, subject) =
            (coach.best(&self.position, count), self.count.map_or(Subject::Chart, |_| Subject::Index));
        let verdict = coach.verdict_on(Some(subject), &self.position, count, taken, taken == best);
        learner.record_play(now, &verdict);

        let advice = match self.count.and_then(|_| self.turning(coach.counter(), best)) {
            Some(Turning { index, below, above, .. }) => {
                format!("{} from {} up, and {below} below that.", capital(above.name()), coach.counter().phrase(index))
            }
            None => coach.advice(&self.position, count, best),
        };
        let start =
            if verdict.correct { "Right.".into() } else { reproof(&self.position, best, taken, Some(verdict.cost)) };
        Grade::new(verdict.correct, Answer::Play(best), verdict.cost, format!("{start} {advice}"))
    }

    /// The nearest index that decides this hand's play.
    fn turning(&self, counting: Counting, best: Action) -> Option<Turning> {
        let (cell, count) = (CellId::of(&self.position)?, f64::from(self.count?));
        let decides = |&&Turning { index, below, above, .. }: &&Turning| {
            [index.ceil() - 1.0, index.ceil()].map(|count| counting.play(&self.position, count)) == [below, above]
                && best == if count < index { below } else { above }
        };
        let own = Syllabus::indices(counting).1.iter().filter(|turning| turning.cell == cell).filter(decides);
        own.min_by(|a, b| (a.index - count).abs().total_cmp(&(b.index - count).abs())).copied()
    }
}

fn covers(part: Part, topic: &Topic) -> bool {
    match (part, topic.cell().row()) {
        (Part::Surrender, _) => topic.tempts_to_surrender(),
        (Part::Free, _) => topic.cell().staked() == Staked::Token,
        (Part::All, _) | (Part::Hard, Some(Row::Hard(_))) => true,
        (Part::Soft, Some(Row::Soft(_))) | (Part::Pairs, Some(Row::Pair(_))) => true,
        _ => false,
    }
}

fn some_hands(book: &Playbook, cell: CellId, cards: u8, random: &mut Random) -> Vec<Position> {
    let mut hands: Vec<_> = cell.positions(book.rules(), cards).collect();
    hands.shuffle(random);
    hands.truncate(TRIES);
    hands
}

/// The first hand for which what is taught is exactly best, so that no right answer is marked wrong.
fn typical(hands: impl Iterator<Item = Position>, count: i32, coach: &Coach) -> Option<Position> {
    let mut hands = hands.peekable();
    let first = hands.peek().copied();
    hands.find(|hand| hand.values().best() == coach.best(hand, count.into())).or(first)
}

fn question(position: &Position, count: Option<(i32, Counting)>, random: &mut Random) -> Question {
    let tens = &Rank::ALL[TEN + usize::from(!position.rules().pip_tens())..];
    let (ten, mut suits) = (*tens.choose(random).unwrap_or(&Rank::King), Suit::ALL);
    suits.shuffle(random);
    // The suits go round, and start at the upcard's rank, so that these cards could all come from the shoe.
    let card = |(value, suit)| Card::new(if value == TEN { ten } else { Rank::ALL[value] }, suit);
    let values = VALUES.map(|step| (position.upcard() + step) % VALUES.len());
    let held = values.flat_map(|value| std::iter::repeat_n(value, position.hand().get().cards[value].into()));
    let mut cards: Vec<_> = held.zip(suits.into_iter().cycle()).map(card).collect();
    cards.shuffle(random);

    let of_kind = |is_running| count.filter(|(_, counting)| counting.is_running() == is_running).map(|it| it.0);
    let (true_count, running_count) = (of_kind(false), of_kind(true));
    let count = count.map(|(count, counting)| format!(", at {}", counting.phrase(count.into()))).unwrap_or_default();
    let ranks = cards.iter().map(|card| card.rank().label()).collect::<Vec<_>>().join(" ");
    let (hand, upcard) = (words::hand(Row::of(position.hand())), words::a_card(position.upcard()));
    let staked = Staked::of(&position.holding());
    let (stake, staked) = (staked.stake(), ["", ", on a free hand", ", after a double"][staked as usize]);
    Question {
        text: format!(
            "{ranks} ({hand}) against {upcard}{staked}{count}: {}?{}",
            position.actions(),
            terms(position.actions(), position.free(), stake)
        ),
        free: position.free(),
        stake,
        cards,
        upcard: Some(card((position.upcard(), suits[3]))),
        actions: position.actions(),
        cell: CellId::of(position),
        true_count,
        running_count,
        ..Question::default()
    }
}
