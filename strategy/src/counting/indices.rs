//! What each true count calls for, derived from the exact odds of the typical shoe at that count.

use blackjack_engine::{Action, Rank, Rules};
use foldhash::HashMap;
use rayon::prelude::*;

use super::{Deviation, System};
use crate::analysis::Game;
use crate::chart::{Layout, Margin, Page};
use crate::odds::{ACE, Pool, VALUES, insurance, value_of_rank};
use crate::{Chart, Row};

/// The true counts that are solved, in Hi-Lo's points. Values between them lie close to a line.
const SOLVED: [f64; 9] = [-10.0, -6.0, -3.0, 0.0, 2.0, 4.0, 6.0, 9.0, 13.0];
const NEUTRAL: usize = 3;

/// True counts in rising order, each with a value.
type Curve = Vec<(f64, f64)>;

/// A counting system's plays and edge by true count, for one set of rules.
#[derive(Clone, Debug)]
pub struct Indices {
    system: System,
    /// The return per opening bet.
    edges: Curve,
    insurance: Option<f64>,
    plays: Vec<Index>,
    /// For each of the plays, and then for insurance.
    gains: Vec<Gain>,
}

#[derive(Clone, Debug)]
pub(super) struct Gain {
    /// What making the play adds to a round, per opening bet, by the true count at its decision.
    pub(super) curve: Curve,
    /// That true count off the top of the shoe, which the hand and the upcard alone make.
    pub(super) own_count: f64,
}

/// The true count at which a play changes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Index {
    pub row: Row,
    pub upcard: Rank,
    pub action: Action,
    pub true_count: f64,
    /// Whether the action is right above the index, rather than below it.
    pub above: bool,
}

impl Indices {
    /// Works on the current rayon pool.
    pub fn derive(rules: &Rules, system: System) -> Indices {
        let system = system.in_game(rules);
        let counts = SOLVED.map(|count| count * system.scale());
        let shoes = counts.map(|count| system.typical_shoe(rules.decks(), count));
        let count_of = |shoe: usize, left: &Pool| system.true_count_of(left) + system.share_of_colours() * counts[shoe];
        let solve = |(number, shoe)| Game::solve(rules, shoe, |left| count_of(number, left));
        let games: Vec<_> = shoes.par_iter().enumerate().map(solve).collect();
        let cells =
            || Row::all().flat_map(|row| VALUES.flat_map(move |upcard| Chart::CHOICES.map(|a| (row, upcard, a))));
        let curves = Layout::of(rules).pages().flat_map(|page| cells().map(move |cell| (page, cell))).map(|key| {
            let (page, (row, upcard, action)) = key;
            let margins = games.iter().filter_map(|game| game.margins.on(page, row, upcard, action));
            (key, margins.map(|Margin { gain, true_count, .. }| (true_count, gain)).collect())
        });
        let curves: HashMap<_, Curve> = curves.collect();
        let curve = |row, upcard, action| &curves[&(Page::USUAL, (row, upcard, action))];

        let plays = cells().filter_map(|(row, upcard, action)| {
            let (true_count, above) = crossing(curve(row, upcard, action))?;
            // How a pair would be played whole is of no interest while it is split.
            let split = interpolate(curve(row, upcard, Action::Split), true_count).is_some_and(|gain| gain > 0.0);
            (action >= Action::Split || !split).then_some(Index {
                row,
                upcard: Rank::ALL[upcard],
                action,
                true_count,
                above,
            })
        });
        let plays: Vec<_> = plays.collect();
        let gain = |play| {
            let point = |number: usize| gain_in_a_round(play, rules, &games[number], &shoes[number]);
            let own_count = point(NEUTRAL).map_or(0.0, |(count, _)| count);
            Gain { curve: (0..games.len()).filter_map(point).collect(), own_count }
        };
        let mut gains: Vec<_> = plays.iter().map(gain).collect();

        let left = shoes.iter().map(|shoe| shoe.without_one(ACE)).enumerate();
        let insured: Curve = left.map(|(number, left)| (count_of(number, &left), insurance(&left))).collect();
        let curve = insured.iter().zip(&shoes).map(|(&(count, gain), shoe)| (count, gain * shoe.chance(ACE)));
        gains.push(Gain { curve: curve.collect(), own_count: insured[NEUTRAL].0 });
        let insurance = crossing(&insured).filter(|&(_, above)| above && rules.insurance()).map(|(count, _)| count);
        let edges = counts.into_iter().zip(games.iter().map(|game| game.expected)).collect();
        Indices { system, edges, plays, gains, insurance }
    }

