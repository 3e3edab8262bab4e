//! Results, summed in integers so that the order of adding cannot change them.

use std::ops::Add;

use blackjack_engine::Chips;

/// True counts beyond this are filed with it.
const FURTHEST_COUNT: usize = 10;

/// Bets are in lowest bets, and nets in tenths of one.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sums {
    pub(crate) rounds: u64,
    pub(crate) sat_out: u64,
    pub(crate) wins: u64,
    pub(crate) losses: u64,
    bet: i64,
    net: i64,
    bet_squared: i64,
    net_squared: i64,
    bet_by_net: i64,
}

/// Rounds by the nearest whole true count at which they began.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tally([Sums; 2 * FURTHEST_COUNT + 1]);

impl Tally {
    #[inline]
    pub(super) fn record(&mut self, true_count: f64, bet: Option<u32>, net: Chips) {
        let place = (true_count + (FURTHEST_COUNT as f64 + 0.5)) as u32 as usize;
        let sums = &mut self.0[place.min(2 * FURTHEST_COUNT)];
        let (sat_out, bet, net) = (bet.is_none(), i64::from(bet.unwrap_or(0)), net.tenths());
        *sums = *sums
            + Sums {
                rounds: 1,
                sat_out: sat_out.into(),
                wins: (net > 0).into(),
                losses: (net < 0).into(),
                bet,
                net,
                bet_squared: bet * bet,
                net_squared: net * net,
                bet_by_net: bet * net,
            };
    }

    pub(crate) fn total(&self) -> Sums {
        self.0.into_iter().fold(Sums::default(), Add::add)
    }

    /// The true counts that came up.
    pub(crate) fn by_true_count(&self) -> impl Iterator<Item = (i32, Sums)> {
        (-(FURTHEST_COUNT as i32)..).zip(self.0).filter(|(_, sums)| sums.rounds > 0)
    }
}

impl Add for Tally {
    type Output = Tally;

    fn add(self, other: Tally) -> Tally {
        Tally(std::array::from_fn(|place| self.0[place] + other.0[place]))
    }
}

impl Add for Sums {
    type Output = Sums;

    #[inline]
    fn add(self, other: Sums) -> Sums {
        Sums {
            rounds: self.rounds + other.rounds,
            sat_out: self.sat_out + other.sat_out,
            wins: self.wins + other.wins,
            losses: self.losses + other.losses,
            bet: self.bet + other.bet,
            net: self.net + other.net,
            bet_squared: self.bet_squared + other.bet_squared,
            net_squared: self.net_squared + other.net_squared,
            bet_by_net: self.bet_by_net + other.bet_by_net,
        }
    }
}

/// Each figure is 0 where no round was played.
impl Sums {
    pub(crate) fn played(&self) -> u64 {
        self.rounds - self.sat_out
    }

    pub(crate) fn pushes(&self) -> u64 {
        self.played() - self.wins - self.losses
    }

    /// Net over opening bets.
    pub(crate) fn return_percent(&self) -> f64 {
        10.0 * self.net as f64 / self.bet.max(1) as f64
    }

    /// Of the return, as a ratio of two sums over independent rounds.
    pub(crate) fn standard_error_percent(&self) -> f64 {
        let ratio = self.net as f64 / self.bet.max(1) as f64;
        let residual =
            self.net_squared as f64 - 2.0 * ratio * self.bet_by_net as f64 + ratio * ratio * self.bet_squared as f64;
        10.0 * residual.max(0.0).sqrt() / self.bet.max(1) as f64
    }

    /// In lowest bets, with the rounds sat out counted.
    pub(crate) fn net_per_100_rounds(&self) -> f64 {
        10.0 * self.net as f64 / self.rounds.max(1) as f64
    }

    /// Of a played round's net, in lowest bets.
    pub(crate) fn standard_deviation(&self) -> f64 {
        let mean = |sum: i64| sum as f64 / self.played().max(1) as f64;
        (mean(self.net_squared) - mean(self.net).powi(2)).max(0.0).sqrt() / 10.0
    }

    pub(crate) fn mean_bet(&self) -> f64 {
        self.bet as f64 / self.played().max(1) as f64
    }
}
