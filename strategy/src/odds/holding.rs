//! A hand, with all but the shoe that its value depends on.

use blackjack_engine::{Action, Actions, HandStake, Rules, Suit};

use super::HandId;

/// What stays the same for a hand as it draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Terms {
    /// Whether it began with a free-bet token.
    pub(crate) is_token: bool,
    /// Whether it may double after a hit.
    pub(crate) doubles_later: bool,
    pub(crate) has_bonus: bool,
}

impl Terms {
    pub(super) const KINDS: usize = 8;

    pub(crate) fn unsplit(rules: &Rules) -> Terms {
        Terms { is_token: false, doubles_later: rules.double_after_hit(), has_bonus: rules.pays_bonus(false) }
    }

    pub(crate) fn after_split(self, rules: &Rules, is_token: bool) -> Terms {
        let doubles_later = self.doubles_later && rules.double_after_split();
        Terms { is_token, doubles_later, has_bonus: rules.pays_bonus(true) }
    }

    /// Those of a hand that a free split has made.
    pub(crate) fn token(rules: &Rules) -> Terms {
        Terms::unsplit(rules).after_split(rules, true)
    }

    /// The bets that it loses, until it doubles.
    pub(super) fn paid(self) -> f64 {
        f64::from(!self.is_token)
    }

    pub(super) fn index(self) -> usize {
        usize::from(self.is_token) + 2 * usize::from(self.doubles_later) + 4 * usize::from(self.has_bonus)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Holding {
    pub(crate) hand: HandId,
    pub(crate) terms: Terms,
    pub(crate) doubles: u8,
    /// That of both its cards, if it has two and they are alike.
    pub(crate) suit: Option<Suit>,
}

impl Holding {
    pub(crate) fn new(hand: HandId, terms: Terms) -> Holding {
        Holding { hand, terms, doubles: 0, suit: None }
    }

    /// The values of a 6-7-8 or 7-7-7 that one card would make, if that would be paid a bonus.
    pub(crate) fn run(&self) -> Option<[usize; 3]> {
        self.hand.get().run.filter(|_| self.terms.has_bonus && self.doubles == 0)
    }

    /// What it may do, given the chips. Unless it has a token, it is taken not to come of a split.
    pub(crate) fn actions(&self, rules: &Rules) -> Actions {
        let (hand, stand) = (self.hand.get(), Actions::NONE.with(Action::Stand));
        if hand.is_finished(rules) {
            return stand;
        }
        if self.doubles > 0 {
            let again = rules.redouble() && self.doubles < HandStake::MOST_DOUBLES && rules.double().allows(hand.total);
            return stand.with_if(Action::Double, again).with_if(Action::Surrender, rules.rescue());
        }
        let is_paid = !self.terms.is_token;
        let may_split = hand.pair().is_some() && (is_paid || hand.is_free(Action::Split, rules));
        stand
            .with(Action::Hit)
            .with_if(Action::Double, hand.may_double(rules) && (is_paid || rules.double_after_split()))
            .with_if(Action::Split, may_split && self.splits(rules) > 0)
            .with_if(Action::Surrender, hand.size == 2 && is_paid && rules.surrender())
    }

    /// How many more hands it may split into, on the same assumption.
    pub(crate) fn splits(&self, rules: &Rules) -> u8 {
        rules.split_hands().saturating_sub(1 + u8::from(self.terms.is_token))
    }

    /// What it may do once it has drawn.
    pub(crate) fn later_actions(&self, rules: &Rules) -> Actions {
        if self.doubles > 0 || self.hand.get().is_finished(rules) {
            return self.actions(rules);
        }
        let may_double = self.terms.doubles_later && self.hand.get().may_double(rules);
        Actions::NONE.with(Action::Hit).with(Action::Stand).with_if(Action::Double, may_double)
    }
}
