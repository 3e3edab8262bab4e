//! Advice and judgement at a player's own level.

use std::cell::OnceCell;
use std::sync::Arc;

use blackjack_engine::{Action, Rank, Unseen, WantedCard};
use serde::{Deserialize, Serialize};

use super::counting::Counting;
use super::explanation::explain;
use super::memory::{Recall, Subject};
use super::rule_of_thumb::RuleOfThumb;
use super::words::{capital, doing_at, price};
use super::{BetVerdict, CellId, Course, Explanation, Miss, Wager};
use crate::named::named;
use crate::position::Position;
use crate::{Chart, Impossible, Playbook, Situation, Strategy, Values};

/// What a player is expected to know. Each level is priced with the shoe that its player can picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Level {
    /// The chart, and a full shoe.
    Basic,
    /// A plan's indices and bets, and the typical shoe at its count.
    Counter,
    /// Every card that is left.
    Exact,
}

named!(Level { Basic = "basic", Counter = "counter", Exact = "exact" });

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hint {
    pub best: Action,
    pub values: Values,
}

/// A play, judged.
#[derive(Clone, Debug, PartialEq)]
pub struct Verdict {
    pub cell: Option<CellId>,
    pub best: Action,
    pub correct: bool,
    /// In opening bets; 0 if the play was correct.
    pub cost: f64,
    /// The correction; empty if the play was correct.
    pub text: String,
    recall: Option<Recall>,
    miss: Option<Miss>,
}

impl Verdict {
    /// What the play showed of the player's memory, if anything.
    pub(super) fn recall(&self) -> Option<Recall> {
        self.recall
    }

    pub(super) fn miss(&self) -> Option<&Miss> {
        self.miss.as_ref()
    }
}

/// Give it only situations under its book's rules.
#[derive(Clone, Debug)]
pub struct Coach<'a> {
    book: &'a Playbook,
    level: Level,
    course: Course,
    chart: Arc<Chart>,
    strategy: OnceCell<Strategy>,
}

impl<'a> Coach<'a> {
    pub fn new(book: &'a Playbook, level: Level) -> Coach<'a> {
        Coach {
            book,
            level,
            course: Course::default(),
            chart: book.analysis().chart().clone(),
            strategy: OnceCell::new(),
        }
    }

    /// One who teaches this plan and its chart, and not the default in Hi-Lo.
    pub fn counting(self, course: impl Into<Course>) -> Coach<'a> {
        let course = course.into();
        Coach { chart: course.chart(self.book), course, strategy: OnceCell::new(), ..self }
    }