    #[inline]
    pub fn system(&self) -> &System {
        &self.system
    }

    /// The expected return per opening bet of a round that starts at this true count.
    #[inline]
    pub fn edge(&self, true_count: f64) -> f64 {
        interpolate(&self.edges, true_count).unwrap_or_default()
    }

    /// The true count from which insurance pays, if it ever does.
    pub fn insurance(&self) -> Option<f64> {
        self.insurance
    }

    /// Every play that changes within the counts that were solved: about -10 to +13 for Hi-Lo.
    pub fn plays(&self) -> &[Index] {
        &self.plays
    }

    /// Each play and insurance, with its index as an exact true count, and what taking it adds to a round.
    pub(super) fn gains(&self) -> impl Iterator<Item = (Deviation, &Gain)> {
        let plays = self.plays.iter().map(|it| Deviation::new(it.row, it.upcard, it.action, it.true_count, it.above));
        plays.chain(self.insurance().map(Deviation::insurance)).zip(&self.gains)
    }
}

/// The true count of a play's decision in one shoe, and what the play adds to a round. Split hands are left out.
fn gain_in_a_round(play: &Index, rules: &Rules, game: &Game, shoe: &Pool) -> Option<(f64, f64)> {
    let upcard = value_of_rank(play.upcard);
    let margin = |row, action| game.margins.get(row, upcard, action);
    let chance = |row| {
        // The hands that double, split or surrender never come to the choices before those.
        let later = Chart::CHOICES.into_iter().filter(|&action| action > play.action);
        let taken = later.filter_map(|action| margin(row, action)).find(|margin| margin.gain > 0.0);
        margin(row, play.action).map_or(0.0, |margin| margin.chance - taken.map_or(0.0, |taken| taken.chance))
    };
    let as_pair = match play.row {
        Row::Hard(total) if total % 2 == 0 && play.action < Action::Split => chance(Row::Pair(total / 2)),
        _ => 0.0,
    };
    let is_before_peek = play.action > Action::Stand && rules.surrenders_early(play.upcard);
    let peeked = if rules.peek() && !is_before_peek { shoe.chance_of_natural(upcard) } else { 0.0 };
    let Margin { gain, true_count, .. } = margin(play.row, play.action)?;
    Some((true_count, gain * (chance(play.row) + as_pair) * shoe.chance(upcard) * (1.0 - peeked)))
}

/// The height at `x` of the line through these points, which goes on straight past both ends.
#[inline]
pub(super) fn interpolate(points: &[(f64, f64)], x: f64) -> Option<f64> {
    let pair = points.windows(2).find(|pair| x < pair[1].0).or(points.windows(2).next_back())?;
    let ((x0, y0), (x1, y1)) = (pair[0], pair[1]);
    Some(y0 + (y1 - y0) * (x - x0) / (x1 - x0))
}

/// Where the line through these points crosses zero nearest to `x = 0`, and whether it is rising.
fn crossing(points: &[(f64, f64)]) -> Option<(f64, bool)> {
    let crossings = points.windows(2).filter(|pair| (pair[0].1 > 0.0) != (pair[1].1 > 0.0)).map(|pair| {
        let ((x0, y0), (x1, y1)) = (pair[0], pair[1]);
        (x0 - y0 * (x1 - x0) / (y1 - y0), y1 > y0)
    });
    crossings.min_by(|a, b| a.0.abs().total_cmp(&b.0.abs()))
}
