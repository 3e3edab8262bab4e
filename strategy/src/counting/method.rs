//! How a person turns the cards seen into the number that they bet and play by.

use std::ops::RangeInclusive;
use std::sync::OnceLock;

use blackjack_engine::Rules;

use super::{RunningCount, System};
use crate::named::named;

/// Arithmetic can leave a count a rounding error short.
const NUDGE: f64 = 1e-7;
/// About how many cards are out when a round's first decision is made.
const DEAL: u16 = 3;

/// What is done with the fraction of a true count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rounding {
    /// Down: -1.5 is -2.
    Floor,
    /// Toward zero: -1.5 is -1.
    Truncate,
    /// To the nearest, with a half going up.
    Round,
    Exact,
}

named!(Rounding { Floor = "floor", Truncate = "truncate", Round = "round", Exact = "exact" });

/// To how much of a deck the unseen cards are judged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeckEstimate {
    Whole,
    Half,
    Quarter,
    Exact,
}

named!(DeckEstimate { Whole = "whole", Half = "half", Quarter = "quarter", Exact = "exact" });

impl DeckEstimate {
    pub(crate) fn cards(self, deck: u16) -> u16 {
        match self {
            DeckEstimate::Whole => deck,
            DeckEstimate::Half => deck / 2,
            DeckEstimate::Quarter => deck / 4,
            DeckEstimate::Exact => 1,
        }
    }
}

/// A system as someone uses it in one game.
///
/// A *count* here is the number that they go by: their true count, or the running count if the system uses that.
#[derive(Clone, Debug)]
pub struct Method {
    system: System,
    rules: Rules,
    /// By the cards shown.
    conversions: Vec<Conversion>,
    rounding: Rounding,
    is_exact: bool,
    bins: OnceLock<Vec<Bin>>,
}

/// At one depth of the shoe, the count before rounding is `(tags + offset) * factor`.
#[derive(Clone, Copy, Debug)]
struct Conversion {
    offset: f64,
    factor: f64,
    aces_due: f64,
}

/// The shoes that give one count.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bin {
    pub(super) count: f64,
    pub(super) frequency: f64,
    /// Their mean exact true count.
    pub(super) true_count: f64,
}

impl Method {
    /// A system that goes by its running count has no use for the `rounding` or the `estimate`.
    pub fn new(rules: &Rules, system: System, rounding: Rounding, estimate: DeckEstimate) -> Method {
        let (system, deck) = (system.in_game(rules), rules.deck_size());
        let (start, full) = (system.initial_count(rules.decks()), rules.shoe_size());
        let judged = |cards: u16, grain: u16| {
            if estimate == DeckEstimate::Exact { cards } else { (cards + grain / 2) / grain * grain }
        };
        let grain = estimate.cards(deck);
        let conversion = |shown: u16| Conversion {
            offset: start.unwrap_or(-system.mean() * f64::from(shown)),
            factor: if start.is_some() {
                1.0
            } else {
                f64::from(deck) / f64::from(judged(full - shown, grain).max(grain))
            },
            // An ace is due every quarter of a deck, so that is what a side counter judges the discards to.
            aces_due: f64::from(judged(shown, deck / 4)) / f64::from(deck / 4),
        };
        let rounding = if start.is_some() { Rounding::Floor } else { rounding };
        let (conversions, bins) = ((0..=full).map(conversion).collect(), OnceLock::new());
        let is_exact = (rounding, estimate) == (Rounding::Exact, DeckEstimate::Exact);
        Method { system, rules: *rules, conversions, rounding, is_exact, bins }
    }

    pub fn exact(rules: &Rules, system: System) -> Method {
        Method::new(rules, system, Rounding::Exact, DeckEstimate::Exact)
    }

    pub fn system(&self) -> &System {
        &self.system
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn rounding(&self) -> Rounding {
        self.rounding
    }

    /// Whether the count is the true count, to the card and with its fraction.
    #[inline]
    pub(crate) fn is_exact(&self) -> bool {
        self.is_exact
    }

    /// `true count` or `running count`.
    pub fn count_name(&self) -> &'static str {
        if self.system.goes_by_running_count() { "running count" } else { "true count" }
    }

