//! Advice and judgement at a player's own level.

use blackjack_engine::{Action, Rank, SystemName, Unseen, WantedCard};
use serde::{Deserialize, Serialize};

use super::counting::Counting;
use super::explanation::explain;
use super::memory::{Recall, Subject};
use super::rule_of_thumb::RuleOfThumb;
use super::syllabus::INDEX_REACH;
use super::words::{capital, doing_at, price};
use super::{BetVerdict, CellId, Explanation, Wager};
use crate::named::named;
use crate::position::Position;
use crate::{Impossible, Playbook, Situation, Values};

/// No play is tabled for a count beyond this, in Hi-Lo's points.
const FURTHEST_COUNT: f64 = 15.0;

/// What a player is expected to know. Each level is priced with the shoe that its player can picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Level {
    /// The chart, and a full shoe.
    Basic,
    /// A counting system's indices and bets, and the typical shoe at its count.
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
}

impl Verdict {
    /// What the play showed of the player's memory, if anything.
    pub(super) fn recall(&self) -> Option<Recall> {
        self.recall
    }

    /// The same for a question that was about `subject`, whatever its answer turned out to be.
    pub(super) fn about(self, subject: Subject) -> Verdict {
        Verdict { recall: self.recall.map(|recall| Recall { subject, ..recall }), ..self }
    }
}

/// Give it only situations under its book's rules.
#[derive(Clone, Copy, Debug)]
pub struct Coach<'a> {
    book: &'a Playbook,
    level: Level,
    system: SystemName,
}

impl<'a> Coach<'a> {
    pub fn new(book: &'a Playbook, level: Level) -> Coach<'a> {
        Coach { book, level, system: SystemName::HiLo }
    }

    /// One for whom [`Level::Counter`] means this system, and not Hi-Lo.
    pub fn counting(self, system: SystemName) -> Coach<'a> {
        Coach { system, ..self }
    }

    /// Only a counter's coach may ask, since this works out the indices.
    fn counter(&self) -> Counting<'a> {
        Counting::new(self.book, self.system)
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
        let basic = Coach::new(self.book, Level::Basic);
        basic.explain(&basic.example(cell), 0.0, None)
    }

    /// A play is a mistake if the level calls for another, and that other is worth more.
    pub fn judge(&self, situation: &Situation, taken: Action) -> Verdict {
        let (position, count) = self.picture(situation);
        let best = self.best(&position, count);
        let excused = taken == best || (self.level == Level::Counter && self.some_count_plays(&position, count, taken));
        self.verdict(&position, count, taken, excused || position.values().cost(best, taken) == Some(0.0))
    }

    /// `None` unless the level is [`Level::Counter`] and the game is played for chips.
    pub fn judge_bet(&self, wager: &Wager) -> Option<BetVerdict> {
        (self.level == Level::Counter && self.book.rules().betting()).then(|| wager.judge(self.counter()))
    }

    pub(super) fn verdict(&self, position: &Position, count: f64, taken: Action, correct: bool) -> Verdict {
        let (best, by_chart) = (self.best(position, count), self.by_chart(position));
        let (cost, text) = if correct {
            (0.0, String::new())
        } else {
            let (cost, advice) = (position.values().cost(best, taken), self.advice(position, count, best));
            let doing = |action| doing_at(position, action);
            let loss = cost.map_or("is not allowed".into(), |cost| format!("costs {}", price(cost)));
            (cost.unwrap_or_default(), format!("{} is better: {} {loss}. {advice}", capital(doing(best)), doing(taken)))
        };
        let subject = match self.level {
            Level::Counter if best != by_chart => Some(Subject::Index),
            // No drill could teach what only the exact cards call for.
            Level::Exact if best != by_chart && (correct || taken == by_chart) => None,
            _ => Some(Subject::Chart),
        };
        let cell = CellId::of(position);
        let recall = subject.zip(cell).map(|(subject, cell)| {
            Recall::new(subject, cell, position.hand().get().size > 2 + u8::from(position.is_doubled()))
        });
        Verdict { cell, best, correct, cost, text, recall }
    }

    pub(super) fn best(&self, position: &Position, count: f64) -> Action {
        match self.level {
            Level::Basic => self.by_chart(position),
            Level::Counter => self.by_count(position, count),
            Level::Exact => position.values().best(),
        }
    }

    /// The rule of thumb, and why `best` departs from it if it does.
    pub(super) fn advice(&self, position: &Position, count: f64, best: Action) -> String {
        let thumb = RuleOfThumb::of(position, self.book.analysis().chart());
        let cause = match self.level {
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
        position.by_chart(self.book.analysis().chart())
    }

    fn by_count(&self, position: &Position, count: f64) -> Action {
        let plays = self.counter().indices().by_count();
        if position.is_insurance() && plays.insurance().is_some_and(|index| count >= index) {
            return Action::Insure;
        }
        position.by_chart(plays.chart(count))
    }

    /// Whether a counter could take this action, being a little out or knowing only the nearer indices.
    fn some_count_plays(&self, position: &Position, count: f64, taken: Action) -> bool {
        let (counter, slack) = (self.counter(), self.counter().slack());
        let within = |reach: f64| count.clamp(counter.like_hi_lo(-reach), counter.like_hi_lo(reach));
        let [far, near] = [FURTHEST_COUNT, INDEX_REACH].map(within);
        let (lowest, highest) = (far.min(near) - slack, far.max(near) + slack);
        let counts = (0..).map(|step| lowest + slack * f64::from(step)).take_while(|&count| count < highest);
        counts.chain([highest]).any(|count| self.by_count(position, count) == taken)
    }
}
