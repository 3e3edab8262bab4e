//! Tells a counter's plan, an exam's cards, and its result.

use blackjack_engine::{Card, SystemName};

use super::page::{Page, counted};
use super::twentyone::ranks;
use super::{rules_in_full, sevens};
use crate::message::{Answers, DrillView, ExamResult, Marks, Plan, Question};

pub(super) fn plan(page: &mut Page, plan: &Plan) {
    page.say(if plan.own {
        "Your plan, which the coach, the drills and the exam go by:"
    } else {
        "You have the default plan:"
    });
    page.say(format!("Rules: {}.", rules_in_full(&plan.rules)));
    plan.terms.iter().for_each(|term| page.say(term));
    // A plan reads the same with a space after each comma, where its line can then be broken.
    page.say(format!("In words: {}", plan.text.replace(',', ", ")));
    page.say(match plan.own {
        true => "Type drill indices, drill truecount or exam. To drop the plan, type plan off.",
        false => "For your own, type plan and the line that blackjack-lab report prints.",
    });
}

/// Each card once, so that none is counted twice.
pub(super) fn deal(page: &mut Page, question: &Question, view: &DrillView) {
    let rows = question.table.iter().enumerate().filter_map(|(place, hand)| {
        let cards: Vec<_> = question.dealt.iter().filter(|dealt| dealt.hand == place).map(|dealt| dealt.card).collect();
        let more = if cards.len() < hand.cards.len() { "+ " } else { "" };
        (!cards.is_empty()).then(|| [hand.owner(), format!("{more}{}", flashed(&cards, view))])
    });
    page.columns(rows);
}

pub(super) fn result(page: &mut Page, ExamResult { marks, errors, pass_mark }: &ExamResult) {
    page.gap();
    page.say(if marks.passed { "You passed. You are ready." } else { "You have not passed yet." });
    let row = |name: &str, Answers { asked, errors }| [name.into(), format!("{} in {asked}", counted(errors, "error"))];
    page.columns([row("Counting", marks.counting), row("Betting", marks.betting), row("Playing", marks.playing)]);
    page.say(format!("{} took {:.1} seconds each.", counted(marks.rounds, "round"), marks.seconds_per_hand));
    page.say(match marks.kept_percent {
        Some(kept) => format!("You would keep {}% of the plan's win.", kept.floor()),
        None => "This plan does not win, so there is no win to keep.".into(),
    });
    page.columns(errors.iter().map(|error| [format!("Round {}", error.round), error.text.clone()]));
    page.say(pass_mark);
}

/// The errors in counting, betting and playing, the seconds a hand, the share kept, and the verdict.
pub(super) fn summary(marks: &Marks) -> [String; 6] {
    let [counting, betting, playing] =
        [marks.counting, marks.betting, marks.playing].map(|Answers { asked, errors }| format!("{errors} of {asked}"));
    let kept = marks.kept_percent.map_or("-".into(), |kept| format!("{}%", kept.floor()));
    let verdict = if marks.passed { "passed" } else { "not yet" };
    [counting, betting, playing, format!("{:.1}", marks.seconds_per_hand), kept, verdict.into()]
}

/// Cards to count, by their ranks. Where the drill's system tells sevens apart, they have their colours.
pub(super) fn flashed(cards: &[Card], view: &DrillView) -> String {
    let name = |card: &Card| match sevens::colour(card) {
        Some(colour) if view.system == Some(SystemName::Red7) => format!("{colour}7"),
        _ => ranks(&[*card]),
    };
    cards.iter().map(name).collect::<Vec<_>>().join(" ")
}
