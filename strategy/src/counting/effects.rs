//! How closely a system's tags follow what each card is really worth.

use blackjack_engine::{Action, Rules};
use rayon::prelude::*;

use super::System;
use crate::Row;
use crate::analysis::Game;
use crate::odds::{ACE, Pool, VALUES, insurance};

/// Playing efficiency is by custom quoted for one deck with this many cards unseen.
const UNSEEN: f64 = 20.0;

/// What taking one card of each value out of one deck does to something, less the mean of that.
#[derive(Clone, Copy, Debug)]
struct Removal {
    effects: [f64; 10],
    has_pip_tens: bool,
}

/// The effects of removal: on a game's return, on insurance, and on the choices with a hard 10 to 16.
#[derive(Clone, Debug)]
pub struct Effects {
    bet: Removal,
    insurance: Choice,
    choices: Vec<Choice>,
}

#[derive(Clone, Copy, Debug)]
struct Choice {
    frequency: f64,
    /// By how much basic strategy is right off the top.
    margin: f64,
    removal: Removal,
}

impl Effects {
    /// From the exact odds of these rules with one deck, as published figures are. Works on the current rayon pool.
    pub fn of(rules: &Rules) -> Effects {
        let deck = Pool::deck(rules.pip_tens());
        let games: Vec<_> = VALUES.into_par_iter().map(|v| Game::solve(rules, &deck.without_one(v), |_| 0.0)).collect();
        let cells = (10..=16).flat_map(|total| VALUES.map(move |upcard| (total, upcard)));
        let choices = cells.filter_map(|(total, upcard)| {
            let action = if total < 12 { Action::Double } else { Action::Stand };
            let margins = games.iter().map(|game| game.margins.get(Row::Hard(total), upcard, action));
            let margins: Vec<_> = margins.collect::<Option<_>>()?;
            Some(Choice {
                frequency: deck.chance(upcard) * deck.mean(|value| margins[value].chance),
                margin: deck.mean(|value| margins[value].gain).abs(),
                removal: Removal::of(rules, |value| margins[value].gain),
            })
        });
        Effects {
            bet: Removal::of(rules, |value| games[value].expected),
            insurance: Choice {
                frequency: deck.chance(ACE),
                margin: insurance(&deck.without_one(ACE)).abs(),
                removal: Removal::of(rules, |value| insurance(&deck.without_one(value))),
            },
            choices: choices.collect(),
        }
    }

    /// How well the tags, without any side count, follow the game's return.
    pub fn betting_correlation(&self, system: &System) -> f64 {
        self.bet.correlation(system)
    }

    pub fn insurance_correlation(&self, system: &System) -> f64 {
        self.insurance.removal.correlation(system)
    }

    /// What changing plays by the count gains, as a share of what knowing every card gains (Peter Griffin's measure).
    pub fn playing_efficiency(&self, system: &System) -> f64 {
        let gain = |correlation: &dyn Fn(&Removal) -> f64| -> f64 {
            let choices = self.choices.iter().chain([&self.insurance]);
            choices.map(|choice| choice.gain(correlation(&choice.removal).abs())).sum()
        };
        gain(&|removal| removal.correlation(system)) / gain(&|_| 1.0)
    }
}

impl Choice {
    /// What departing from basic strategy gains, if the margin that the count predicts is normally distributed.
    fn gain(&self, correlation: f64) -> f64 {
        let cards = Pool::deck(self.removal.has_pip_tens).size();
        let deviation = correlation * (self.removal.mean_square() * (cards - 1.0) * (cards - UNSEEN) / UNSEEN).sqrt();
        if deviation <= 0.0 {
            return 0.0;
        }
        let z = self.margin / deviation;
        let density = (-z * z / 2.0).exp() / std::f64::consts::TAU.sqrt();
        self.frequency * deviation * (density - z * libm::erfc(z / std::f64::consts::SQRT_2) / 2.0)
    }
}

impl Removal {
    fn of(rules: &Rules, without: impl Fn(usize) -> f64) -> Removal {
        let (has_pip_tens, mean) = (rules.pip_tens(), Pool::deck(rules.pip_tens()).mean(&without));
        Removal { effects: std::array::from_fn(|value| without(value) - mean), has_pip_tens }
    }

    fn mean_square(&self) -> f64 {
        Pool::deck(self.has_pip_tens).mean(|value| self.effects[value].powi(2))
    }

    fn correlation(&self, system: &System) -> f64 {
        let system = system.for_deck(self.has_pip_tens);
        let (tags, spread) = (system.tags(), (self.mean_square() * system.mean_square()).sqrt());
        if spread > 0.0 { system.deck().mean(|value| self.effects[value] * tags[value]) / spread } else { 0.0 }
    }
}
