//! One bankroll over time.

use blackjack_engine::Chips;

#[derive(Clone, Debug)]
pub(crate) struct Career {
    pub(crate) bankroll: Chips,
    /// The furthest that the bankroll has been below an earlier peak.
    pub(crate) worst_drawdown: Chips,
    pub(crate) lowest: Chips,
    pub(crate) rounds: u64,
    pub(crate) played: u64,
    peak: Chips,
    start: Chips,
    unit: Chips,
}

impl Career {
    pub(crate) fn new(bankroll: Chips, unit: Chips) -> Career {
        let [lowest, peak, start] = [bankroll; 3];
        Career { bankroll, worst_drawdown: Chips::ZERO, lowest, rounds: 0, played: 0, peak, start, unit }
    }

    pub(crate) fn is_ahead(&self) -> bool {
        self.bankroll > self.start
    }

    #[inline]
    pub(crate) fn is_ruined(&self) -> bool {
        self.bankroll < self.unit
    }

    #[inline]
    pub(super) fn record(&mut self, played: bool, bankroll: Chips) {
        self.rounds += 1;
        self.played += u64::from(played);
        self.bankroll = bankroll;
        self.lowest = self.lowest.min(bankroll);
        self.peak = self.peak.max(bankroll);
        self.worst_drawdown = self.worst_drawdown.max(self.peak - bankroll);
    }
}
