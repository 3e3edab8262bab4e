//! Turning a running count into a true count, and that into a bet.

use blackjack_engine::Rules;
use rand::RngExt;

use super::{Answer, Grade, Question, Random, Tray};
use crate::trainer::counting::Counting;
use crate::trainer::words::signed;

#[derive(Clone, Copy, Debug)]
pub(super) struct Key {
    running: i32,
    decks_left: f64,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct BetKey {
    count: f64,
}

pub(super) fn ask(rules: &Rules, counting: Counting, random: &mut Random) -> (Question, Key) {
    let (decks, deck_size) = (rules.decks(), rules.deck_size());
    // People judge a tray to half a deck, or to a quarter in a small shoe.
    let (full, step) = (rules.shoe_size(), deck_size / if decks <= 2 { 4 } else { 2 });
    let dealt = full * u16::from(rules.penetration().max(50)) / 100;
    let tray = Tray { discards: step * random.random_range(1..=dealt / step), decks, deck_size };
    let decks_left = f64::from(full - tray.discards) / f64::from(deck_size);
    let most = f64::from(tray.discards / 2);
    let running = ((random.random_range(-3.0..7.0) * decks_left).clamp(-most, most) * counting.scale()).round() as i32;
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

/// For a system that has no true count, the bet is all that there is to ask.
pub(super) fn ask_running_bet(counting: Counting, random: &mut Random) -> (Question, BetKey) {
    let [low, high] = [0.5, 6.0].map(|true_count| counting.like_hi_lo(true_count) as i32);
    let count = random.random_range(low..=high);
    let question = Question {
        text: format!("The running count is {}. {} How many units?", signed(count.into()), counting.ramp_in_words()),
        running_count: Some(count),
        lesson: Some(counting.ramp_in_words()),
        ..Question::default()
    };
    (question, BetKey { count: count.into() })
}

impl Key {
    /// Counters round in different ways, and each of them is right.
    pub(super) fn grade(&self, counting: Counting, answer: f64) -> Grade {
        let exact = self.exact();
        let correct = (answer - exact).abs() <= 0.5 || answer == exact.floor() || answer == exact.trunc();
        let (start, running) = (if correct { "Right. " } else { "" }, signed(self.running.into()));
        let (left, decks) = (self.decks_left, if self.decks_left == 1.0 { "deck" } else { "decks" });
        let text = format!("{start}With {left} {decks} left, {running} divided by {left} is {}.", signed(exact));
        let cost = if correct { 0.0 } else { cost_of_bet(counting, exact, counting.units(answer).into()) };
        Grade::new(correct, Answer::Number(exact.floor()), cost, text)
    }

    pub(super) fn ask_bet(&self, counting: Counting) -> (Question, BetKey) {
        let (count, ramp) = (self.exact().floor(), counting.ramp_in_words());
        let question = Question {
            text: format!("Rounded down, the true count is {}. {ramp} How many units?", signed(count)),
            true_count: Some(count as i32),
            lesson: Some(ramp),
            ..Question::default()
        };
        (question, BetKey { count })
    }

    fn exact(&self) -> f64 {
        f64::from(self.running) / self.decks_left
    }
}

impl BetKey {
    pub(super) fn grade(&self, counting: Counting, answer: f64) -> Grade {
        let (best, edge) = (f64::from(counting.units(self.count)), 100.0 * counting.edge(self.count));
        let (start, who) =
            (if answer == best { "Right. " } else { "" }, if edge > 0.0 { "you have" } else { "the house has" });
        let text =
            format!("{start}At {} {who} an edge of {:.1}%, and the ramp bets {best}.", signed(self.count), edge.abs());
        Grade::new(answer == best, Answer::Number(best), cost_of_bet(counting, self.count, answer), text)
    }
}

/// In units. Betting too much with the edge is a risk and not a loss, so it has no price.
fn cost_of_bet(counting: Counting, count: f64, bet: f64) -> f64 {
    let cost = counting.edge(count) * (f64::from(counting.units(count)) - bet.clamp(0.0, 100.0));
    if cost > 0.0 { cost } else { 0.0 }
}
