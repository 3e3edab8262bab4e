//! The side bets. Each is a pay table over a seat's first two cards and the dealer's.

use std::fmt;
use std::str::FromStr;

use crate::wording::excerpt;
use crate::{Card, Hand, PayTable, Rank, Rules, Suit};

type Wins = fn(&Deal) -> bool;

struct Definition {
    /// Its own, then the one that casinos give it, and any others.
    names: &'static [&'static str],
    is_offered: fn(&Rules) -> bool,
    pay_table: fn(&Rules) -> PayTable,
    /// The best first, since only one is paid. Each has its name, and the lines of the pay table that it adds up.
    prizes: &'static [(&'static str, &'static [usize], Wins)],
}

const DEFINITIONS: &[Definition] = &[
    Definition {
        names: &["pairs", "Perfect Pairs", "pair"],
        is_offered: Rules::side_pairs,
        pay_table: Rules::side_pairs_pays,
        prizes: &[
            ("a pair in one suit", &[0], |deal| deal.is_pair() && deal.is_suited()),
            ("a pair in one colour", &[1], |deal| deal.is_pair() && is_red(deal.first) == is_red(deal.second)),
            ("a mixed pair", &[2], Deal::is_pair),
        ],
    },
    Definition {
        names: &["poker", "21+3"],
        is_offered: Rules::side_poker,
        pay_table: Rules::side_poker_pays,
        prizes: &[
            ("three of a kind in one suit", &[0], |deal| deal.matches() == (2, 0)),
            ("a straight flush", &[1], |deal| deal.is_straight() && deal.is_flush()),
            ("three of a kind", &[2], |deal| deal.is_pair() && deal.first.rank() == deal.upcard.rank()),
            ("a straight", &[3], Deal::is_straight),
            ("a flush", &[4], Deal::is_flush),
        ],
    },
    Definition {
        names: &["twenty", "Lucky Ladies", "20"],
        is_offered: Rules::side_twenty,
        pay_table: Rules::side_twenty_pays,
        prizes: &[
            ("two queens of hearts and a dealer's blackjack", &[0], |deal| {
                deal.is_queens_of_hearts() && deal.dealer_has_natural
            }),
            ("two queens of hearts", &[1], Deal::is_queens_of_hearts),
            ("20 in identical cards", &[2], |deal| deal.is_twenty() && deal.first == deal.second),
            ("20 in one suit", &[3], |deal| deal.is_twenty() && deal.is_suited()),
            ("any 20", &[4], Deal::is_twenty),
        ],
    },
    Definition {
        names: &["match", "Match the Dealer"],
        is_offered: Rules::side_match,
        pay_table: Rules::side_match_pays,
        prizes: &[
            ("two matches in the same suit", &[0, 0], |deal| deal.matches() == (2, 0)),
            ("two matches, one in the same suit", &[0, 1], |deal| deal.matches() == (1, 1)),
            ("a match in the same suit", &[0], |deal| deal.matches() == (1, 0)),
            ("two matches", &[1, 1], |deal| deal.matches() == (0, 2)),
            ("a match", &[1], |deal| deal.matches() == (0, 1)),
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

    fn is_flush(&self) -> bool {
        self.is_suited() && self.first.suit() == self.upcard.suit()
    }

    /// How many of the two cards have the upcard's rank: in its suit, and in another.
    fn matches(&self) -> (usize, usize) {
        let alike = [self.first, self.second].into_iter().filter(|card| card.rank() == self.upcard.rank());
        let suited = alike.clone().filter(|&card| card == self.upcard).count();
        (suited, alike.count() - suited)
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
    /// `a flush`.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// The chips won for each one staked.
    pub fn pays(self) -> u16 {
        self.pays
    }
}

/// A kind of side bet, spelled `pairs`, `poker`, `twenty` or `match`.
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
    pub fn prizes(self, rules: &Rules) -> impl Iterator<Item = Prize> + use<> {
        self.priced(rules).flatten()
    }

    pub fn pay_table(self, rules: &Rules) -> PayTable {
        (self.definition().pay_table)(rules)
    }

    /// What a seat's first two cards win. Their order does not matter.
    pub fn prize(self, rules: &Rules, cards: [Card; 2], upcard: Card, dealer_has_natural: bool) -> Option<Prize> {
        self.prize_for(rules, self.lines_met(cards, upcard, dealer_has_natural))
    }

    /// A bit for each prize that a deal qualifies for, under any pay table.
    pub fn lines_met(self, [first, second]: [Card; 2], upcard: Card, dealer_has_natural: bool) -> u8 {
        let deal = Deal { first, second, upcard, dealer_has_natural };
        self.definition().prizes.iter().zip(0..).map(|((.., wins), line)| u8::from(wins(&deal)) << line).sum()
    }

    /// The best that these rules pay of the [`SideBet::lines_met`].
    pub fn prize_for(self, rules: &Rules, lines: u8) -> Option<Prize> {
        self.priced(rules).zip(0..).find_map(|(prize, line)| prize.filter(|_| lines >> line & 1 == 1))
    }

    fn priced(self, rules: &Rules) -> impl Iterator<Item = Option<Prize>> + use<> {
        let table = self.pay_table(rules);
        self.definition().prizes.iter().map(move |&(name, lines, _)| {
            let pays = lines.iter().filter_map(|&line| table.lines().get(line)).sum();
            (pays > 0).then_some(Prize { name, pays })
        })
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
