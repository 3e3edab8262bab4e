//! The cards that a live table has shown since its shuffle.

use blackjack_engine::{Card, Phase};
use blackjack_protocol::message::TableView;
use blackjack_protocol::{Hex32, Message, Name};

type Counts = [u16; 10];

/// A table with hints says what a newcomer has missed. At any other, a card that was missed counts as not shown.
#[derive(Default)]
pub(crate) struct Shown {
    earlier: Counts,
    this_round: Counts,
    round: u64,
    /// The table and, unless it is for practice, the commitment of the shoe that these came from.
    shoe: Option<(Name, Option<Hex32>)>,
}

impl Shown {
    pub(crate) fn counts(&self) -> Counts {
        std::array::from_fn(|value| self.earlier[value].saturating_add(self.this_round[value]))
    }

    /// `table` is from before the message.
    pub(crate) fn observe(&mut self, message: &Message, table: Option<&TableView>) {
        match *message {
            Message::Card { card: Some(card), .. } | Message::Reveal { card, .. } => add(&mut self.this_round, card),
            Message::Betting { round, .. } => self.go_to(round),
            Message::Shuffle { discards, shoe, .. } => {
                // The cards on the table are not among the discards that a shoe goes on with.
                (self.earlier, self.this_round) = ([0; 10], if discards { self.this_round } else { [0; 10] });
                self.shoe = table.map(|table| (table.table.clone(), shoe));
            }
            Message::Table(ref table) => self.catch_up(table),
            _ => {}
        }
    }

    fn go_to(&mut self, round: u64) {
        if round != self.round {
            (self.earlier, self.this_round, self.round) = (self.counts(), [0; 10], round);
        }
    }

    fn catch_up(&mut self, table: &TableView) {
        self.go_to(table.round);
        self.this_round = [0; 10];
        let hands = table.seats.iter().flat_map(|seat| &seat.hands).chain([&table.dealer]);
        for &card in hands.filter(|_| table.phase != Phase::Betting).flat_map(|hand| hand.cards.iter().flatten()) {
            add(&mut self.this_round, card);
        }
        let shoe = Some((table.table.clone(), table.shoe.map(|shoe| shoe.shoe)));
        let dealt = table.rules.shoe_size().saturating_sub(table.cards_left);
        if let Some(seen) = table.seen {
            self.earlier = std::array::from_fn(|value| seen.counts[value].saturating_sub(self.this_round[value]));
        } else if shoe != self.shoe || self.counts().map(u32::from).iter().sum::<u32>() > dealt.into() {
            self.earlier = [0; 10];
        }
        self.shoe = shoe;
    }
}

fn add(counts: &mut Counts, card: Card) {
    let count = &mut counts[usize::from(card.value() - 1)];
    *count = count.saturating_add(1);
}
