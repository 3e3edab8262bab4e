//! How events change what is known of a table's side bets.

use blackjack_engine::Chips;

use crate::Message;
use crate::message::{SideBets, SideOffer, SideResult, SideStake, TableView};

/// The side bets on offer and on the felt. The last round's results stay until the next round's first card.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SideAction {
    bets: SideBets,
    results: Vec<SideResult>,
}

impl SideAction {
    pub fn offers(&self) -> &[SideOffer] {
        &self.bets.offers
    }

    /// Whether the offers' edges are for a full shoe, and not for the cards left.
    pub fn is_off_the_top(&self) -> bool {
        self.bets.off_the_top
    }

    pub fn stakes_on(&self, seat: u8) -> impl Iterator<Item = &SideStake> {
        self.bets.placed.iter().filter(move |stake| stake.seat == seat)
    }

    pub fn results_of(&self, seat: u8) -> impl Iterator<Item = &SideResult> {
        self.results.iter().filter(move |result| result.seat == seat)
    }

    /// A result stays in view for as long as its seat's last cards do.
    pub(super) fn keep_results_shown_in(&mut self, table: &TableView) {
        let is_shown = |seat| table.seat(seat).is_some_and(|seat| seat.hands.iter().any(|hand| hand.result.is_some()));
        self.results.retain(|result| is_shown(result.seat));
    }

    pub(super) fn apply(&mut self, message: &Message) {
        let placed = &mut self.bets.placed;
        match message {
            Message::SideBets(bets) => self.bets = bets.clone(),
            Message::SideBet(stake) => {
                placed.retain(|old| (old.seat, &old.name) != (stake.seat, &stake.name));
                placed.extend((stake.amount != Chips::ZERO).then(|| stake.clone()));
            }
            Message::SideResult(result) => self.results.push(result.clone()),
            Message::RoundOver { .. } | Message::RoundVoid { .. } => placed.clear(),
            Message::Card { .. } => self.results.clear(),
            Message::Seated { seat, .. } => self.results.retain(|result| result.seat != *seat),
            _ => {}
        }
    }
}
