//! The risk of losing a bankroll, taking results to drift and spread evenly. Amounts are in units.

use super::Figures;

/// For someone who plays for ever and never changes the unit.
pub(super) fn lifetime(round: Figures, bankroll: f64) -> f64 {
    if round.ev() > 0.0 { (-2.0 * round.ev() * bankroll / round.sd().powi(2)).exp() } else { 1.0 }
}

/// The bankroll with that lifetime `risk`: infinite in a losing game.
pub(crate) fn bankroll_for(round: Figures, risk: f64) -> f64 {
    if round.ev() > 0.0 { -risk.ln() * round.sd().powi(2) / (2.0 * round.ev()) } else { f64::INFINITY }
}

/// The chance of being down by `bankroll` at any time within so many rounds.
pub(super) fn trip(round: Figures, rounds: f64, bankroll: f64) -> f64 {
    let (win, deviation) = (round.ev() * rounds, round.sd() * rounds.sqrt());
    let below = |amount: f64| libm::erfc(-amount / deviation / std::f64::consts::SQRT_2) / 2.0;
    // In logarithms, since in a losing game the first factor can overflow while the second is all but zero.
    let recovered = (-2.0 * win * bankroll / deviation.powi(2) + below(win - bankroll).ln()).exp();
    (below(-win - bankroll) + recovered).min(1.0)
}

/// The bankroll with that `risk` on a trip.
pub(super) fn trip_bankroll_for(round: Figures, rounds: f64, risk: f64) -> f64 {
    let (mut low, mut high) = (0.0, round.ev().abs() * rounds + 10.0 * round.sd() * rounds.sqrt());
    for _ in 0..60 {
        let middle = (low + high) / 2.0;
        *(if trip(round, rounds, middle) > risk { &mut low } else { &mut high }) = middle;
    }
    high
}
