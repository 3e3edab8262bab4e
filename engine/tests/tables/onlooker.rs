//! Follows every card from events alone, and fails on one that its shoe could not have held.

use std::collections::{BTreeMap, BTreeSet};

use blackjack_engine::{Action, Card, Chips, Event, Rank, Rules, SeatNo, Settlement, SideSettlement, Sink};

#[derive(Default)]
pub(crate) struct Onlooker {
    pub(crate) events: u32,
    pub(crate) results: Vec<Settlement>,
    pub(crate) side_results: Vec<SideSettlement>,
    /// By player, as last announced.
    pub(crate) balances: BTreeMap<usize, Chips>,
    /// This round.
    pub(crate) surrendered: Vec<(SeatNo, u8)>,
    pub(crate) declined: Vec<SeatNo>,
    /// The kinds of thing that have happened.
    pub(crate) seen: BTreeSet<String>,
    /// By seat, this round: the real bets and the tokens on each hand.
    pub(crate) stakes: BTreeMap<SeatNo, Vec<(i64, i64)>>,
    rules: Rules,
    /// The cards not yet shown of each shuffle, the latest last.
    shoes: Vec<Vec<Card>>,
    /// The shuffle that the face-down card came from.
    face_down: Option<usize>,
    on_table: Vec<Card>,
    discards: Vec<Card>,
}

impl Onlooker {
    pub(crate) fn new(rules: &Rules) -> Onlooker {
        Onlooker { rules: *rules, ..Onlooker::default() }
    }

    fn full_shoe(&self) -> Vec<Card> {
        let deck = Card::deck().filter(|card| self.rules.pip_tens() || card.rank() != Rank::Ten);
        deck.collect::<Vec<_>>().repeat(self.rules.decks().into())
    }

    /// `cards` are the hand's after the action, so one of a pair that was split.
    fn raise(&mut self, seat: SeatNo, index: usize, action: Action, cards: &[Card]) {
        let stakes = self.stakes.entry(seat).or_insert(vec![(1, 0)]);
        let (real, tokens) = stakes[index];
        let is_free_double =
            matches!(cards, [a, b] if !a.is_ace() && !b.is_ace() && (9..=11).contains(&(a.value() + b.value())));
        match action {
            Action::Split if self.rules.free_splits() && cards[0].value() < 10 => {
                stakes.insert(index + 1, (0, 1));
                self.seen.insert("free-split".into());
            }
            Action::Split => stakes.insert(index + 1, (1, 0)),
            Action::Double if self.rules.free_doubles() && is_free_double => {
                stakes[index].1 += 1;
                self.seen.insert("free-double".into());
            }
            Action::Double => {
                stakes[index].0 += real + tokens;
                self.seen.extend((real > 1).then(|| "redouble".into()));
            }
            _ => self.seen.extend((action == Action::Surrender && real > 1).then(|| "rescue".into())),
        }
    }

    pub(crate) fn check_shoe(&self, cards_left: u16) {
        assert_eq!(usize::from(cards_left), self.cards_left().unwrap_or_else(|| self.full_shoe().len()));
    }

    fn cards_left(&self) -> Option<usize> {
        Some(self.shoes.last()?.len() - usize::from(self.face_down == Some(self.shoes.len() - 1)))
    }

    fn show(&mut self, card: Card, shoe: usize) {
        let place = self.shoes[shoe].iter().position(|&held| held == card).expect("the shoe holds no such card");
        self.shoes[shoe].swap_remove(place);
        self.on_table.push(card);
    }

    fn shuffle(&mut self, announced: u16, from_discards: bool) {
        let ran_out = !self.on_table.is_empty();
        if ran_out {
            assert_eq!((self.cards_left(), from_discards), (Some(0), !self.discards.is_empty()));
            self.seen.insert(if from_discards { "discards" } else { "fresh-shoe" }.into());
        }
        let discards = std::mem::take(&mut self.discards);
        let cards = if from_discards { discards } else { self.full_shoe() };
        assert_eq!(cards.len(), usize::from(announced));
        self.shoes.push(cards);
    }
}

impl Sink for Onlooker {
    fn emit(&mut self, event: Event<'_>) {
        self.events += 1;
        match event {
            Event::SideBet { .. } => {}
            Event::SideResult(result) => {
                self.seen.insert(if result.net > Chips::ZERO { "side-won" } else { "side-lost" }.into());
                self.side_results.push(result);
            }
            Event::Shuffle { cards, discards } => self.shuffle(cards, discards),
            Event::Card { card, .. } | Event::DealerCard { card, .. } => self.show(card, self.shoes.len() - 1),
            Event::FaceDown { .. } => self.face_down = Some(self.shoes.len() - 1),
            Event::Reveal { card, .. } => {
                let shoe = self.face_down.take().expect("no card is face down");
                self.show(card, shoe);
            }
            Event::Acted { seat, index, action, hands, .. } => {
                self.raise(seat, index.into(), action, hands[usize::from(index)].hand().cards());
                self.seen.insert(format!("{action:?}"));
                self.surrendered.extend((action == Action::Surrender).then_some((seat, index)));
                self.declined.extend((action == Action::Decline).then_some(seat));
            }
            Event::Result(result) => {
                self.seen.insert(format!("{:?}", result.outcome));
                self.results.push(result);
            }
            Event::RoundOver { .. } => self.discards.append(&mut self.on_table),
            Event::Balance { player, balance } => _ = self.balances.insert(player.index(), balance),
            Event::Betting { .. } => (self.surrendered, self.declined, self.stakes) = Default::default(),
            Event::Bet { .. } | Event::Turn(_) => {}
        }
    }
}
