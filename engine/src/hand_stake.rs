//! What rides on a hand.

/// So many opening bets, some paid in chips and some the house's tokens. A token wins as a bet does, and loses nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(try_from = "(u8, u8)", into = "(u8, u8)")]
pub struct HandStake {
    paid: u8,
    tokens: u8,
}

impl HandStake {
    pub const BET: HandStake = HandStake { paid: 1, tokens: 0 };
    pub const TOKEN: HandStake = HandStake { paid: 0, tokens: 1 };
    /// How often a hand may double under `redouble`.
    pub const MOST_DOUBLES: u8 = 3;

    #[inline]
    pub fn paid(self) -> u8 {
        self.paid
    }

    #[inline]
    pub fn tokens(self) -> u8 {
        self.tokens
    }

    /// Paid or not.
    #[inline]
    pub fn bets(self) -> u8 {
        self.paid + self.tokens
    }

    #[inline]
    pub fn is_doubled(self) -> bool {
        self.bets() > 1
    }

    #[inline]
    pub fn doubles(self) -> u8 {
        self.bets().trailing_zeros() as u8
    }

    /// Twice the stake, for chips or for tokens.
    #[inline]
    pub fn doubled(self, is_free: bool) -> HandStake {
        let (paid, tokens) = if is_free { (0, self.bets()) } else { (self.bets(), 0) };
        HandStake { paid: self.paid + paid, tokens: self.tokens + tokens }
    }
}

impl Default for HandStake {
    fn default() -> HandStake {
        HandStake::BET
    }
}

impl From<HandStake> for (u8, u8) {
    fn from(stake: HandStake) -> (u8, u8) {
        (stake.paid, stake.tokens)
    }
}

impl TryFrom<(u8, u8)> for HandStake {
    type Error = &'static str;

    fn try_from((paid, tokens): (u8, u8)) -> Result<HandStake, &'static str> {
        let fits = |bets: u8| bets.is_power_of_two() && bets <= 1 << HandStake::MOST_DOUBLES;
        paid.checked_add(tokens).is_some_and(fits).then_some(HandStake { paid, tokens }).ok_or("no hand has that stake")
    }
}
