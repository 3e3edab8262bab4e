//! One decision, with all that its player could have seen.

use blackjack_engine::{Action, Actions, Card, Hand, Rank, Rules, Unseen, View};

use crate::odds::{HandId, Pool, TEN, VALUES, completes_natural, value_of};
use crate::position::Position;
use crate::{Chart, RunningCount, System, Values};

/// A turn, kept small enough to store by the hundred and valued only when asked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Situation {
    rules: Rules,
    hand: HandId,
    upcard: u8,
    actions: Actions,
    /// How many more hands the seat may split into.
    splits: u8,
    unseen: [u16; 10],
    discards: [u16; 10],
    /// Shown since the shuffle, where that is known.
    red_sevens: Option<u8>,
}

/// A choice that neither basic strategy nor the actual shoe called for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mistake {
    pub better: Action,
    /// In opening bets; above zero.
    pub cost: f64,
}

/// Why no table could ask about these cards.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Impossible {
    #[error("A hand has at least two cards.")]
    TooFewCards,
    #[error("That hand is bust, so it has no choice left.")]
    Bust,
    #[error("The hand and the upcard take {needed} of {value}, and the shoe holds {held}.")]
    NotInShoe { value: &'static str, needed: u16, held: u16 },
    #[error("The shoe could run out before the player and the dealer finish. Give it more cards.")]
    ShoeTooShort,
    #[error("Every card left gives the dealer a natural, so the peek ends the round before any choice.")]
    DealerHasNatural,
}

impl Situation {
    /// The turn that `view` shows, with the face-down card among the `unseen`.
    pub fn new(view: &View, unseen: &Unseen) -> Situation {
        let shoe = [unseen.counts(), unseen.discards()];
        Situation::recalled(view.rules, view.hand, view.upcard, view.actions, view.hands, shoe)
            .with_red_sevens(Some(unseen.red_sevens()))
    }

    /// The turn of one of a seat's `hands`, with the cards unseen and those discarded.
    pub(crate) fn recalled(
        rules: &Rules,
        hand: &Hand,
        upcard: Card,
        actions: Actions,
        hands: u8,
        [unseen, discards]: [[u16; 10]; 2],
    ) -> Situation {
        Situation {
            rules: *rules,
            hand: HandId::of(hand.cards().iter().map(|&card| value_of(card))).unwrap_or(HandId::EMPTY),
            upcard: value_of(upcard) as u8,
            actions,
            splits: rules.split_hands().saturating_sub(hands),
            unseen,
            discards: if discards == [0; 10] { Unseen::full(rules.decks()).counts() } else { discards },
            red_sevens: None,
        }
    }

    pub(crate) fn with_red_sevens(self, red_sevens: Option<u8>) -> Situation {
        Situation { red_sevens, ..self }
    }

    /// The turn of an unsplit hand, after any insurance. `shoe` counts each value, aces first,
    /// from before the hand and the upcard were taken out.
    ///
    /// Where two cards may surrender before the peek, every action is valued from before it.
    pub fn dealt(rules: &Rules, hand: &[Rank], upcard: Rank, shoe: [u16; 10]) -> Result<Situation, Impossible> {
        let value_of = |rank: &Rank| usize::from(rank.value() - 1);
        if hand.len() < 2 {
            return Err(Impossible::TooFewCards);
        }
        let (id, upcard) = (HandId::of(hand.iter().map(value_of)).ok_or(Impossible::Bust)?, value_of(&upcard));
        let mut unseen = shoe;
        for (value, held) in shoe.into_iter().enumerate() {
            let needed = u16::from(id.get().cards[value]) + u16::from(value == upcard);
            let missing = Impossible::NotInShoe { value: Rank::ALL[value].label(), needed, held };
            unseen[value] = held.checked_sub(needed).ok_or(missing)?;
        }
        let situation = Situation {
            rules: *rules,
            hand: id,
            upcard: upcard as u8,
            actions: unsplit_actions(rules, id),
            splits: rules.split_hands() - 1,
            unseen,
            discards: Unseen::full(rules.decks()).counts(),
            red_sevens: None,
        };
        let only = |value| VALUES.into_iter().all(|other| other == value || unseen[other] == 0);
        if situation.may_run_out() {
            Err(Impossible::ShoeTooShort)
        } else if rules.peek() && completes_natural(upcard).is_some_and(only) {
            Err(Impossible::DealerHasNatural)
        } else {
            Ok(situation)
        }
    }

    /// The expected return of each legal action, per opening bet.
    ///
    /// If the unseen cards could run out first, the discards are counted in with them.
    pub fn values(&self) -> Values {
        self.position().values()
    }

    pub(crate) fn position(&self) -> Position {
        let spare = if self.actions != Actions::INSURANCE && self.may_run_out() { self.discards } else { [0; 10] };
        let left = std::array::from_fn(|value| f64::from(self.unseen[value]) + f64::from(spare[value]));
        Position::new(&self.rules, self.hand, self.upcard.into(), self.actions, self.splits, Pool::new(left))
    }

    pub(crate) fn count(&self, system: &System) -> RunningCount {
        RunningCount::of(system, self.rules.decks(), self.unseen, self.red_sevens)
    }

    /// What basic strategy does here.
    pub fn basic_action(&self, chart: &Chart) -> Action {
        chart.cell_for(self.hand, self.upcard.into()).action(self.actions)
    }

    /// `None` when `taken` is best either by basic strategy or for the actual shoe. This is for a player
    /// whose level is not known, where a [`Coach`](crate::trainer::Coach) holds a player to one.
    pub fn mistake(&self, taken: Action, chart: &Chart) -> Option<Mistake> {
        if taken == self.basic_action(chart) {
            return None;
        }
        let values = self.values();
        let better = values.best();
        values.cost(better, taken).filter(|&cost| cost > 0.0).map(|cost| Mistake { better, cost })
    }

    /// Whether the unseen cards can all be drawn with the player or the dealer still wanting one.
    fn may_run_out(&self) -> bool {
        let hand = self.hand.get();
        let room = if hand.is_finished(&self.rules) { 0 } else { 21 - u32::from(hand.hard_total()) };
        let pips: u32 = self.unseen.iter().zip(1..).map(|(&count, pips)| u32::from(count) * pips).sum();
        // Bit n: some of the cards add up to n.
        let mut sums = 1u32;
        for (count, pips) in self.unseen.into_iter().zip(1..) {
            (0..count.min(21)).for_each(|_| sums |= sums << pips);
        }
        (0..=room).filter(|drawn| sums >> drawn & 1 == 1).any(|drawn| {
            let rest = pips - drawn;
            let only_face_down = (1..=10).contains(&rest) && self.unseen[rest as usize - 1] > 0;
            rest + u32::from(self.upcard) < 16 || (only_face_down && drawn < room)
        })
    }
}

/// What insurance returns per opening bet.
pub(crate) fn insurance(unseen: &Pool) -> f64 {
    1.5 * unseen.chance(TEN) - 0.5
}

/// What a hand that was not split may do, given the chips.
pub(crate) fn unsplit_actions(rules: &Rules, hand: HandId) -> Actions {
    let hand = hand.get();
    Actions::NONE
        .with(Action::Stand)
        .with_if(Action::Hit, !hand.is_finished(rules))
        .with_if(Action::Double, hand.may_double(rules))
        .with_if(Action::Split, hand.pair().is_some() && rules.split_hands() > 1)
        .with_if(Action::Surrender, hand.size == 2 && hand.total < 21 && rules.surrender())
}
