//! The exact return of a side bet, from any cards.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use blackjack_engine::{Card, Rules, SideBet};

use crate::odds::{completes_natural, value_of};

/// A seat's two cards and the upcard, as places in [`Card::deck`].
struct Win {
    cards: [u8; 3],
    /// What comes back for each chip, stake included, summed over the orders of the seat's cards.
    usual: f32,
    with_natural: f32,
}

/// Few deals win, so listing them once makes a return cheap enough to give before every round.
static WINS: LazyLock<BTreeMap<SideBet, Vec<Win>>> =
    LazyLock::new(|| SideBet::all().map(|bet| (bet, wins(bet))).collect());

fn wins(bet: SideBet) -> Vec<Win> {
    let deck = || (0u8..).zip(Card::deck());
    let hands = deck().flat_map(|first| deck().skip(first.0.into()).map(move |second| (first, second)));
    let deals = hands.flat_map(|hand| deck().map(move |upcard| (hand, upcard)));
    let each = deals.map(|(((a, first), (b, second)), (c, upcard))| {
        let orders = if a == b { 1.0 } else { 2.0 };
        let prize = |natural| bet.prize([first, second], upcard, natural);
        let back = |natural| prize(natural).map_or(0.0, |prize| orders * f32::from(prize.pays() + 1));
        Win { cards: [a, b, c], usual: back(false), with_natural: back(true) }
    });
    each.filter(|win| win.usual > 0.0 || win.with_natural > 0.0).collect()
}

/// What a side bet returns off the top of a full shoe, as a percentage of its stake. Negative is a house edge.
pub fn return_percent(bet: SideBet, rules: &Rules) -> f64 {
    return_percent_from(bet, rules, &[rules.decks().into(); 52])
}

/// The same from a shoe with this many of each of [`Card::deck`]. One too short to deal from counts as full.
pub fn return_percent_from(bet: SideBet, rules: &Rules, shoe: &[u16; 52]) -> f64 {
    let (counts, values) = (shoe.map(f64::from), Card::deck().map(value_of).collect::<Vec<_>>());
    let size: f64 = counts.iter().sum();
    if size < 4.0 {
        return return_percent(bet, rules);
    }
    let mut by_value = [0.0; 10];
    values.iter().zip(counts).for_each(|(&value, count)| by_value[value] += count);
    let back = WINS[&bet].iter().map(|win| {
        let [a, b, c] = win.cards.map(usize::from);
        let ways = counts[a] * (counts[b] - f64::from(a == b)) * (counts[c] - f64::from(a == c) - f64::from(b == c));
        let left = |value| by_value[value] - f64::from(values[a] == value) - f64::from(values[b] == value);
        let hole_card = completes_natural(values[c]).filter(|_| rules.has_naturals());
        let natural = hole_card.map_or(0.0, |value| left(value) / (size - 3.0));
        ways * (f64::from(win.usual) + natural * f64::from(win.with_natural - win.usual))
    });
    100.0 * (back.sum::<f64>() / (size * (size - 1.0) * (size - 2.0)) - 1.0)
}
