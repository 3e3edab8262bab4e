//! The side bets. Each is a pay table over a seat's first two cards and the dealer's.

use std::fmt;
use std::str::FromStr;

use crate::wording::excerpt;
use crate::{Card, Hand, Rank, Rules, Suit};

type Wins = fn(&Deal) -> bool;

struct Definition {
    /// Its own, then the one that casinos give it, and any others.
    names: &'static [&'static str],
    is_offered: fn(&Rules) -> bool,
    /// The best first, since only one is paid.
    prizes: &'static [(Prize, Wins)],
}

const DEFINITIONS: &[Definition] = &[
    Definition {
        names: &["pairs", "Perfect Pairs", "pair"],
        is_offered: Rules::side_pairs,
        prizes: &[
            (Prize::new("a pair in one suit", 25), |deal| deal.is_pair() && deal.is_suited()),
            (Prize::new("a pair in one colour", 12), |deal| {
                deal.is_pair() && is_red(deal.first) == is_red(deal.second)
            }),
            (Prize::new("a mixed pair", 6), Deal::is_pair),
        ],
    },
    Definition {
        names: &["poker", "21+3"],
        is_offered: Rules::side_poker,
        prizes: &[
            (Prize::new("three of a kind", 9), |deal| deal.is_pair() && deal.first.rank() == deal.upcard.rank()),
            (Prize::new("a straight", 9), Deal::is_straight),
            (Prize::new("a flush", 9), |deal| deal.is_suited() && deal.first.suit() == deal.upcard.suit()),
        ],
    },
    Definition {
        names: &["twenty", "Lucky Ladies", "20"],
        is_offered: Rules::side_twenty,
        prizes: &[
            (Prize::new("two queens of hearts and a dealer's blackjack", 1000), |deal| {
                deal.is_queens_of_hearts() && deal.dealer_has_natural
            }),
            (Prize::new("two queens of hearts", 125), Deal::is_queens_of_hearts),
            (Prize::new("20 in identical cards", 19), |deal| deal.is_twenty() && deal.first == deal.second),
            (Prize::new("20 in one suit", 9), |deal| deal.is_twenty() && deal.is_suited()),
            (Prize::new("any 20", 4), Deal::is_twenty),
        ],
    },
];

/// All that a side bet can depend on.
struct Deal {
    first: Card,
    second: Card,
    upcard: Card,
    dealer_has_natural: bool,
}

impl Deal {
    fn is_pair(&self) -> bool {
        self.first.rank() == self.second.rank()
    }

    fn is_suited(&self) -> bool {
        self.first.suit() == self.second.suit()
    }

    fn is_straight(&self) -> bool {
        let mut ranks = [self.first, self.second, self.upcard].map(Card::rank);
        ranks.sort_unstable();
        let [low, middle, high] = ranks.map(|rank| rank as u8);
        (middle == low + 1 && high == low + 2) || ranks == [Rank::Ace, Rank::Queen, Rank::King]
    }

    fn is_twenty(&self) -> bool {
        Hand::of(&[self.first, self.second]).is_some_and(|hand| hand.total() == 20)
    }

    fn is_queens_of_hearts(&self) -> bool {
        [self.first, self.second] == [Card::new(Rank::Queen, Suit::Hearts); 2]
    }
}

fn is_red(card: Card) -> bool {
    matches!(card.suit(), Suit::Hearts | Suit::Diamonds)
}

/// One line of a pay table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Prize {
    name: &'static str,
    pays: u16,
}

impl Prize {
    const fn new(name: &'static str, pays: u16) -> Prize {
        Prize { name, pays }
    }

    /// `a flush`.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// The chips won for each one staked.
    pub fn pays(self) -> u16 {
        self.pays
    }
}

/// A kind of side bet, spelled `pairs`, `poker` or `twenty`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SideBet(u8);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("There is no side bet '{0}'. The side bets are {names}.", names = SideBet::all().map(SideBet::name).collect::<Vec<_>>().join(", "))]
pub struct UnknownSideBet(String);

impl SideBet {
    pub(crate) const COUNT: usize = DEFINITIONS.len();

    pub fn all() -> impl Iterator<Item = SideBet> + Clone {
        (0..SideBet::COUNT as u8).map(SideBet)
    }

    /// Those that a table with these rules takes.
    pub fn offered(rules: &Rules) -> impl Iterator<Item = SideBet> + Clone {
        SideBet::all().filter(|bet| rules.betting() && (bet.definition().is_offered)(rules))
    }

    pub fn name(self) -> &'static str {
        self.definition().names[0]
    }

    /// `21+3`.
    pub fn casino_name(self) -> &'static str {
        self.definition().names[1]
    }

    /// Its pay table, the best first.
    pub fn prizes(self) -> impl Iterator<Item = Prize> {
        self.definition().prizes.iter().map(|&(prize, _)| prize)
    }

    /// What a seat's first two cards win. Their order does not matter.
    pub fn prize(self, [first, second]: [Card; 2], upcard: Card, dealer_has_natural: bool) -> Option<Prize> {
        let deal = Deal { first, second, upcard, dealer_has_natural };
        self.definition().prizes.iter().find(|(_, wins)| wins(&deal)).map(|&(prize, _)| prize)
    }

    pub(crate) fn index(self) -> usize {
        self.0.into()
    }

    fn definition(self) -> &'static Definition {
        &DEFINITIONS[self.index()]
    }
}

impl FromStr for SideBet {
    type Err = UnknownSideBet;

    fn from_str(typed: &str) -> Result<SideBet, UnknownSideBet> {
        let is_meant = |name: &&str| name.eq_ignore_ascii_case(typed.trim());
        let found = SideBet::all().find(|bet| bet.definition().names.iter().any(is_meant));
        found.ok_or_else(|| UnknownSideBet(excerpt(typed)))
    }
}

impl fmt::Display for SideBet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for SideBet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