    /// The count that plays go by.
    #[inline(always)]
    pub fn for_play(&self, count: &RunningCount) -> f64 {
        self.convert(count.tags(), self.conversion(count.shown()))
    }

    /// The count that bets go by, which takes in any side count of aces.
    #[inline(always)]
    pub fn for_bet(&self, count: &RunningCount) -> f64 {
        let conversion = self.conversion(count.shown());
        self.convert(count.tags() + self.spare_aces(count, conversion.aces_due), conversion)
    }

    #[inline(always)]
    fn spare_aces(&self, count: &RunningCount, due: f64) -> f64 {
        if self.system.has_ace_side_count() { self.system.spare_ace() * (due - count.aces() as f64) } else { 0.0 }
    }

    /// The count of someone who takes this many cards to have been shown.
    pub(crate) fn judging(&self, count: &RunningCount, shown: u16, is_for_bet: bool) -> f64 {
        let conversion = self.conversion(shown.into());
        self.convert(
            count.tags() + if is_for_bet { self.spare_aces(count, conversion.aces_due) } else { 0.0 },
            conversion,
        )
    }

    /// The count with no rounding, of it or of the decks left.
    pub(crate) fn unrounded(&self, count: &RunningCount, is_for_bet: bool) -> f64 {
        let deck = f64::from(self.rules.deck_size());
        let aces = if is_for_bet { self.spare_aces(count, 4.0 * count.shown() as f64 / deck) } else { 0.0 };
        let left = (i64::from(self.rules.shoe_size()) - count.shown()).max(1) as f64 / deck;
        let running = count.tags() + aces + self.conversion(count.shown()).offset;
        if self.system.goes_by_running_count() { running } else { running / left }
    }

    /// A true count before it is rounded, and the decks that are judged to be left.
    pub(crate) fn divided(&self, running: f64, shown: u16) -> (f64, f64) {
        let conversion = self.conversion(shown.into());
        ((running + conversion.offset) * conversion.factor, (100.0 / conversion.factor).round() / 100.0)
    }

    /// Each count, and how often it comes up.
    pub(crate) fn frequencies(&self) -> impl Iterator<Item = (f64, f64)> {
        self.bins().iter().map(|bin| (bin.count, bin.frequency))
    }

    #[inline(always)]
    fn conversion(&self, shown: i64) -> &Conversion {
        self.conversions.get(shown as usize).unwrap_or(&Conversion { offset: 0.0, factor: 0.0, aces_due: 0.0 })
    }

    /// The count of someone who has seen cards whose tags add up to `tags`.
    #[inline(always)]
    fn convert(&self, tags: f64, conversion: &Conversion) -> f64 {
        self.rounded((tags + conversion.offset) * conversion.factor)
    }

    #[inline(always)]
    pub(crate) fn rounded(&self, count: f64) -> f64 {
        match self.rounding {
            Rounding::Exact => count + NUDGE,
            Rounding::Floor => nearest(count + (NUDGE - 0.5)),
            Rounding::Truncate => nearest(count - (0.5 - NUDGE).copysign(count)),
            Rounding::Round => nearest(count + NUDGE),
        }
    }

    /// The exact true count that is typical of a count. It never falls as the count rises.
    #[inline]
    pub fn true_count_at(&self, count: f64) -> f64 {
        if self.is_exact() {
            return count;
        }
        let bins = self.bins();
        bins[bins.partition_point(|bin| bin.count <= count).saturating_sub(1)].true_count
    }

    /// The lowest count that stands for this exact true count or more.
    pub fn count_at(&self, true_count: f64) -> f64 {
        let bins = self.bins();
        bins[bins.partition_point(|bin| bin.true_count + NUDGE < true_count).min(bins.len() - 1)].count
    }

