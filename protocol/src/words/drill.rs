//! Tells a drill: what it is, each question, and each grade.

use blackjack_engine::{Preset, SystemName};

use super::exam::flashed;
use super::page::Page;
use super::{exam, game_name};
use crate::Drill;
use crate::message::{DrillKind, DrillView, Graded, Question};

/// The score is told after this many answers.
const SCORE_EVERY: u32 = 10;

/// Who shows the cards of a count.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Cards {
    /// They are written out together, since netcat cannot take a card away again.
    #[default]
    Written,
    /// The client flashes them.
    Flashed,
}

/// `Basic strategy, soft`.
pub fn drill_name(view: &DrillView) -> String {
    let name = match view.kind {
        DrillKind::Basic => "Basic strategy",
        DrillKind::Indices => "Index plays",
        DrillKind::Count => "The running count",
        DrillKind::TrueCount if asks_only_the_bet(view) => "The bet",
        DrillKind::TrueCount => "The true count",
        DrillKind::Learn => &format!("Learn {}", game_taught(view)),
        DrillKind::Weak => "Weak spots",
        DrillKind::Exam => "The exam",
    };
    let system = view.system.filter(|&system| system != SystemName::HiLo).map(SystemName::title);
    view.part
        .as_deref()
        .or(view.own_plan.then_some("your plan"))
        .or(system)
        .map_or(name.to_owned(), |detail| format!("{name}, {detail}"))
}

fn game_taught(view: &DrillView) -> &'static str {
    Preset::matching(&view.rules).filter(|&game| game != Preset::Casino).map_or("blackjack", Preset::label)
}

/// A system that goes by its running count has no true count to ask for.
fn asks_only_the_bet(view: &DrillView) -> bool {
    matches!(view.system, Some(SystemName::Ko | SystemName::Red7))
}

/// One of a question's [steps](Question::steps), for a client that shows each in the place of the last.
pub fn flashed_step(question: &Question, step: usize, view: &DrillView) -> String {
    match (question.flashes().nth(step), question.dealt.get(step).or(question.dealt.last())) {
        (Some(cards), _) => format!("{} of {}:  {}", step + 1, question.groups.len(), flashed(cards, view)),
        (_, Some(dealt)) if let Some(hand) = question.table_after(step + 1).get(dealt.hand) => {
            format!("{}:  {}", hand.owner(), flashed(&hand.cards, view))
        }
        _ => String::new(),
    }
}

pub(super) fn introduce(page: &mut Page, view: &DrillView, cards: Cards) {
    page.gap();
    if view.kind == DrillKind::Learn {
        return page
            .say(format!("{} in a few guided hands. No chips are at stake, and leave stops.", drill_name(view)));
    }
    page.say(format!("Drill: {}. Rules: {}.", drill_name(view), game_name(&view.rules)));
    page.say(match (view.kind, cards) {
        (DrillKind::Exam, _) => "Keep the count. Each card is shown once, and each # in the tray is a quarter of a deck. Answer with a number or a play. You are marked at the end, and leave stops.",
        (DrillKind::Count, Cards::Written) => "The clock runs until you type the count. To stop, type leave.",
        (DrillKind::Count, Cards::Flashed) => "Watch the cards, then type the count. Type look to see them again, or leave.",
        (DrillKind::TrueCount, _) if asks_only_the_bet(view) => "Type a number, or leave to stop.",
        (DrillKind::TrueCount, _) => "In a tray, each # is a quarter of a deck. Type a number, or leave to stop.",
        _ => "Type the play or its letter (h s d p r, and y or n for insurance). After an answer, why gives the odds. To stop, type leave.",
    });
}

pub(super) fn question(page: &mut Page, drill: &Drill, cards: Cards) {
    let Some(question) = drill.question() else { return };
    let before = drill.last().map(|(before, _)| before);
    match &question.title {
        // A guided hand is asked again until it is right, and its grade has said what to try.
        Some(_) if before.is_some_and(|before| before.text == question.text) => return ask_for_play(page, question),
        Some(title) if before.is_none_or(|before| before.title != question.title) => {
            page.gap();
            page.say(format!("== {title} =="));
        }
        Some(_) => {}
        None if drill.view().kind == DrillKind::Exam => page.gap(),
        None => {
            let answered = question.number.saturating_sub(1);
            if answered > 0 && answered.is_multiple_of(SCORE_EVERY) {
                page.say(format!("So far: {} of {answered} right.", question.right));
            }
            page.gap();
        }
    }
    ask(page, question, drill.view(), cards);
}

/// The question alone, as it is repeated after a reply.
pub(super) fn ask(page: &mut Page, question: &Question, view: &DrillView, cards: Cards) {
    if question.title.is_some() {
        page.say(&question.text);
        return ask_for_play(page, question);
    }
    if view.kind == DrillKind::Exam {
        if cards == Cards::Written {
            exam::deal(page, question, view);
        }
        let tray = question.tray.map(|tray| format!("{tray} ")).unwrap_or_default();
        return page.say(format!("{tray}{}", question.text));
    }
    page.say(format!("{}. {}", question.number, question.text));
    if cards == Cards::Written {
        let groups: Vec<String> = question.flashes().map(|cards| flashed(cards, view)).collect();
        let (across, width) = match question.groups.iter().max() {
            Some(1) => (10, 4),
            Some(2) => (5, 10),
            _ => (1, 1),
        };
        let width = groups.iter().map(|group| group.len() + 2).fold(width, usize::max);
        for row in groups.chunks(across.min(75 / width).max(1)) {
            page.say(row.iter().fold("    ".to_owned(), |line, group| format!("{line}{group:width$}")));
        }
    }
}

fn ask_for_play(page: &mut Page, question: &Question) {
    if let Some(actions) = question.actions {
        page.say(format!("Type {actions}."));
    }
}

pub(super) fn grade(page: &mut Page, graded: &Graded, view: &DrillView) {
    let is_blunt = !graded.correct && view.kind != DrillKind::Learn;
    page.say(format!("{}{}", if is_blunt { "Wrong. " } else { "" }, graded.text));
}
