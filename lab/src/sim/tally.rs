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
pub(crate) struct Tally {
    counts: [Sums; 2 * FURTHEST_COUNT + 1],
    /// What exact play was expected to gain over the counter's, in millionths of a lowest bet.
    gain: i64,
}

impl Tally {
    /// The sums that a round begun at this true count belongs in.
    #[inline]
    pub(super) fn at(&mut self, true_count: f64) -> &mut Sums {
        let place = (true_count + (FURTHEST_COUNT as f64 + 0.5)) as i32;
        &mut self.counts[place.clamp(0, 2 * FURTHEST_COUNT as i32) as usize]
    }

    pub(super) fn add_gain(&mut self, lowest_bets: f64) {
        self.gain += (lowest_bets * 1e6) as i64;
    }

    /// That gain over opening bets.
    pub(crate) fn gain_percent(&self) -> f64 {
        self.gain as f64 / 1e4 / self.total().bet.max(1) as f64
    }

    pub(crate) fn total(&self) -> Sums {
        self.counts.into_iter().fold(Sums::default(), Add::add)
    }

    /// The true counts that came up.
    pub(crate) fn by_true_count(&self) -> impl Iterator<Item = (i32, Sums)> {
        (-(FURTHEST_COUNT as i32)..).zip(self.counts).filter(|(_, sums)| sums.rounds > 0)
    }
}

impl Add for Tally {
    type Output = Tally;

    fn add(self, other: Tally) -> Tally {
        let counts = std::array::from_fn(|place| self.counts[place] + other.counts[place]);
        Tally { counts, gain: self.gain + other.gain }
    }
}

impl Add for Sums {
    type Output = Sums;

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

impl Sums {
    #[inline]
    pub(super) fn record(&mut self, bet: Option<u32>, net: Chips) {
        self.rounds += 1;
        let (Some(bet), net) = (bet.map(i64::from), net.tenths()) else {
            self.sat_out += 1;
            return;
        };
        self.wins += u64::from(net > 0);
        self.losses += u64::from(net < 0);
        self.bet += bet;
        self.net += net;
        self.bet_squared += bet * bet;
        self.net_squared += net * net;
        self.bet_by_net += bet * net;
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