    /// The count that is as unusual as this true count is in Hi-Lo.
    pub(crate) fn like_hi_lo(&self, true_count: f64) -> f64 {
        let own = true_count * self.system.scale();
        if self.system.goes_by_running_count() { self.count_at(own) } else { own }
    }

    /// The lowest count at which the shoe is no worse than a fresh one.
    pub fn neutral(&self) -> f64 {
        if self.system.goes_by_running_count() { self.count_at(0.0) } else { 0.0 }
    }

    /// The whole counts that come up, but for the rarest `tail` of the time at each end.
    pub fn usual_counts(&self, tail: f64) -> RangeInclusive<i32> {
        let end = |bins: &mut dyn Iterator<Item = &Bin>| {
            let mut passed = 0.0;
            let mut within = bins.skip_while(|bin| {
                passed += bin.frequency;
                passed < tail.min(0.25)
            });
            within.next().map_or(0, |bin| bin.count.floor() as i32)
        };
        end(&mut self.bins().iter())..=end(&mut self.bins().iter().rev())
    }

    /// How many times further a card moves the true count, on average, than it does off the top.
    pub(super) fn depth_factor(&self) -> f64 {
        let dealt = f64::from(self.rules.penetration().max(1)) / 100.0;
        -(1.0 - dealt).ln() / dealt
    }

    /// Indices are whole counts, or halves for someone who keeps the fraction.
    pub(super) fn steps_per_point(&self) -> f64 {
        if self.rounding == Rounding::Exact { 2.0 } else { 1.0 }
    }

    /// In rising order, and never empty.
    pub(super) fn bins(&self) -> &[Bin] {
        self.bins.get_or_init(|| self.tabulate_bins())
    }

    /// Goes through every depth of the shoe, taking the sum of the tags shown there to be normally distributed.
    fn tabulate_bins(&self) -> Vec<Bin> {
        let (system, full) = (&self.system, self.rules.shoe_size());
        let divides = |grain: &f64| (0..20).all(|card| (system.tag(card / 2, card % 2 == 1) / grain).fract() == 0.0);
        let grain = [1.0, 0.5].into_iter().find(divides).unwrap_or(system.scale() / 4.0);
        let mut sums = std::collections::BTreeMap::<i64, (f64, f64)>::new();
        for shown in DEAL..=DEAL + full * u16::from(self.rules.penetration()) / 100 {
            let (seen, unseen) = (f64::from(shown), f64::from(full - shown));
            let deviation = (system.mean_square() * seen * unseen / f64::from(full - 1)).sqrt();
            let (middle, reach) = ((system.mean() * seen / grain).round() as i64, (4.5 * deviation / grain) as i64 + 1);
            for tags in (middle - reach..=middle + reach).map(|step| step as f64 * grain) {
                let beyond = tags - system.mean() * seen;
                let weight = (-0.5 * (beyond / deviation).powi(2)).exp() / deviation;
                let count = self.convert(tags, self.conversion(shown.into()));
                let sum = sums.entry((count * self.steps_per_point()).floor() as i64).or_default();
                *sum = (sum.0 + weight, sum.1 + weight * beyond * system.deck_size() / unseen);
            }
        }
        let total: f64 = sums.values().map(|sum| sum.0).sum();
        let bins = sums.into_iter().filter(|(_, sum)| sum.0 > 0.0).map(|(step, (weight, sum))| Bin {
            count: step as f64 / self.steps_per_point(),
            frequency: weight / total,
            true_count: sum / weight,
        });
        let mut bins: Vec<_> = bins.collect();
        // A running count just above its start can come early and mean more than a higher one, which comes late.
        for place in (1..bins.len()).rev() {
            bins[place - 1].true_count = bins[place - 1].true_count.min(bins[place].true_count);
        }
        bins
    }
}

/// Leaves no room for a fraction, since `f64::round` is a call into the C library on the baseline x86-64.
#[inline(always)]
fn nearest(number: f64) -> f64 {
    const WHOLE_NUMBERS_ONLY: f64 = (3u64 << 51) as f64;
    number + WHOLE_NUMBERS_ONLY - WHOLE_NUMBERS_ONLY
}