    pub(super) fn book(&self) -> &'a Playbook {
        self.book
    }

    pub(super) fn chart(&self) -> &Chart {
        &self.chart
    }

    /// Only a counter's coach may ask, since this works out the indices.
    pub(super) fn counter(&self) -> Counting<'_> {
        Counting::new(self.book, self.strategy.get_or_init(|| self.course.strategy(self.book)))
    }

    pub fn hint(&self, situation: &Situation) -> Hint {
        let (position, count) = self.picture(situation);
        Hint { best: self.best(&position, count), values: position.values() }
    }

    /// Compares the best play with the one `taken`, if that is another, or else with the next best.
    pub fn why(&self, situation: &Situation, taken: Option<Action>) -> Explanation {
        let (position, count) = self.picture(situation);
        self.explain(&position, count, taken)
    }

    /// Explains any hand, dealt from the top of a full shoe.
    pub fn odds(&self, hand: &[impl Into<WantedCard> + Copy], upcard: Rank) -> Result<Explanation, Impossible> {
        let rules = self.book.rules();
        Ok(self.why(&Situation::dealt(rules, hand, upcard, Unseen::of(rules).counts())?, None))
    }

    /// Explains the chart's play in a cell, at any level, by a hand that is typical of it.
    /// The book must be for the cell's [game](CellId::game).
    pub fn why_cell(&self, cell: CellId) -> Explanation {
        let basic = Coach { level: Level::Basic, ..self.clone() };
        basic.explain(&basic.example(cell), 0.0, None)
    }

    /// A play is a mistake if the level calls for another, and that other is worth more.
    pub fn judge(&self, situation: &Situation, taken: Action) -> Verdict {
        let (position, count) = self.picture(situation);
        let best = self.best(&position, count);
        let excused = taken == best || (self.level == Level::Counter && self.some_count_plays(situation, count, taken));
        self.verdict(&position, count, taken, excused || position.values().cost(best, taken) == Some(0.0))
    }

    /// `None` unless the level is [`Level::Counter`] and the game is played for chips.
    pub fn judge_bet(&self, wager: &Wager) -> Option<BetVerdict> {
        (self.level == Level::Counter && self.book.rules().betting()).then(|| wager.judge(self.counter()))
    }

    pub(super) fn verdict(&self, position: &Position, count: f64, taken: Action, correct: bool) -> Verdict {
        let (best, by_chart) = (self.best(position, count), self.by_chart(position));
        let subject = match self.level {
            Level::Counter if best != by_chart => Some(Subject::Index),
            // No drill could teach what only the exact cards call for.
            Level::Exact if best != by_chart && (correct || taken == by_chart) => None,
            _ => Some(Subject::Chart),
        };
        self.verdict_on(subject, position, count, taken, correct)
    }

    /// The same for a question that was about a `subject`, whatever its answer turned out to be.
    pub(super) fn verdict_on(
        &self,
        subject: Option<Subject>,
        position: &Position,
        count: f64,
        taken: Action,
        correct: bool,
    ) -> Verdict {
        let (best, cell) = (self.best(position, count), CellId::of(position));
        let cost = if correct { Some(0.0) } else { position.values().cost(best, taken) };
        let text = if correct {
            String::new()
        } else {
            let exception = (self.level == Level::Counter).then(|| self.counter().exception(position, count, taken));
            let (reproof, advice) = (reproof(position, best, taken, cost), self.advice(position, count, best));
            format!("{reproof} {advice}{}", exception.unwrap_or_default())
        };
        let recall = subject.zip(cell).map(|(subject, cell)| {
            Recall::new(subject, cell, position.hand().get().size > 2 + u8::from(position.is_doubled()))
        });
        let miss = recall.filter(|_| !correct).map(|Recall { subject, cell, .. }| {
            Miss::new(cell, self.book.rules(), position, (subject == Subject::Index).then_some((count, &self.course)))
        });
        Verdict { cell, best, correct, cost: cost.unwrap_or_default(), text, recall, miss }
    }

    pub(super) fn best(&self, position: &Position, count: f64) -> Action {
        match self.level {
            Level::Basic => self.by_chart(position),
            Level::Counter => self.counter().play(position, count),
            Level::Exact => position.values().best(),
        }
    }

    /// The rule of thumb, and why `best` departs from it if it does.
    pub(super) fn advice(&self, position: &Position, count: f64, best: Action) -> String {
        let (thumb, basic) = (RuleOfThumb::of(position, &self.chart), self.book.analysis().chart());
        let is_basic = best == position.by_chart(basic);
        let cause = match self.level {
            _ if best == self.by_chart(position) && !is_basic => {
                return format!("By your own chart, {}.", thumb.rule());
            }
            _ if best == self.by_chart(position) => return thumb.sentence(),
            Level::Counter => format!("at {}", self.counter().phrase(count)),
            _ => "with exactly these cards gone".into(),
        };
        format!("As a rule, {}; but {cause}, {best}.", thumb.rule())
    }

    /// A hand of the cell for which the chart's play is truly the best, with two cards if there is one.
    fn example(&self, cell: CellId) -> Position {
        let hands = || [2, 3].into_iter().flat_map(|cards| cell.positions(self.book.rules(), cards));
        let typical = hands().find(|position| position.values().best() == self.by_chart(position));
        typical.or_else(|| hands().next()).expect("every cell has a hand of two or three cards")
    }

    /// The decision with the shoe that this level knows of, and for a counter the count.
    fn picture(&self, situation: &Situation) -> (Position, f64) {
        let position = situation.position();
        match self.level {
            Level::Basic => (position.off_the_top(), 0.0),
            Level::Counter => {
                let method = self.counter().method();
                let count = method.for_play(&situation.count(method.system()));
                (self.counter().picture(position, count), count)
            }
            Level::Exact => (position, 0.0),
        }
    }

    pub(super) fn explain(&self, position: &Position, count: f64, taken: Option<Action>) -> Explanation {
        let best = self.best(position, count);
        explain(position, best, taken, &self.advice(position, count, best))
    }

    fn by_chart(&self, position: &Position) -> Action {
        position.by_chart(&self.chart)
    }

    /// Whether a counter who is a little out could take this action.
    fn some_count_plays(&self, situation: &Situation, count: f64, taken: Action) -> bool {
        let (counter, position) = (self.counter(), situation.position());
        let exact = counter.exact(&situation.count(counter.method().system()), false);
        counter.within_slack(count, exact).any(|count| counter.play(&position, count) == taken)
    }
}

/// Why the play `taken` is wrong. Its `cost` is 0 where a plan's own play is no better.
pub(super) fn reproof(position: &Position, best: Action, taken: Action, cost: Option<f64>) -> String {
    let doing = |action| doing_at(position, action);
    match cost {
        Some(0.0) => format!("The plan is to {best}."),
        Some(cost) => format!("{} is better: {} costs {}.", capital(doing(best)), doing(taken), price(cost)),
        None => format!("{} is better: {} is not allowed.", capital(doing(best)), doing(taken)),
    }
}
