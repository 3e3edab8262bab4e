//! The exact return of a side bet, from any cards or at any count.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use blackjack_engine::{Card, Rules, SideBet, Suit};

use crate::System;
use crate::analysis::{DealValues, deal_values};
use crate::odds::{VALUES, completes_natural, value_of};

/// A seat's two cards and the upcard, as places in [`Card::deck`].
struct Win {
    cards: [u8; 3],
    /// The [`SideBet::lines_met`], without and with a dealer's natural.
    lines: [u8; 2],
}

/// Few deals win, so listing them once makes a return cheap enough to give before every round.
fn wins(bet: SideBet) -> &'static [Win] {
    static WINS: OnceLock<BTreeMap<SideBet, OnceLock<Vec<Win>>>> = OnceLock::new();
    WINS.get_or_init(|| SideBet::all().map(|bet| (bet, OnceLock::new())).collect())[&bet].get_or_init(|| {
        let deck = || (0u8..).zip(Card::deck());
        let hands = deck().flat_map(|first| deck().skip(first.0.into()).map(move |second| (first, second)));
        let deals = hands.flat_map(|hand| deck().map(move |upcard| (hand, upcard)));
        let each = deals.map(|(((a, first), (b, second)), (c, upcard))| Win {
            cards: [a, b, c],
            lines: [false, true].map(|natural| bet.lines_met([first, second], upcard, natural)),
        });
        each.filter(|win| win.lines != [0; 2]).collect()
    })
}

/// What one chip on a side bet wins.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Odds {
    /// Negative is a house edge.
    pub mean: f64,
    pub mean_square: f64,
    /// With what one chip on the hand wins.
    pub covariance: f64,
}

/// What a side bet returns off the top of a full shoe, as a percentage of its stake. Negative is a house edge.
pub fn return_percent(bet: SideBet, rules: &Rules) -> f64 {
    return_percent_from(bet, rules, &rules.shoe_cards())
}

/// The same from a shoe with this many of each of [`Card::deck`]. One too short to deal from counts as full.
pub fn return_percent_from(bet: SideBet, rules: &Rules, shoe: &[u16; 52]) -> f64 {
    if shoe.iter().sum::<u16>() < 4 {
        return return_percent(bet, rules);
    }
    100.0 * odds(bet, rules, shoe, &[1.0; 52], &[[[0.0; 10]; 10]; 10]).mean
}

/// The side bets of one game, for someone who keeps a count.
pub struct ByCount {
    rules: Rules,
    system: System,
    /// By how much each deal is better for the hand than the average one, off the top.
    leads: DealValues,
}

impl ByCount {
    pub fn new(rules: &Rules, system: &System) -> ByCount {
        let (mut leads, mean) = deal_values(rules);
        VALUES.for_each(|upcard| leads[upcard].as_flattened_mut().iter_mut().for_each(|value| *value -= mean));
        ByCount { rules: *rules, system: system.in_game(rules), leads }
    }

    /// The odds over the shoes that have this exact true count.
    pub fn odds(&self, bet: SideBet, true_count: f64) -> Odds {
        let deck = Vec::from_iter(Card::deck());
        let weights = std::array::from_fn(|place| {
            let is_red = matches!(deck[place].suit(), Suit::Hearts | Suit::Diamonds);
            self.system.abundance(value_of(deck[place]), is_red, true_count)
        });
        odds(bet, &self.rules, &self.rules.shoe_cards(), &weights, &self.leads)
    }
}

/// Each card of the `shoe` is as likely to be dealt as its weight says.
fn odds(bet: SideBet, rules: &Rules, shoe: &[u16; 52], weights: &[f64; 52], leads: &DealValues) -> Odds {
    let (counts, values) = (shoe.map(f64::from), Card::deck().map(value_of).collect::<Vec<_>>());
    let [size, squares, cubes] =
        [1, 2, 3].map(|power| (0..52).map(|card| counts[card] * weights[card].powi(power)).sum::<f64>());
    let mut by_value = [0.0; 10];
    (0..52).for_each(|card| by_value[values[card]] += counts[card] * weights[card]);

    let (mut ways_by_lines, mut leads_by_lines) = ([0.0; 256], [0.0; 256]);
    for win in wins(bet) {
        let dealt @ [a, b, c] = win.cards.map(usize::from);
        let ways = counts[a] * (counts[b] - f64::from(a == b)) * (counts[c] - f64::from(a == c) - f64::from(b == c));
        let ways = ways * weights[a] * weights[b] * weights[c] * if a == b { 1.0 } else { 2.0 };
        let hole_card = completes_natural(values[c]).filter(|_| rules.has_naturals() && win.lines[0] != win.lines[1]);
        let natural = hole_card.map_or(0.0, |value| {
            let gone: f64 = dealt.iter().filter(|&&card| values[card] == value).map(|&card| weights[card]).sum();
            (by_value[value] - gone).max(0.0) / (size - weights[a] - weights[b] - weights[c])
        });
        ways_by_lines[usize::from(win.lines[0])] += ways * (1.0 - natural);
        leads_by_lines[usize::from(win.lines[0])] += ways * leads[values[c]][values[a]][values[b]];
        ways_by_lines[usize::from(win.lines[1])] += ways * natural;
    }
    // Start from losing every deal, of which there are this many.
    let (deals, mut odds) =
        (size.powi(3) - 3.0 * size * squares + 2.0 * cubes, Odds { mean: -1.0, mean_square: 1.0, covariance: 0.0 });
    for (ways, lines) in ways_by_lines.into_iter().zip(0..=u8::MAX).filter(|&(ways, _)| ways != 0.0) {
        let pays = bet.prize_for(rules, lines).map_or(-1.0, |prize| prize.pays().into());
        odds.mean += ways / deals * (pays + 1.0);
        odds.mean_square += ways / deals * (pays * pays - 1.0);
        odds.covariance += leads_by_lines[usize::from(lines)] / deals * (pays + 1.0);
    }
    odds
}
