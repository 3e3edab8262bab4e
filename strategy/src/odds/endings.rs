//! The ways in which the dealer's hand can end.

use blackjack_engine::Rules;

use super::Pool;
use super::dealer::Dealer;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    Total(u8),
    Natural,
    Bust,
    /// Only where it pushes. Elsewhere it is a bust like any other.
    TwentyTwo,
}

impl Ending {
    pub(crate) const COUNT: usize = 8;
    pub(crate) const ALL: [Ending; Ending::COUNT] = {
        use Ending::*;
        [Total(17), Total(18), Total(19), Total(20), Total(21), Natural, Bust, TwentyTwo]
    };

    /// The chance of each of [`Ending::ALL`] when the dealer draws from `left`, before any peek.
    pub(crate) fn chances(rules: &Rules, upcard: usize, left: &Pool) -> [f64; Ending::COUNT] {
        let mut chances = [0.0; Ending::COUNT];
        Dealer::showing(upcard, rules).play(
            &[*left],
            |_| 0,
            |_, totals| {
                chances[..5].copy_from_slice(&totals[..5]);
                chances[7] = totals[5];
            },
        );
        chances[if rules.has_naturals() { 5 } else { 4 }] += left.chance_of_natural(upcard);
        chances[6] = (1.0 - chances.iter().sum::<f64>()).max(0.0);
        chances
    }

    /// The chances for a player who is asked to act, so that a peek has found no natural.
    pub(crate) fn chances_in_play(rules: &Rules, upcard: usize, left: &Pool) -> [f64; Ending::COUNT] {
        let mut chances = Ending::chances(rules, upcard, left);
        if !rules.peek() || chances[5] >= 1.0 {
            return chances;
        }
        let played = 1.0 - std::mem::take(&mut chances[5]);
        chances.map(|chance| chance / played)
    }
}
