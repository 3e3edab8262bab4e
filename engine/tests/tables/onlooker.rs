//! Follows every card from events alone, and fails on one that its shoe could not have held.

use std::collections::{BTreeMap, BTreeSet};

use blackjack_engine::{Action, Card, Chips, Event, SeatNo, Settlement, SideSettlement, Sink};

#[derive(Default)]
pub(crate) struct Onlooker {
    pub(crate) events: u32,
    pub(crate) results: Vec<Settlement>,
    pub(crate) side_results: Vec<SideSettlement>,
    /// By player, as last announced.
    pub(crate) balances: BTreeMap<usize, Chips>,
    /// This round.
    pub(crate) surrendered: Vec<SeatNo>,
    pub(crate) declined: Vec<SeatNo>,
    /// The kinds of thing that have happened.
    pub(crate) seen: BTreeSet<String>,
    decks: usize,
    /// The cards not yet shown of each shuffle, the latest last.
    shoes: Vec<Vec<Card>>,
    /// The shuffle that the face-down card came from.
    face_down: Option<usize>,
    on_table: Vec<Card>,
    discards: Vec<Card>,
}

impl Onlooker {
    pub(crate) fn new(decks: u8) -> Onlooker {
        Onlooker { decks: decks.into(), ..Onlooker::default() }
    }

    pub(crate) fn check_shoe(&self, cards_left: u16) {
        assert_eq!(usize::from(cards_left), self.cards_left().unwrap_or(52 * self.decks));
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
        let cards = if from_discards { discards } else { Card::deck().collect::<Vec<_>>().repeat(self.decks) };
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
            Event::Acted { seat, action, .. } => {
                self.seen.insert(format!("{action:?}"));
                self.surrendered.extend((action == Action::Surrender).then_some(seat));
                self.declined.extend((action == Action::Decline).then_some(seat));
            }
            Event::Result(result) => {
                self.seen.insert(format!("{:?}", result.outcome));
                self.results.push(result);
            }
            Event::RoundOver { .. } => self.discards.append(&mut self.on_table),
            Event::RoundVoid { .. } => {
                self.seen.insert("void".into());
                self.discards.append(&mut self.on_table);
            }
            Event::Balance { player, balance } => _ = self.balances.insert(player.index(), balance),
            Event::Betting { .. } => (self.surrendered, self.declined) = Default::default(),
            Event::Bet { .. } | Event::Turn(_) => {}
        }
    }
}
