//! The formulas for risk, checked by careers that bet the ramp from a real purse.

use blackjack_strategy::Bot;

use crate::sim::{CHUNK, Career, PlayerKind, Progress, Setup, parallel};
use crate::study::{Estimate, Figures, Stakes, risk};

/// A career is over once its risk has fallen to this share of what it was.
const SAFE: f64 = 0.005;
/// Careers sit at other tables than those that chose the ramp.
const FIRST_TABLE: u64 = 1 << 48;

/// In percent.
pub(super) struct Ruined {
    pub(super) careers: usize,
    /// `None` in a losing game, where only the trip is played.
    pub(super) ever: Option<Estimate>,
    pub(super) on_trip: Estimate,
}

/// `None` if it was cut short, since the careers that end first are not typical.
pub(super) fn play(
    setup: &Setup,
    careers: u64,
    (stakes, round): (Stakes, Figures),
    progress: &Progress,
) -> anyhow::Result<Option<Ruined>> {
    let units = |money: f64| setup.chips(money / stakes.unit);
    let (bankroll, trip) = (units(stakes.bankroll), stakes.trip_rounds().ceil() as u64);
    let climb = Some(risk::bankroll_for(round, SAFE)).filter(|climb| climb.is_finite());
    let usual_length = climb.map_or(0, |climb| (climb / round.ev()) as u64).max(trip);
    progress.restart(usual_length.saturating_mul(careers));

    let play_one = |number| {
        let mut seated = setup.seat(PlayerKind::Bot(Bot::Counter), FIRST_TABLE + number, bankroll)?;
        let mut career = Career::new(bankroll, setup.chips(1.0));
        let goes_on = |career: &Career| !career.is_ruined() && !progress.is_interrupted();
        while goes_on(&career) && career.rounds < trip {
            seated.play_career(CHUNK.min(trip - career.rounds), &mut career)?;
        }
        let lost_trip = career.lowest - (bankroll - units(stakes.trip_bankroll)) < setup.chips(1.0);
        while goes_on(&career) && climb.is_some_and(|climb| setup.units(career.bankroll - bankroll) < climb) {
            seated.play_career(CHUNK / 16, &mut career)?;
        }
        progress.add(usual_length);
        anyhow::Ok((career.is_ruined(), lost_trip))
    };
    let (ever, on_trip): (Vec<_>, Vec<_>) = parallel::map(careers, progress, play_one)?.into_iter().unzip();
    let percent = |ruined: &[bool]| Estimate::percent(ruined.iter().copied());
    let ruined = Ruined { careers: ever.len(), ever: climb.map(|_| percent(&ever)), on_trip: percent(&on_trip) };
    Ok((!progress.is_interrupted()).then_some(ruined))
}
