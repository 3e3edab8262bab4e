//! The named sets of rules.

use std::fmt;
use std::str::FromStr;

use super::{BadRules, Doubling, EarlySurrender, PayTable, Payout, Rules, Soft17};
use crate::wording::excerpt;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Preset {
    #[default]
    Casino,
    Classic,
    DoubleDeck,
    European,
    VegasStrip,
    AtlanticCity,
    SingleDeck,
    SixToFive,
    FreeBet,
    Spanish21,
}

const CASINO: Rules = Rules {
    decks: 6,
    pip_tens: true,
    soft17: Soft17::Hit,
    blackjack_pays: Payout::ThreeToTwo,
    double: Doubling::Any,
    double_after_split: true,
    double_after_hit: false,
    split_hands: 4,
    resplit_aces: false,
    hit_split_aces: false,
    surrender: true,
    early_surrender: EarlySurrender::None,
    insurance: true,
    peek: true,
    original_bets_only: false,
    charlie: 0,
    free_doubles: false,
    free_splits: false,
    push_22: false,
    player_21_wins: false,
    bonus_21s: false,
    bonus_after_split: true,
    rescue: false,
    redouble: false,
    penetration: 75,
    betting: true,
    side_pairs: false,
    side_pairs_pays: PayTable::new([25, 12, 6, 0, 0]),
    side_poker: false,
    side_poker_pays: PayTable::new([0, 0, 9, 9, 9]),
    side_twenty: false,
    side_twenty_pays: PayTable::new([1000, 125, 19, 9, 4]),
    side_match: false,
    side_match_pays: PayTable::new([9, 4, 0, 0, 0]),
};

impl Preset {
    pub const ALL: &[Preset] = {
        use Preset::*;
        &[Casino, Classic, DoubleDeck, European, VegasStrip, AtlanticCity, SingleDeck, SixToFive, FreeBet, Spanish21]
    };

    pub fn name(self) -> &'static str {
        match self {
            Preset::Casino => "casino",
            Preset::Classic => "classic",
            Preset::DoubleDeck => "double-deck",
            Preset::European => "european",
            Preset::VegasStrip => "vegas-strip",
            Preset::AtlanticCity => "atlantic-city",
            Preset::SingleDeck => "single-deck",
            Preset::SixToFive => "six-to-five",
            Preset::FreeBet => "free-bet",
            Preset::Spanish21 => "spanish-21",
        }
    }

    /// For a form or a list: `Double deck`.
    pub fn label(self) -> &'static str {
        match self {
            Preset::Casino => "Casino",
            Preset::Classic => "Classic",
            Preset::DoubleDeck => "Double deck",
            Preset::European => "European",
            Preset::VegasStrip => "Las Vegas Strip",
            Preset::AtlanticCity => "Atlantic City",
            Preset::SingleDeck => "Single deck 6:5",
            Preset::SixToFive => "Six decks 6:5",
            Preset::FreeBet => "Free Bet",
            Preset::Spanish21 => "Spanish 21",
        }
    }

    /// One line for a newcomer.
    pub fn help(self) -> &'static str {
        match self {
            Preset::Casino => "Beat the dealer for chips, with doubles and splits.",
            Preset::Classic => "The plain game: just hit or stand, with no betting.",
            Preset::DoubleDeck => "The casino game from two decks, with no surrender.",
            Preset::European => "Fewer doubles and splits; the dealer does not peek.",
            Preset::VegasStrip => "The dealer stands on soft 17, and aces split again.",
            Preset::AtlanticCity => "Eight decks, no surrender; the dealer stands on soft 17.",
            Preset::SingleDeck => "One deck, but blackjack pays only 6:5.",
            Preset::SixToFive => "The ordinary Strip table: blackjack pays only 6:5.",
            Preset::FreeBet => "Most doubles and splits are free; a dealer's 22 pushes.",
            Preset::Spanish21 => "No 10s, but your 21 always wins and may earn a bonus.",
        }
    }

    pub fn rules(self) -> Rules {
        match self {
            Preset::Casino => CASINO,
            Preset::Classic => Rules {
                decks: 1,
                blackjack_pays: Payout::None,
                double: Doubling::None,
                double_after_split: false,
                split_hands: 1,
                surrender: false,
                insurance: false,
                peek: false,
                penetration: 0,
                betting: false,
                ..CASINO
            },
            Preset::DoubleDeck => Rules { decks: 2, surrender: false, penetration: 65, ..CASINO },
            Preset::European => Rules {
                soft17: Soft17::Stand,
                double: Doubling::NineToEleven,
                split_hands: 2,
                surrender: false,
                peek: false,
                ..CASINO
            },
            Preset::VegasStrip => Rules { soft17: Soft17::Stand, resplit_aces: true, ..CASINO },
            Preset::AtlanticCity => Rules { decks: 8, soft17: Soft17::Stand, surrender: false, ..CASINO },
            Preset::SingleDeck => {
                Rules { decks: 1, blackjack_pays: Payout::SixToFive, surrender: false, penetration: 50, ..CASINO }
            }
            Preset::SixToFive => Rules { blackjack_pays: Payout::SixToFive, surrender: false, ..CASINO },
            Preset::FreeBet => Rules {
                resplit_aces: true,
                surrender: false,
                free_doubles: true,
                free_splits: true,
                push_22: true,
                ..CASINO
            },
            Preset::Spanish21 => Rules {
                pip_tens: false,
                double_after_hit: true,
                resplit_aces: true,
                hit_split_aces: true,
                player_21_wins: true,
                bonus_21s: true,
                rescue: true,
                ..CASINO
            },
        }
    }

    /// Of the presets whose label is true of these rules, the one that differs in the fewest keys; the earliest of equals.
    pub fn nearest(rules: &Rules) -> Preset {
        let is_true = |preset: &Preset| match preset {
            Preset::DoubleDeck => rules.decks == 2,
            Preset::SingleDeck => (rules.decks, rules.blackjack_pays) == (1, Payout::SixToFive),
            Preset::SixToFive => (rules.decks, rules.blackjack_pays) == (6, Payout::SixToFive),
            Preset::FreeBet => rules.free_doubles || rules.free_splits,
            Preset::Spanish21 => !rules.pip_tens,
            _ => true,
        };
        Preset::nearest_of(&Preset::ALL.iter().copied().filter(is_true).collect::<Vec<_>>(), rules)
    }

    pub(super) fn nearest_of(presets: &[Preset], rules: &Rules) -> Preset {
        presets.iter().copied().min_by_key(|preset| rules.changes_from(&preset.rules()).len()).unwrap_or_default()
    }

    /// The preset that has exactly these rules.
    pub fn matching(rules: &Rules) -> Option<Preset> {
        Preset::ALL.iter().copied().find(|preset| preset.rules() == *rules)
    }
}

impl FromStr for Preset {
    type Err = BadRules;

    fn from_str(name: &str) -> Result<Preset, BadRules> {
        let found = match name.trim().to_ascii_lowercase().replace(['-', '_', ' '], "").as_str() {
            "freebet" | "freebetblackjack" => Some(Preset::FreeBet),
            "spanish" | "spanish21" => Some(Preset::Spanish21),
            _ => Preset::ALL.iter().copied().find(|preset| preset.name().eq_ignore_ascii_case(name.trim())),
        };
        found.ok_or_else(|| {
            let names: Vec<_> = Preset::ALL.iter().map(|preset| preset.name()).collect();
            BadRules::new(format!("There is no preset '{}'. The presets are {}.", excerpt(name), names.join(", ")))
        })
    }
}

impl fmt::Display for Preset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
