//! Tells how a player's decisions have gone, and where they are weak.

use super::page::{Page, counted};
use super::{exam, game_name};
use crate::message::{CoachLevel, Progress, Tally};

const DAYS_SHOWN: usize = 7;

pub(super) fn tell(page: &mut Page, progress: &Progress) {
    let Progress { all, level, tables, drills, counting, days, weakest, exams, pass_mark } = progress;
    if all.decisions == 0 && counting.decisions == 0 && exams.is_empty() {
        return page.say("There is no progress to show yet. Type learn, drill or play to begin.");
    }
    let heading = ["", "Decisions", "Mistakes", "Cost, of your bets"].map(str::to_owned);
    let parts = [("In all", all), ("At tables", tables), ("In drills", drills)];
    let parts = parts.into_iter().filter(|(_, tally)| tally.decisions > 0).map(|(name, tally)| row(name.into(), tally));
    let recent = &days[days.len().saturating_sub(DAYS_SHOWN)..];
    if all.decisions > 0 {
        page.say("Your progress:");
        page.columns(
            [heading].into_iter().chain(parts).chain(recent.iter().map(|day| row(when(day.days_ago), &day.tally))),
        );
    }
    if counting.decisions > 0 {
        let right = counting.decisions.saturating_sub(counting.mistakes);
        page.say(format!("Counting: {right} of {} right.", counted(counting.decisions, "answer")));
    }
    if !exams.is_empty() {
        page.say("Your exams, with the errors in each:");
        let heading = ["", "Counting", "Betting", "Playing", "Seconds", "Kept", ""].map(str::to_owned);
        page.columns([heading].into_iter().chain(exams[exams.len().saturating_sub(DAYS_SHOWN)..].iter().map(|past| {
            let [counting, betting, playing, seconds, kept, verdict] = exam::summary(&past.marks);
            [when(past.days_ago), counting, betting, playing, seconds, kept, verdict]
        })));
        page.say(pass_mark);
    }
    if let Some(worst) = weakest.first() {
        page.say("Your weak spots, the worst first:");
        page.columns(weakest.iter().map(|weak| {
            let cost = format!("which cost {:.2} of a bet", weak.cost);
            let game = weak
                .rules
                .filter(|rules| *rules != Default::default())
                .map(|rules| format!(" ({})", game_name(&rules)));
            let (index, game) = (if weak.index { ", by the count" } else { "" }, game.unwrap_or_default());
            [format!("{}{index}", weak.name), format!("{} of {} wrong, {cost}{game}", weak.mistakes, weak.decisions)]
        }));
        let (index, hand) = (if worst.index { "index " } else { "" }, worst.cell.replace('-', " "));
        page.say(format!("Type drill weak to work on them. For a reason, type why {index}{hand}"));
    }
    if *level == CoachLevel::Off {
        page.say("To be corrected as you play at a table, type coach basic.");
    }
}

fn row(name: String, tally: &Tally) -> [String; 4] {
    [name, format!("{:>9}", tally.decisions), format!("{:>8}", tally.mistakes), format!("{:>6.2}%", tally.cost_percent)]
}

fn when(days_ago: u32) -> String {
    match days_ago {
        0 => "Today".into(),
        1 => "Yesterday".into(),
        days => format!("{days} days ago"),
    }
}
