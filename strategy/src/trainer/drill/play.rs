//! The questions that are answered with a play: by the chart, or by an index.

use std::time::Duration;

use blackjack_engine::{Action, Card, HandStake, Rank, Suit, SystemName};
use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom, SliceRandom};

use super::{Answer, Grade, Part, Question, Random, terms};
use crate::odds::{TEN, VALUES};
use crate::position::Position;
use crate::trainer::cell::Staked;
use crate::trainer::counting::Counting;
use crate::trainer::memory::Subject;
use crate::trainer::syllabus::{Syllabus, Topic, Turning};
use crate::trainer::words::{self, capital, doing_at, price};
use crate::trainer::{CellId, Coach, Explanation, Learner, Level};
use crate::{Playbook, Row};

/// How many hands are solved in search of one that is typical of its cell.
const TRIES: usize = 8;
/// How often a cell is asked with more than two cards, if that can change its play.
const LONGER: f64 = 0.25;
/// In Hi-Lo's points: a count is asked within this of the index, but not so near that rounding would decide it.
const NEAR: f64 = 3.0;
const TOO_NEAR: f64 = 0.6;

#[derive(Clone, Debug)]
pub(super) struct Key {
    position: Position,
    /// For an index: the count that was asked, and the index.
    count: Option<(i32, Turning)>,
}

pub(super) fn ask_basic(
    book: &Playbook,
    part: Part,
    learner: &Learner,
    now: Duration,
    random: &mut Random,
) -> Option<(Question, Key)> {
    let mut topics: Vec<_> = Syllabus::chart(book).iter().copied().filter(|topic| covers(part, topic)).collect();
    if part == Part::All && book.rules().insurance() && learner.owes_insurance(now) {
        topics.push(Topic::new(CellId::INSURANCE));
    }
    let (cell, missed) = learner.next(Subject::Chart, &topics, now, random)?;
    let chart = book.analysis().chart();
    let (page, upcard) = (cell.staked().page(), cell.upcard_value());
    let is_undoubled = cell.staked() != Staked::Doubled;
    let has_fallback =
        is_undoubled && cell.row().is_some_and(|row| chart.cell_on(page, row, 2, upcard).choices().count() > 1);
    let is_changed =
        |&(_, page): &(u8, _)| is_undoubled && cell.row().and_then(|row| chart.long_play(page, row, upcard)).is_some();
    let own_size = chart.sizes(page.is_free).filter(is_changed).choose(random).map(|(cards, _)| cards);
    let has_another_play = has_fallback || own_size.is_some();
    let longer = part != Part::Surrender && missed.unwrap_or_else(|| has_another_play && random.random_bool(LONGER));
    let sizes = if longer { [own_size.unwrap_or(3), 2] } else { [2, 3] };
    let hands = sizes.into_iter().flat_map(|cards| some_hands(book, cell, cards, random));
    let (position, _) = typical(hands.map(|hand| (hand, 0)), Coach::new(book, Level::Basic))?;
    Some((question(&position, None, random), Key { position, count: None }))
}

pub(super) fn ask_index(
    book: &Playbook,
    system: SystemName,
    learner: &Learner,
    now: Duration,
    random: &mut Random,
) -> Option<(Question, Key)> {
    let ((topics, turnings), coach) =
        (Syllabus::indices(book, system), Coach::new(book, Level::Counter).counting(system));
    let counting = Counting::new(book, system);
    let near = (NEAR * counting.scale()).round() as i32;
    let too_near = if counting.is_running() { 0.0 } else { TOO_NEAR * counting.scale() };
    let (cell, missed) = learner.next(Subject::Index, topics, now, random)?;
    let own = || turnings.iter().filter(|turning| turning.cell == cell);
    let turning =
        *own().filter(|turning| missed == Some(turning.cards > 2)).choose(random).or_else(|| own().choose(random))?;

    let hands = some_hands(book, cell, turning.cards, random);
    let (first, nearest) = (*hands.first()?, turning.index.round() as i32);
    let is_clear = |&count: &i32| {
        let wanted = if f64::from(count) < turning.index { turning.below } else { turning.above };
        [-too_near, too_near].iter().all(|off| coach.best(&first, f64::from(count) + off) == wanted)
    };
    let mut counts: Vec<_> = (nearest - near..=nearest + near).filter(is_clear).collect();
    counts.shuffle(random);
    let choices = counts.into_iter().chain([nearest]);
    let choices =
        choices.flat_map(|count| hands.iter().map(move |hand| (counting.picture(*hand, count.into()), count)));
    let (position, count) = typical(choices, coach)?;
    Some((question(&position, Some((count, counting)), random), Key { position, count: Some((count, turning)) }))
}

impl Key {
    pub(super) fn why(&self, book: &Playbook, system: SystemName, taken: Option<Action>) -> Explanation {
        let (level, count) = self.count.map_or((Level::Basic, 0), |(count, _)| (Level::Counter, count));
        Coach::new(book, level).counting(system).explain(&self.position, count.into(), taken)
    }

    pub(super) fn grade(
        &self,
        book: &Playbook,
        system: SystemName,
        taken: Action,
        learner: &mut Learner,
        now: Duration,
    ) -> Grade {
        let (level, subject, count) = match self.count {
            Some((count, _)) => (Level::Counter, Subject::Index, f64::from(count)),
            None => (Level::Basic, Subject::Chart, 0.0),
        };
        let coach = Coach::new(book, level).counting(system);
        let best = coach.best(&self.position, count);
        let verdict = coach.verdict(&self.position, count, taken, taken == best).about(subject);
        learner.record_play(now, &verdict);

        let advice = match self.count {
            Some((_, Turning { index, below, above, .. })) => {
                let index = Counting::new(book, system).phrase(index);
                format!("{} from {index} up, and {below} below that.", capital(above.name()))
            }
            None => coach.advice(&self.position, count, best),
        };
        let doing = |action| doing_at(&self.position, action);
        let text = if verdict.correct {
            format!("Right. {advice}")
        } else {
            format!("{} is better: {} costs {}. {advice}", capital(doing(best)), doing(taken), price(verdict.cost))
        };
        Grade::new(verdict.correct, Answer::Play(best), verdict.cost, text)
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

/// The first hand and true count where what is taught is exactly best, so that no right answer is marked wrong.
fn typical(choices: impl Iterator<Item = (Position, i32)>, coach: Coach) -> Option<(Position, i32)> {
    let mut choices = choices.peekable();
    let first = choices.peek().copied();
    choices.find(|(hand, count)| hand.values().best() == coach.best(hand, f64::from(*count))).or(first)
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
    let (staked, stake) = match Staked::of(&position.holding()) {
        Staked::Bet => ("", HandStake::BET),
        Staked::Token => (", on a free hand", HandStake::TOKEN),
        Staked::Doubled => (", after a double", HandStake::BET.doubled(false)),
    };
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
