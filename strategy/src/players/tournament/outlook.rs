//! The chance of surviving the cut, for each number of chips with which this round may end.

use super::Contest;
use super::forecast::Spread;

// These were fitted to simulated tournaments. The unit of all but the last two is the drift: the rivals' usual
// bet, times the root of the rounds that follow this one.
/// How far back a rival is still a threat, and how much a pack of such rivals raises the stack to beat.
const PACK_DEPTH: f64 = 0.75;
const PACK_RISE: f64 = 0.58;
/// How much the stack to beat falls by itself, as its owner may lose it.
const LINE_FALL: f64 = 0.11;
/// How far a lead, and a deficit, can move by the rivals' luck.
const LEAD_SWING: f64 = 1.22;
const DEFICIT_SWING: f64 = 1.85;
/// What the player will stake in a chase: so many usual bets, and this share of the deficit.
const CHASE_STAKE: (f64, f64) = (2.2, 0.65);
/// How far each of those stakes moves a deficit.
const CHASE_SWING: f64 = 0.7;

pub(super) enum Outlook {
    /// The cut follows this round, and these are the rivals' chips.
    Cut { rivals: Vec<Spread>, places: usize },
    /// More rounds follow. The `line` is the stack to beat, and the others say how far a gap to it can yet move.
    Open { line: f64, chasing: f64, leading: f64 },
}

impl Outlook {
    /// From what each rival's chips may be after this round.
    pub(super) fn new(contest: &Contest, rivals: Vec<Spread>) -> Outlook {
        let (places, later) = (contest.cut.places, f64::from(contest.cut.rounds - 1));
        if later == 0.0 {
            return Outlook::Cut { rivals, places };
        }
        let (usual, highest) = (contest.usual_bet(), f64::from(contest.limits.max()));
        let drift = usual * later.sqrt();
        let mut means: Vec<_> = rivals.iter().map(|rival| rival.mean_of(|chips| chips)).collect();
        means.sort_by(|a, b| b.total_cmp(a));
        let chasers = means.get(places - 1..).unwrap_or_default();
        let threat = |chips: &f64| ((chips - chasers[0]) / drift / PACK_DEPTH).exp();
        let pack: f64 = chasers.iter().filter(|&&chips| chips > 0.0).map(threat).sum();
        let (line, doubt) = line(&rivals, places);
        let gap = chasers.first().map_or(0.0, |line| line - contest.chips.to_f64()).max(0.0);
        let stake = highest.min(CHASE_STAKE.0 * usual + CHASE_STAKE.1 * gap);
        let leading = (LEAD_SWING * drift).hypot(doubt);
        let line = line + drift * (PACK_RISE * pack.max(1.0).ln() - LINE_FALL);
        let chasing = (DEFICIT_SWING * drift).hypot(doubt).hypot(CHASE_SWING * stake * later.sqrt());
        Outlook::Open { line, chasing, leading }
    }

    pub(super) fn chance(&self, own: f64) -> f64 {
        match *self {
            Outlook::Cut { ref rivals, places } => survival(own, rivals, places),
            Outlook::Open { line, chasing, leading } => {
                let level = chasing / (chasing + leading);
                let by_lead = |lead: f64| {
                    if lead < 0.0 { level * tail(-lead / chasing) } else { 1.0 - (1.0 - level) * tail(lead / leading) }
                };
                // Taking away the mirror image leaves no chance to a player with no chips.
                (by_lead(own - line) - by_lead(-own - line)).max(0.0)
            }
        }
    }
}

/// About the chance that a normal variable is this far from its mean, on either side.
fn tail(deviations: f64) -> f64 {
    2.0 / (1.0 + (1.7 * deviations).exp())
}

/// The chance that fewer than `places` of the rivals end with more than `own`. A tie is as likely lost as won.
fn survival(own: f64, rivals: &[Spread], places: usize) -> f64 {
    let passes = |chips: f64| f64::from(u8::from(chips > own) + u8::from(chips >= own)) / 2.0;
    fewer_than(places, rivals.iter().map(|rival| rival.mean_of(passes)))
}

/// The mean and standard deviation of the stack of whichever rival ends this round in the last of the `places`.
fn line(rivals: &[Spread], places: usize) -> (f64, f64) {
    let each = rivals.iter().enumerate().flat_map(|(rival, ends)| ends.iter().map(move |end| (rival, end)));
    let mut ends: Vec<_> = each.collect();
    ends.sort_unstable_by(|(_, a), (_, b)| a.0.total_cmp(&b.0));
    let (mut above, mut reached, mut mean, mut square) = (vec![1.0; rivals.len()], 0.0, 0.0, 0.0);
    for (rival, (chips, chance)) in ends {
        above[rival] -= chance;
        let up_to = fewer_than(places, above.iter().copied());
        let here = up_to - std::mem::replace(&mut reached, up_to);
        mean += here * chips;
        square += here * chips * chips;
    }
    (mean, (square - mean * mean).max(0.0).sqrt())
}

/// The chance that fewer than `places` of some independent things happen.
fn fewer_than(places: usize, chances: impl Iterator<Item = f64>) -> f64 {
    let mut happened = [0.0; blackjack_engine::MAX_SEATS as usize];
    let happened = &mut happened[..places.min(blackjack_engine::MAX_SEATS.into())];
    happened[0] = 1.0;
    for chance in chances {
        let mut one_fewer = 0.0;
        for count in happened.iter_mut() {
            *count += chance * (std::mem::replace(&mut one_fewer, *count) - *count);
        }
    }
    happened.iter().sum()
}
