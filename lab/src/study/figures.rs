//! A counter's figures, and their standard errors.

use std::collections::BTreeMap;

use blackjack_strategy::Ramp;
use serde_json::{Value, json};

use crate::sim::Sums;

pub(super) type ByCount = BTreeMap<i32, Sums>;

/// Sums over all rounds watched, in units.
#[derive(Clone, Copy, Default)]
pub(super) struct Moments {
    rounds: f64,
    net: f64,
    net_squared: f64,
    /// With its luck left in.
    plain_net: f64,
}

impl Moments {
    /// What rounds played for one unit would have come to with this ramp.
    pub(super) fn of(by_count: &ByCount, ramp: &Ramp) -> Moments {
        by_count.iter().fold(Moments::default(), |all, (&count, sums)| {
            let ((net, squared), units) = (sums.nets(), ramp.at(count.into()).units);
            let (net, net_squared, plain_net) = (net * units, squared * units * units, sums.plain_net() * units);
            all.plus(1.0, Moments { rounds: sums.rounds as f64, net, net_squared, plain_net })
        })
    }

    fn plus(self, times: f64, other: Moments) -> Moments {
        Moments {
            rounds: self.rounds + times * other.rounds,
            net: self.net + times * other.net,
            net_squared: self.net_squared + times * other.net_squared,
            plain_net: self.plain_net + times * other.plain_net,
        }
    }

    pub(super) fn figures(self) -> Figures {
        let ev = self.net / self.rounds;
        Figures {
            ev,
            sd: (self.net_squared / self.rounds - ev * ev).max(0.0).sqrt(),
            plain_ev: self.plain_net / self.rounds,
        }
    }
}

/// Of one round watched, in units.
#[derive(Clone, Copy)]
pub(crate) struct Figures {
    ev: f64,
    sd: f64,
    plain_ev: f64,
}

impl Figures {
    pub(crate) fn ev(self) -> f64 {
        self.ev
    }

    pub(crate) fn sd(self) -> f64 {
        self.sd
    }

    /// With another bet, which adds this to the mean of a round and this to the mean of its square.
    pub(crate) fn plus(self, ev: f64, squares: f64) -> Figures {
        let variance = self.sd.powi(2) + self.ev.powi(2) + squares - (self.ev + ev).powi(2);
        Figures { ev: self.ev + ev, sd: variance.max(0.0).sqrt(), plain_ev: self.plain_ev + ev }
    }

    /// The desirability index.
    pub(crate) fn di(self) -> f64 {
        if self.sd > 0.0 { 1000.0 * self.ev / self.sd } else { 0.0 }
    }

    /// The win in 100 rounds on a bankroll of 10,000 at full Kelly, which stakes nothing on a losing game.
    pub(crate) fn score(self) -> f64 {
        self.di().max(0.0).powi(2)
    }

    /// The rounds after which the expected win is one standard deviation: infinite in a losing game.
    pub(crate) fn n0(self) -> f64 {
        1e6 / self.score()
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Estimate {
    pub(crate) value: f64,
    pub(crate) error: f64,
}

impl Estimate {
    /// The share of independent trials that came true.
    pub(crate) fn percent(trials: impl ExactSizeIterator<Item = bool>) -> Estimate {
        let count = trials.len() as f64;
        let percent = 100.0 * trials.filter(|&is_true| is_true).count() as f64 / count;
        Estimate { value: percent, error: (percent * (100.0 - percent) / count).sqrt() }
    }
}

/// Figures with what they would be without each batch of rounds, which gives standard errors by the jackknife.
pub(crate) struct Measured {
    all: Figures,
    without_each: Vec<Figures>,
}

impl Measured {
    pub(super) fn new(batches: Vec<Moments>) -> Measured {
        let all = batches.iter().fold(Moments::default(), |all, &batch| all.plus(1.0, batch));
        Measured { all: all.figures(), without_each: batches.iter().map(|&it| all.plus(-1.0, it).figures()).collect() }
    }

    pub(crate) fn figures(&self) -> Figures {
        self.all
    }

    pub(crate) fn estimate(&self, figure: impl Fn(Figures) -> f64) -> Estimate {
        Estimate { value: figure(self.all), error: jackknife(self.without_each.iter().map(|&it| figure(it)).collect()) }
    }

    /// By how much a figure exceeds that of `other`. Luck that the two had in common is no part of the error.
    pub(crate) fn over(&self, other: &Measured, figure: impl Fn(Figures) -> f64) -> Estimate {
        let pairs = self.without_each.iter().zip(&other.without_each);
        let error = jackknife(pairs.map(|(&own, &other)| figure(own) - figure(other)).collect());
        Estimate { value: figure(self.all) - figure(other.all), error }
    }

    /// What is infinite is `null`.
    pub(super) fn as_json(&self) -> Value {
        let figures =
            [Figures::ev, Figures::sd, Figures::score, Figures::n0, Figures::di, |round: Figures| round.plain_ev];
        let mut object = json!({});
        for (name, figure) in
            ["ev_per_round", "sd_per_round", "score", "n0", "di", "plain_ev_per_round"].into_iter().zip(figures)
        {
            let Estimate { value, error } = self.estimate(figure);
            object[name] = value.into();
            object["standard_errors"][name] = error.into();
        }
        object
    }
}

pub(super) fn jackknife(without_each: Vec<f64>) -> f64 {
    let count = without_each.len() as f64;
    let mean = without_each.iter().sum::<f64>() / count;
    (without_each.iter().map(|value| (value - mean).powi(2)).sum::<f64>() * (count - 1.0) / count).sqrt()
}
