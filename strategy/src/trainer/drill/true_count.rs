//! Turning a running count into a true count, and that into a bet.

use rand::RngExt;

use super::{Answer, Dice, Grade, Question, Tray};
use crate::Playbook;
use crate::trainer::wager::{ramp_in_words, units};
use crate::trainer::words::signed;

#[derive(Clone, Copy, Debug)]
pub(super) struct Key {
    running: i32,
    decks_left: f64,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct BetKey {
    true_count: f64,
}

pub(super) fn ask(book: &Playbook, dice: &mut Dice) -> (Question, Key) {
    let decks = book.rules().decks();
    // People judge a tray to half a deck, or to a quarter in a small shoe.
    let (full, step) = (52 * u16::from(decks), if decks <= 2 { 13 } else { 26 });
    let dealt = full * u16::from(book.rules().penetration().max(50)) / 100;
    let tray = Tray { discards: step * dice.random_range(1..=dealt / step), decks };
    let decks_left = f64::from(full - tray.discards) / 52.0;
    let most = f64::from(tray.discards / 2);
    let running = (dice.random_range(-3.0..7.0) * decks_left).round().clamp(-most, most) as i32;
    let question = Question {
        text: format!(
            "The running count is {}, and the discard tray of this {decks}-deck shoe is {tray}. \
             What is the true count?",
            signed(running.into())
        ),
        running_count: Some(running),
        tray: Some(tray),
        ..Question::default()
    };
    (question, Key { running, decks_left })
}

impl Key {
    /// Counters round in different ways, and each of them is right.
    pub(super) fn grade(&self, book: &Playbook, answer: f64) -> Grade {
        let exact = self.exact();
        let correct = (answer - exact).abs() <= 0.5 || answer == exact.floor() || answer == exact.trunc();
        let (start, running) = (if correct { "Right. " } else { "" }, signed(self.running.into()));
        let (left, decks) = (self.decks_left, if self.decks_left == 1.0 { "deck" } else { "decks" });
        let text = format!("{start}With {left} {decks} left, {running} divided by {left} is {}.", signed(exact));
        let cost = if correct { 0.0 } else { cost_of_bet(book, exact, units(answer).into()) };
        Grade::new(correct, Answer::Number(exact.floor()), cost, text)
    }

    pub(super) fn ask_bet(&self) -> (Question, BetKey) {
        let true_count = self.exact().floor();
        let question = Question {
            text: format!(
                "Rounded down, the true count is {}. {} How many units?",
                signed(true_count),
                ramp_in_words()
            ),
            true_count: Some(true_count as i32),
            ..Question::default()
        };
        (question, BetKey { true_count })
    }

    fn exact(&self) -> f64 {
        f64::from(self.running) / self.decks_left
    }
}

impl BetKey {
    pub(super) fn grade(&self, book: &Playbook, answer: f64) -> Grade {
        let (best, edge) = (f64::from(units(self.true_count)), 100.0 * book.hi_lo().edge(self.true_count));
        let (start, who) =
            (if answer == best { "Right. " } else { "" }, if edge > 0.0 { "you have" } else { "the house has" });
        let text = format!(
            "{start}At {} {who} an edge of {:.1}%, and the ramp bets {best}.",
            signed(self.true_count),
            edge.abs()
        );
        Grade::new(answer == best, Answer::Number(best), cost_of_bet(book, self.true_count, answer), text)
    }
}

/// In units. Betting too much with the edge is a risk and not a loss, so it has no price.
fn cost_of_bet(book: &Playbook, true_count: f64, bet: f64) -> f64 {
    let cost = book.hi_lo().edge(true_count) * (f64::from(units(true_count)) - bet.clamp(0.0, 100.0));
    if cost > 0.0 { cost } else { 0.0 }
}
