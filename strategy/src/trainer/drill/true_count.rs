//! Turning a running count into a true count, and that into a bet.

use rand::RngExt;

use super::{Answer, Asked, Grade, Question, Random, Tray};
use crate::Rounding;
use crate::trainer::counting::Counting;
use crate::trainer::words::signed;

#[derive(Clone, Copy, Debug)]
pub(super) struct Key {
    running: i32,
    discards: u16,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct BetKey {
    count: f64,
}

/// The counts from a little below the plan's first change of bet to a little above its last.
fn counts(counting: Counting, usual: [f64; 2]) -> (f64, f64) {
    let (plan, [low, high]) = (counting.plan(), usual.map(|count| counting.method().like_hi_lo(count)));
    let changes = plan.ramp.steps().iter().map(|step| step.0).chain(plan.entry.map(|entry| entry.leave));
    let reach = counting.method().usual_counts(0.0);
    let changes = changes.filter(|&count| reach.contains(&(count as i32)));
    changes.fold((low, high), |(low, high), count| (low.min(count - 1.0), high.max(count + 1.0)))
}

pub(super) fn ask(counting: Counting, is_own: bool, random: &mut Random) -> (Question, Key) {
    let rules = counting.book().rules();
    let (decks, deck_size, full) = (rules.decks(), rules.deck_size(), rules.shoe_size());
    let dealt = full * u16::from(rules.penetration().max(50)) / 100;
    // A tray is asked about only where the plan's own judgement is exact.
    let step = Some(counting.tray_step()).filter(|&step| step <= dealt).unwrap_or(deck_size / 4);
    let tray = Tray { discards: step * random.random_range(1..=dealt / step), decks, deck_size };
    let ((low, high), most) = (counts(counting, [-3.0, 7.0]), f64::from(tray.discards / 2) * counting.scale());
    let beyond =
        (random.random_range(low..high) * f64::from(full - tray.discards) / f64::from(deck_size)).clamp(-most, most);
    let running = (beyond + counting.method().system().mean() * f64::from(tray.discards)).round() as i32;
    let question = Question {
        text: format!(
            "The running count is {}, and the discard tray of this {decks}-deck shoe is {tray}. \
             What is the true count?",
            signed(running.into())
        ),
        asks: Some(Asked::TrueCount),
        lesson: is_own.then(|| counting.rounding_in_words()),
        running_count: Some(running),
        tray: Some(tray),
        ..Question::default()
    };
    (question, Key { running, discards: tray.discards })
}

/// For a system that has no true count, the bet is all that there is to ask.
pub(super) fn ask_running_bet(counting: Counting, is_own: bool, random: &mut Random) -> (Question, BetKey) {
    let (low, high) = counts(counting, [0.5, 6.0]);
    let count = random.random_range(low as i32..=high as i32);
    let question = Question { running_count: Some(count), ..ask_bet(counting, is_own, count.into()) };
    (question, BetKey { count: count.into() })
}

/// Someone with a plan of their own is meant to know its ramp.
fn ask_bet(counting: Counting, is_own: bool, count: f64) -> Question {
    let (asked, words) = Asked::bet(counting.plan());
    let lesson = match counting.plan().entry {
        _ if !is_own => Some(counting.ramp_in_words()),
        Some(entry) if entry.enter != entry.leave => Some("You are in the shoe already, and 0 leaves it.".into()),
        entry => entry.map(|_| "0 sits out.".into()),
    };
    let (name, said) = (counting.method().count_name(), lesson.as_ref().map(|it| format!(" {it}")).unwrap_or_default());
    let text = format!("The {name} is {}.{said} {words}", signed(count));
    Question { text, asks: Some(asked), lesson, ..Question::default() }
}

impl Key {
    /// Counters round in different ways, and each of them is right unless a plan of their own has chosen.
    pub(super) fn grade(&self, counting: Counting, is_own: bool, answer: f64) -> Grade {
        let (method, rounding) = (counting.method(), counting.plan().rounding);
        let ((exact, left), best) = (method.divided(self.running.into(), self.discards), self.count(counting));
        let correct = match rounding {
            Rounding::Exact => (answer - exact).abs() <= 0.5,
            _ if is_own => answer == best,
            _ => (answer - exact).abs() <= 0.5 || answer == exact.floor() || answer == exact.trunc(),
        };
        let (start, decks) = (if correct { "Right. " } else { "" }, if left == 1.0 { "deck" } else { "decks" });
        let beyond = match signed(exact * left) {
            beyond if beyond == signed(self.running.into()) => beyond,
            beyond => format!("{beyond} beyond a neutral shoe's count"),
        };
        let rounded = if is_own && signed(best) != signed(exact) {
            format!(", which your plan takes as {}", signed(best))
        } else {
            String::new()
        };
        let text =
            format!("{start}With {left} {decks} left, {beyond} divided by {left} is {}{rounded}.", signed(exact));
        let cost = if correct { 0.0 } else { cost_of_bet(counting, best, units(counting, answer)) };
        Grade::new(correct, Answer::Number(best), cost, text)
    }

    pub(super) fn ask_bet(&self, counting: Counting, is_own: bool) -> (Question, BetKey) {
        let count = self.count(counting).floor();
        (Question { true_count: Some(count as i32), ..ask_bet(counting, is_own, count) }, BetKey { count })
    }

    fn count(&self, counting: Counting) -> f64 {
        let count = counting.method().rounded(counting.method().divided(self.running.into(), self.discards).0);
        (10.0 * count).round() / 10.0 + 0.0
    }
}

impl BetKey {
    pub(super) fn grade(&self, counting: Counting, answer: f64) -> Grade {
        let (stake, ramp, edge) = (counting.stake(self.count, true), &counting.plan().ramp, counting.edge(self.count));
        let best = stake.map_or(0.0, |stake| ramp.amount(stake));
        let (start, who) =
            (if answer == best { "Right. " } else { "" }, if edge > 0.0 { "you have" } else { "the house has" });
        let advice = stake.map_or("sits out".into(), |stake| format!("bets {}", counting.stake_in_words(stake)));
        let text = format!(
            "{start}At {} {who} an edge of {:.1}%, and the plan {advice}.",
            signed(self.count),
            100.0 * edge.abs()
        );
        let cost =
            if answer == best { 0.0 } else { cost_of_bet(counting, self.count, answer / ramp.unit().unwrap_or(1.0)) };
        Grade::new(answer == best, Answer::Number(best), cost, text)
    }
}

fn units(counting: Counting, count: f64) -> f64 {
    counting.stake(count, true).map_or(0.0, |stake| stake.units)
}

/// In units. Betting too much with the edge is a risk and not a loss, so it has no price.
fn cost_of_bet(counting: Counting, count: f64, bet: f64) -> f64 {
    let cost = counting.edge(count) * (units(counting, count) - bet.clamp(0.0, 100.0));
    if cost > 0.0 { cost } else { 0.0 }
}
