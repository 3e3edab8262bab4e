//! One decision, with all that its player could have seen.

use blackjack_engine::{Action, Actions, Card, Hand, HandStake, Rank, Rules, RunSuits, Unseen, View, WantedCard};

use crate::odds::{HandId, Holding, Pool, Terms, VALUES, completes_natural, unsplit_actions, value_of, value_of_rank};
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
    stake: HandStake,
    /// For a hand of two, if their suits are known and can matter.
    cards: Option<[Card; 2]>,
    run_suits: Option<RunSuits>,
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
            .with_stake(view.stake)
            .with_run_suits(unseen.run_suits())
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
            discards: if discards == [0; 10] { Unseen::of(rules).counts() } else { discards },
            red_sevens: None,
            stake: HandStake::BET,
            cards: hand.cards().try_into().ok().filter(|_| rules.bonus_21s()),
            run_suits: None,
        }
    }

    pub(crate) fn with_red_sevens(self, red_sevens: Option<u8>) -> Situation {
        Situation { red_sevens, ..self }
    }

    pub(crate) fn with_stake(self, stake: HandStake) -> Situation {
        Situation { stake, ..self }
    }

    /// The same, knowing the suits of the 6s, 7s and 8s that are unseen. Otherwise they are as in a full shoe.
    pub fn with_run_suits(self, run_suits: Option<RunSuits>) -> Situation {
        Situation { run_suits, ..self }
    }

    /// The same cards with a token on them, or after a double, and all that they could then do.
    pub fn staked(self, stake: HandStake) -> Situation {
        let terms = if stake == HandStake::TOKEN { Terms::token(&self.rules) } else { Terms::unsplit(&self.rules) };
        let holding = Holding { doubles: stake.doubles(), ..Holding::new(self.hand, terms) };
        Situation { stake, actions: holding.actions(&self.rules), splits: holding.splits(&self.rules), ..self }
    }

    /// The turn of an unsplit hand, after any insurance. `shoe` counts each value, aces first,
    /// from before the hand and the upcard were taken out. Cards without suits are of different ones.
    ///
    /// Where two cards may surrender before the peek, every action is valued from before it.
    pub fn dealt(
        rules: &Rules,
        hand: &[impl Into<WantedCard> + Copy],
        upcard: Rank,
        shoe: [u16; 10],
    ) -> Result<Situation, Impossible> {
        let cards: Option<Vec<_>> = hand.iter().map(|&card| card.into().card()).collect();
        let hand: Vec<_> = hand.iter().map(|&card| card.into().rank()).collect();
        if hand.len() < 2 {
            return Err(Impossible::TooFewCards);
        }
        let (id, upcard) =
            (HandId::of(hand.into_iter().map(value_of_rank)).ok_or(Impossible::Bust)?, value_of_rank(upcard));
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
            discards: Unseen::of(rules).counts(),
            red_sevens: None,
            stake: HandStake::BET,
            cards: cards.and_then(|cards| cards.try_into().ok()).filter(|_| rules.bonus_21s()),
            run_suits: None,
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
            .with_stake(self.stake)
            .with_suits(self.cards, self.run_suits)
    }

    pub(crate) fn count(&self, system: &System) -> RunningCount {
        RunningCount::of(system, self.rules.decks(), self.unseen, self.red_sevens)
    }

    /// What basic strategy does here.
    pub fn basic_action(&self, chart: &Chart) -> Action {
        self.position().by_chart(chart)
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
