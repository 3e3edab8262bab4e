//! What an exam's answers come to.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::sitting::{Answered, What};
use crate::Stake;
use crate::players::VARIANCE;
use crate::trainer::counting::Counting;
use crate::trainer::words::{self, signed};
use crate::trainer::{Answer, CellId, Coach, Verdict};

/// The share of each kind of answer that must be right, and of the plan's win that must be kept.
const PASS_PERCENT: u32 = 90;
/// Fewer say too little: the count is asked only a few times, and may never call for a big bet.
pub(super) const ROUNDS_TO_PASS: u32 = 40;

pub fn pass_mark() -> String {
    format!(
        "To pass, play {ROUNDS_TO_PASS} rounds or more, get {PASS_PERCENT}% each of the counts, bets and plays right, \
         and keep {PASS_PERCENT}% of the plan's win."
    )
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Skill {
    Counting,
    Betting,
    Playing,
}

/// An exam in figures, as it is remembered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Marks {
    pub rounds: u32,
    /// For each [`Skill`]: how many were asked, and how many of those were wrong.
    answers: [(u32, u32); 3],
    pub seconds_a_round: f64,
    /// The share of the plan's win, in percent. `None` for a plan that loses.
    pub kept: Option<f64>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Slip {
    pub round: u32,
    pub skill: Skill,
    pub given: Answer,
    pub best: Answer,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ExamResult {
    pub marks: Marks,
    pub slips: Vec<Slip>,
}

impl Marks {
    /// How many were asked, and how many of those were wrong.
    pub fn answers(&self, skill: Skill) -> (u32, u32) {
        self.answers[skill as usize]
    }

    pub fn has_passed(&self) -> bool {
        let is_enough = |&(asked, wrong): &(u32, u32)| 100 * asked.saturating_sub(wrong) >= PASS_PERCENT * asked;
        self.rounds >= ROUNDS_TO_PASS
            && self.answers.iter().all(is_enough)
            && self.kept.is_none_or(|kept| kept >= PASS_PERCENT.into())
    }
}

/// What a plan's bets are worth over all the counts, in units a round.
struct Worth {
    win: f64,
    /// The bankroll for which they are, on the whole, Kelly bets.
    bankroll: f64,
}

fn staked(stake: Option<Stake>) -> f64 {
    stake.map_or(0.0, |stake| stake.units * f64::from(stake.hands))
}

impl Worth {
    fn of(counting: Counting) -> Worth {
        let (win, square) = counting.method().frequencies().fold((0.0, 0.0), |(win, square), (count, frequency)| {
            let bet = staked(counting.stake(count, false));
            (win + frequency * bet * counting.edge(count), square + frequency * bet * bet)
        });
        Worth { win, bankroll: VARIANCE * square / win }
    }

    /// Too much with the edge wins more on average, so it is charged for its risk, as a Kelly bettor would charge it.
    fn cost(&self, edge: f64, given: f64, best: f64) -> f64 {
        let risk = VARIANCE * (given * given - best * best).max(0.0) / (2.0 * self.bankroll);
        (edge * (best - given) + risk).max(0.0)
    }
}

impl ExamResult {
    /// Also gives the verdict on each play.
    pub(super) fn of(answered: &[Answered], spent: Duration, coach: &Coach) -> (ExamResult, Vec<Verdict>) {
        let (counting, rounds) = (coach.counter(), answered.last().map_or(0, |last| last.round));
        let (worth, ramp) = (Worth::of(counting), &counting.plan().ramp);
        let (mut answers, mut slips, mut verdicts, mut cost) = ([(0, 0); 3], Vec::new(), Vec::new(), 0.0);
        for Answered { round, what } in answered {
            let (skill, slip) = match *what {
                What::Count { given, best } => {
                    let text = format!("The running count was {}, not {}.", signed(best), signed(given));
                    (
                        Skill::Counting,
                        ((given - best).abs() > 0.05).then_some((Answer::Number(given), Answer::Number(best), text)),
                    )
                }
                What::Bet { count, given, best } => {
                    cost += worth.cost(counting.edge(count), staked(given), staked(best));
                    let said = |stake: Option<Stake>, [out, bet]: [&str; 2]| {
                        stake.map_or(out.into(), |stake| format!("{bet} {}", counting.stake_in_words(stake)))
                    };
                    let (plan, you) = (said(best, ["sits out", "bets"]), said(given, ["sat out", "bet"]));
                    let has_fewer = given.zip(best).is_some_and(|(given, best)| given.hands == 1 && best.hands > 1);
                    let hands = if has_fewer { " on one hand" } else { "" };
                    let text = format!("At {} the plan {plan}, and you {you}{hands}.", counting.phrase(count));
                    let amount = |stake: Option<Stake>| Answer::Number(stake.map_or(0.0, |stake| ramp.amount(stake)));
                    (Skill::Betting, (given != best).then(|| (amount(given), amount(best), text)))
                }
                What::Play { ref position, count, units, given, is_right } => {
                    let verdict = coach.verdict(&counting.picture(**position, count), count, given, is_right);
                    cost += units * verdict.cost;
                    let hand = CellId::of(position).map_or("21".into(), CellId::name);
                    let (hand, exception) = (words::capital(&hand), counting.exception(position, count, given));
                    let (best, count) = (verdict.best, counting.phrase(count));
                    let text = format!("{hand} at {count}: the plan says {best}, not {given}.{exception}");
                    verdicts.push(verdict);
                    (Skill::Playing, (!is_right).then_some((Answer::Play(given), Answer::Play(best), text)))
                }
            };
            let (asked, wrong) = answers[skill as usize];
            answers[skill as usize] = (asked + 1, wrong + u32::from(slip.is_some()));
            slips.extend(slip.map(|(given, best, text)| Slip { round: *round, skill, given, best, text }));
        }
        let each = f64::from(rounds.max(1));
        let kept = (worth.win > 0.0).then(|| (100.0 * (1.0 - cost / (each * worth.win))).max(0.0));
        (
            ExamResult { marks: Marks { rounds, answers, seconds_a_round: spent.as_secs_f64() / each, kept }, slips },
            verdicts,
        )
    }
}
