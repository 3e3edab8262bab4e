//! The pages of a chart. Most games have one; each rule that looks beyond a hand's total adds some.

use blackjack_engine::{Bonus, HandStake, Rules, Suiting, View};

use crate::odds::Holding;

/// From this many cards on, a longer hand is paid no more for its next card.
const LONGEST: u8 = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Page {
    /// For a hand with a free-bet token.
    pub(crate) is_free: bool,
    pub(crate) case: Case,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Case {
    Usual,
    /// A number of cards that is near a Charlie or a bonus.
    Cards(u8),
    /// Two cards of a 6-7-8 or a 7-7-7.
    Run(Suiting),
    /// After this many doubles.
    Doubled(u8),
}

impl Page {
    pub(crate) const USUAL: Page = Page { is_free: false, case: Case::Usual };
    pub(super) const COUNT: usize = 22;

    pub(crate) fn with(self, case: Case) -> Page {
        Page { case, ..self }
    }

    #[inline]
    pub(super) fn index(self) -> usize {
        let case = match self.case {
            Case::Usual => 0,
            Case::Cards(cards) => cards - 2,
            Case::Run(suiting) => 5 + suiting as u8,
            Case::Doubled(doubles) => 7 + doubles,
        };
        usize::from(2 * case + u8::from(self.is_free))
    }
}

/// Why the hands of a page do not simply follow a change to the usual one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Exemption {
    Free,
    Doubled,
    /// Such a hand needs a better reason to stop drawing.
    NearBonus,
}

/// The rules that decide which pages there are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Layout {
    charlie: u8,
    /// For a hand that was not split, and for one that was.
    has_bonus: [bool; 2],
    has_tokens: bool,
    /// After how many doubles a hand can have a choice.
    doubles: u8,
}

impl Layout {
    pub(crate) fn of(rules: &Rules) -> Layout {
        Layout {
            charlie: rules.charlie(),
            has_bonus: [false, true].map(|from_split| rules.pays_bonus(from_split)),
            has_tokens: rules.free_splits(),
            doubles: if rules.redouble() { HandStake::MOST_DOUBLES } else { rules.rescue().into() },
        }
    }

    pub(crate) fn has_bonus(self) -> bool {
        self.has_bonus[0]
    }

    pub(crate) fn exemption(self, page: Page) -> Option<Exemption> {
        match page.case {
            _ if page.is_free => Some(Exemption::Free),
            Case::Doubled(_) => Some(Exemption::Doubled),
            Case::Cards(4..) | Case::Run(_) if self.has_bonus() => Some(Exemption::NearBonus),
            _ => None,
        }
    }

    /// Each comes after its [`Layout::fallback`].
    pub(crate) fn pages(self) -> impl Iterator<Item = Page> {
        let of_kind = move |is_free: bool| {
            let has_bonus = self.has_bonus[usize::from(is_free)];
            let sizes =
                (3..=LONGEST).map(move |cards| self.by_length(cards, has_bonus)).filter(|&case| case != Case::Usual);
            let runs = Suiting::ALL.into_iter().filter(move |_| has_bonus).map(Case::Run);
            let cases = [Case::Usual].into_iter().chain(sizes).chain(runs).chain((1..=self.doubles).map(Case::Doubled));
            cases.map(move |case| Page { is_free, case })
        };
        [false].into_iter().chain(self.has_tokens.then_some(true)).flat_map(of_kind)
    }

    /// The page that says what this one has no hand for.
    pub(super) fn fallback(self, page: Page) -> Option<Page> {
        match page.case {
            Case::Usual => page.is_free.then_some(Page::USUAL),
            Case::Cards(cards @ 4..) if self.has_bonus[usize::from(page.is_free)] => {
                Some(page.with(Case::Cards(cards - 1)))
            }
            Case::Cards(_) | Case::Run(_) => Some(page.with(Case::Usual)),
            Case::Doubled(doubles) => (doubles > 1).then(|| page.with(Case::Doubled(doubles - 1))),
        }
    }

    pub(crate) fn page_for(self, holding: &Holding) -> Page {
        let run = holding.run().map(|_| holding.suit.map_or(Suiting::Mixed, |suit| Suiting::of([suit])));
        let case = self.case(holding.doubles, run, holding.hand.get().size, holding.terms.has_bonus);
        Page { is_free: holding.terms.is_token, case }
    }

    #[inline(always)]
    pub(super) fn page_at(self, view: &View) -> Page {
        let (hand, has_bonus) = (view.hand, self.has_bonus[usize::from(view.hands > 1)]);
        let is_run = has_bonus
            && (hand.size() == 2) & (13..=15).contains(&hand.total())
            && hand.cards().iter().all(|&card| Bonus::is_run_card(card));
        // A card at a time: one load of both, just after they were dealt, would stall every game's turns.
        let run = is_run.then(|| Suiting::of(hand.cards().iter().map(|card| card.suit())));
        Page {
            is_free: view.stake == HandStake::TOKEN,
            case: self.case(view.stake.doubles(), run, hand.size() as u8, has_bonus),
        }
    }

    #[inline]
    fn case(self, doubles: u8, run: Option<Suiting>, cards: u8, has_bonus: bool) -> Case {
        match run {
            _ if doubles > 0 => Case::Doubled(doubles),
            Some(suiting) => Case::Run(suiting),
            None => self.by_length(cards, has_bonus),
        }
    }

    #[inline]
    fn by_length(self, cards: u8, has_bonus: bool) -> Case {
        let is_near_charlie = matches!(self.charlie.checked_sub(cards), Some(1 | 2));
        if cards > 2 && (has_bonus || is_near_charlie) { Case::Cards(cards.min(LONGEST)) } else { Case::Usual }
    }
}
