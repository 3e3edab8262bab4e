//! A play as it is stored, to be judged later.

use blackjack_engine::{Action, Actions, Card, Chips, Hand, HandStake, Rules, RunSuits, Unseen, View};
use serde::{Deserialize, Serialize};

use crate::Situation;

/// With more pips than this unseen, no hand and dealer can use them up, so the discards do not matter.
const ENOUGH_PIPS: u16 = 40;

/// One play, with all that its player could see but the rules.
///
/// It serialises as a short array. What one release serialises, every later one reads.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Stored", into = "Stored")]
pub struct Decision {
    hand: Hand,
    upcard: Card,
    actions: Actions,
    hands: u8,
    bet: Chips,
    action: Action,
    unseen: [u16; 10],
    discards: Option<[u16; 10]>,
    red_sevens: Option<u8>,
    /// Only where the stake is not the opening bet, or suits can matter.
    extras: Option<(HandStake, Option<RunSuits>)>,
}

/// The fields in order, with a bit for each of [`Action::ALL`].
#[derive(Serialize, Deserialize)]
struct Stored(
    Vec<Card>,
    Card,
    u8,
    u8,
    Chips,
    Action,
    [u16; 10],
    Option<[u16; 10]>,
    #[serde(default)] Option<u8>,
    #[serde(default, skip_serializing_if = "Option::is_none")] Option<(HandStake, Option<RunSuits>)>,
);

impl Decision {
    /// The `action` taken at the turn that `view` shows, with the face-down card among the `unseen`.
    pub fn new(view: &View, unseen: &Unseen, action: Action) -> Decision {
        let pips: u16 = unseen.counts().iter().zip(1..).map(|(count, pips)| count * pips).sum();
        let run_suits = unseen.run_suits().filter(|_| view.hand.size() == 2);
        Decision {
            extras: (view.stake != HandStake::BET || run_suits.is_some()).then_some((view.stake, run_suits)),
            hand: view.hand.clone(),
            upcard: view.upcard,
            actions: view.actions,
            hands: view.hands,
            bet: view.bet,
            action,
            unseen: unseen.counts(),
            discards: (pips <= ENOUGH_PIPS).then(|| unseen.discards()),
            red_sevens: Some(unseen.red_sevens()),
        }
    }

    /// The turn again, given the `rules` of its table.
    pub fn situation(&self, rules: &Rules) -> Situation {
        let shoe = [self.unseen, self.discards.unwrap_or_default()];
        let (stake, run_suits) = self.extras.unwrap_or_default();
        Situation::recalled(rules, &self.hand, self.upcard, self.actions, self.hands, shoe)
            .with_red_sevens(self.red_sevens)
            .with_stake(stake)
            .with_run_suits(run_suits)
    }

    pub fn hand(&self) -> &Hand {
        &self.hand
    }

    pub fn upcard(&self) -> Card {
        self.upcard
    }

    /// The seat's opening bet.
    pub fn bet(&self) -> Chips {
        self.bet
    }

    pub fn stake(&self) -> HandStake {
        self.extras.unwrap_or_default().0
    }

    pub fn action(&self) -> Action {
        self.action
    }
}

impl From<Decision> for Stored {
    fn from(
        Decision { hand, upcard, actions, hands, bet, action, unseen, discards, red_sevens, extras }: Decision,
    ) -> Stored {
        let bits = actions.iter().map(|action| 1 << action as u8).sum();
        Stored(hand.cards().to_vec(), upcard, bits, hands, bet, action, unseen, discards, red_sevens, extras)
    }
}

impl TryFrom<Stored> for Decision {
    type Error = &'static str;

    fn try_from(
        Stored(cards, upcard, bits, hands, bet, action, unseen, discards, red_sevens, extras): Stored,
    ) -> Result<Self, &'static str> {
        let actions: Actions = Action::ALL.into_iter().filter(|&action| bits >> action as u8 & 1 == 1).collect();
        let hand = Hand::of(&cards).filter(|hand| cards.len() >= 2 && !hand.is_bust());
        let is_offer = matches!(actions, Actions::INSURANCE | Actions::EARLY_SURRENDER);
        let asked = is_offer || actions.and(Actions::INSURANCE) == Actions::NONE;
        match hand {
            Some(hand) if asked && actions.contains(action) && hands > 0 => {
                Ok(Decision { hand, upcard, actions, hands, bet, action, unseen, discards, red_sevens, extras })
            }
            _ => Err("no table could have taken this decision"),
        }
    }
}
