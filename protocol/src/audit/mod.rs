//! Checks, from the messages that one client received, that each shoe was dealt as it was promised.

mod evidence;
mod glimpse;
mod verdict;
mod weight;

use std::collections::{HashMap, HashSet};

use blackjack_engine::{Card, Phase};

pub use verdict::{Finding, Verdict};

use crate::message::{HandView, RetiredShoe, TableView, TurnView};
use crate::{Hex32, Message, Name, Picture};
use evidence::Evidence;
use glimpse::Glimpse;

/// Give it every message, in order, across tables and connections.
///
/// Its memory is bounded. Once full, which takes millions of cards, it starts afresh: see [`Audit::is_complete`].
#[derive(Clone, Debug, Default)]
pub struct Audit {
    picture: Picture,
    /// In the order met.
    shoes: Vec<Evidence>,
    by_commitment: HashMap<Hex32, usize>,
    unverifiable: Vec<Verdict>,
    unverifiable_tables: HashSet<Name>,
    deal: Deal,
    /// The shoes whose verdicts the message in hand has settled.
    decided: Vec<usize>,
    /// Roughly the most bytes that the messages so far can have left here.
    weight: usize,
    forgotten: Option<Forgotten>,
}

/// What is left of the messages before the audit started afresh.
#[derive(Clone, Debug)]
struct Forgotten {
    first_failure: Option<Verdict>,
}

/// A card's shoe, as an index into `Audit::shoes`, and its place there, from 0.
#[derive(Clone, Copy, Debug)]
struct Position {
    shoe: usize,
    place: usize,
}

#[derive(Clone, Copy, Debug)]
enum Hole {
    At(Position),
    /// It was already down on arrival, so it belongs to this shoe's last glimpse.
    Glimpsed {
        shoe: usize,
    },
}

/// Where the dealing stands at the table being followed.
#[derive(Clone, Debug, Default)]
struct Deal {
    promised: Option<Hex32>,
    next: Option<Position>,
    face_down: Option<Hole>,
    /// The round's cards that are face up.
    on_table: Vec<Card>,
    /// The shoe that was made of discards during this round.
    refill: Option<usize>,
}

impl Audit {
    /// Reads a line of a log. Some messages that show no cards have changed their shape since the first logs were kept.
    pub fn read(line: &str) -> serde_json::Result<Message> {
        const RESHAPED: [&str; 8] = ["turn", "result", "tables", "stats", "review", "count", "coach", "progress"];
        serde_json::from_str(line).or_else(|error| {
            let Ok(mut fields) = serde_json::from_str::<serde_json::Value>(line) else { return Err(error) };
            match fields["type"].as_str() {
                Some(kind) if RESHAPED.contains(&kind) => Ok(Message::Unknown),
                Some("table") => {
                    fields["turns"] = serde_json::json!([]);
                    serde_json::from_value(fields)
                }
                _ => Err(error),
            }
        })
    }

    /// Returns the verdicts that this message settles: when a seed is shown, or a fault is plain at once.
    pub fn observe(&mut self, message: &Message) -> Vec<Verdict> {
        if self.weight > weight::MOST {
            self.start_afresh();
        }
        self.weight += weight::of(message, self.deal.on_table.len());
        match *message {
            Message::Hello { .. } | Message::Lobby { .. } | Message::Interrupted {} => {
                (self.deal, self.picture) = Default::default()
            }
            Message::Table(ref table) => {
                self.snapshot(table);
                if table.turns.iter().any(|turn| misstates(turn, table)) {
                    self.fail_current(MISSTATED);
                }
            }
            Message::Turn(ref turn) if self.picture.table().is_some_and(|table| misstates(turn, table)) => {
                self.fail_current(MISSTATED)
            }
            Message::Commitment { shoe } => self.promise(shoe),
            Message::Entropy { shoe, ref value } => {
                let shoe = self.index(shoe);
                self.shoes[shoe].own_entropy = Some(value.clone());
            }
            Message::Shuffle { cards, discards, shoe, ref entropy } => self.shuffle(shoe, cards, discards, entropy),
            Message::Card { seat, card, .. } => self.card(seat, card),
            Message::Reveal { card, .. } => self.reveal(card),
            Message::Acted { seat, hands: Some(ref hands), .. } => {
                let before = self.picture.table().and_then(|table| table.seat(seat));
                if before.is_some_and(|before| !cards(&before.hands).eq(cards(hands))) {
                    self.fail_current("a split changed the cards in a hand");
                }
            }
            Message::RoundOver { .. } | Message::RoundVoid { .. } => {
                self.deal = Deal { promised: self.deal.promised, next: self.deal.next, ..Deal::default() };
            }
            Message::Shoe(ref retired) => self.retire(retired),
            // Someone who sits down to a hand that they had left still holds it, as the `table` that follows shows.
            Message::Seated { seat, ref name, bot, .. } if self.is_held_by_leaver(seat, bot.then_some(name)) => {
                return Vec::new();
            }
            _ => {}
        }
        self.picture.apply(message);
        self.decided.drain(..).filter_map(|shoe| self.shoes[shoe].verdict()).collect()
    }

    /// A verdict on every shoe so far, and on every table that publishes nothing.
    pub fn report(&self) -> Vec<Verdict> {
        let earlier = self.forgotten.iter().filter_map(|forgotten| forgotten.first_failure.clone());
        earlier.chain(self.shoes.iter().filter_map(Evidence::verdict)).chain(self.unverifiable.clone()).collect()
    }

    /// False once the audit has started afresh. Of the shoes before that, a report has only the first that failed.
    pub fn is_complete(&self) -> bool {
        self.forgotten.is_none()
    }

    /// Goes on as if the log began here, except that the next shuffle is still held to its promise.
    fn start_afresh(&mut self) {
        let forgotten = Forgotten { first_failure: self.report().into_iter().find(Verdict::is_failure) };
        let deal = Deal { promised: self.deal.promised, ..Deal::default() };
        *self = Audit { deal, forgotten: Some(forgotten), ..Audit::default() };
    }

    /// The server's own bots take their cards with them. A `program` that plays as one may come back to its own.
    fn is_held_by_leaver(&self, seat: u8, program: Option<&crate::Name>) -> bool {
        let seat = self.picture.table().and_then(|table| table.seat(seat));
        seat.is_some_and(|seat| seat.left && (!seat.bot || program == Some(&seat.name)))
    }

    fn index(&mut self, commitment: Hex32) -> usize {
        let shoe = *self.by_commitment.entry(commitment).or_insert_with(|| {
            self.shoes.push(Evidence::new(commitment));
            self.shoes.len() - 1
        });
        if let Some(table) = self.picture.table() {
            self.shoes[shoe].table.get_or_insert_with(|| table.table.clone());
        }
        shoe
    }

    fn fail(&mut self, shoe: usize, fault: impl Into<String>) {
        if self.shoes[shoe].fault.is_none() {
            self.shoes[shoe].fault = Some(fault.into());
            self.decided.push(shoe);
        }
    }

    fn fail_current(&mut self, fault: &str) {
        if let Some(next) = self.deal.next {
            self.fail(next.shoe, fault);
        }
    }

    fn promise(&mut self, commitment: Hex32) {
        // A server that could swap its commitment could pick a seed to suit the contributions.
        if let Some(unused) = self.deal.promised.replace(commitment).filter(|&unused| unused != commitment) {
            let shoe = self.index(unused);
            self.fail(shoe, "its hash was withdrawn before the shuffle");
        }
    }

    fn shuffle(&mut self, commitment: Option<Hex32>, size: u16, discards: bool, entropy: &[String]) {
        let (promised, emptied) = (self.deal.promised.take(), self.deal.next.take());
        let Some(shoe) = commitment.or(promised).map(|commitment| self.index(commitment)) else { return };
        if commitment != promised {
            self.fail(shoe, "the shuffle did not use the hash that was published for it");
        } else if self.shoes[shoe].size.is_some() || self.shoes[shoe].is_revealed() {
            self.fail(shoe, "its seed had been used or shown before");
        } else if discards && emptied.is_some_and(|old| self.shoes[old.shoe].size != Some(old.place)) {
            self.fail(shoe, "the discards were shuffled before the shoe had run out");
        }
        let evidence = &mut self.shoes[shoe];
        evidence.size = Some(size.into());
        evidence.rules = self.picture.table().map(|table| table.rules);
        evidence.entropy = Some(entropy.to_vec());
        evidence.left_out = discards.then(|| self.deal.on_table.clone());
        self.deal.refill = discards.then_some(shoe).or(self.deal.refill);
        self.deal.next = Some(Position { shoe, place: 0 });
    }

    fn card(&mut self, seat: u8, card: Option<Card>) {
        let Some(position) = self.deal.next else { return };
        self.deal.next = Some(Position { place: position.place + 1, ..position });
        match card {
            Some(card) => self.see(position, card),
            None if seat == 0 && self.deal.face_down.is_none() => self.deal.face_down = Some(Hole::At(position)),
            None => self.fail(position.shoe, "a card was hidden that is dealt face up"),
        }
    }

    fn reveal(&mut self, card: Card) {
        let shoe = match self.deal.face_down.take() {
            None => return,
            Some(Hole::At(position)) => {
                self.see(position, card);
                position.shoe
            }
            Some(Hole::Glimpsed { shoe }) => {
                if let Some(glimpse) = self.shoes[shoe].glimpses.last_mut() {
                    glimpse.reveal(card);
                }
                self.lay(shoe, card);
                shoe
            }
        };
        if let Some(refill) = self.deal.refill.filter(|&refill| shoe < refill) {
            self.shoes[refill].left_out.get_or_insert_default().push(card);
        }
    }

    fn see(&mut self, Position { shoe, place }: Position, card: Card) {
        self.shoes[shoe].seen.push((place, card));
        self.lay(shoe, card);
    }

    fn lay(&mut self, shoe: usize, card: Card) {
        self.deal.on_table.push(card);
        if self.shoes[shoe].is_revealed() {
            self.fail(shoe, "cards were dealt from it after its seed was shown");
        }
    }

    fn retire(&mut self, retired: &RetiredShoe) {
        let shoe = self.index(retired.shoe);
        let first_showing = !self.shoes[shoe].is_revealed();
        match self.shoes[shoe].check(retired) {
            Err(fault) => self.fail(shoe, fault),
            Ok(()) if first_showing && self.shoes[shoe].fault.is_none() => self.decided.push(shoe),
            Ok(()) => {}
        }
    }

    fn snapshot(&mut self, table: &TableView) {
        let Some(promised) = table.next_shoe else {
            self.deal = Deal::default();
            if self.unverifiable_tables.insert(table.table.clone()) {
                let verdict = Verdict { table: Some(table.table.clone()), shoe: None, finding: Finding::NotCheckable };
                self.unverifiable.push(verdict);
            }
            return;
        };
        let is_finished = self.deal.next.is_some_and(|next| self.shoes[next.shoe].is_revealed());
        match self.picture.table().filter(|_| self.deal.promised == Some(promised)) {
            Some(followed) if agree(followed, table, is_finished) => {}
            Some(_) => self.fail_current("the table was shown with other cards than were dealt"),
            None => self.arrive(table),
        }
    }

    /// Takes up the dealing at a table whose earlier events were missed.
    fn arrive(&mut self, table: &TableView) {
        self.picture.apply(&Message::Table(Box::new(table.clone())));
        self.deal = Deal { promised: table.next_shoe, ..Deal::default() };
        let Some(in_use) = table.shoe else { return };
        let shoe = self.index(in_use.shoe);
        let size = *self.shoes[shoe].size.get_or_insert(in_use.cards.into());
        self.shoes[shoe].rules.get_or_insert(table.rules);
        let dealt = size.saturating_sub(table.cards_left.into());
        self.deal.next = Some(Position { shoe, place: dealt });
        let hands = table.seats.iter().flat_map(|seat| cards(&seat.hands));
        self.deal.on_table = hands.chain(table.dealer.cards.iter().copied()).flatten().collect();
        if let Some(glimpse) = Glimpse::of(table, dealt) {
            self.deal.face_down = glimpse.is_hole_down().then_some(Hole::Glimpsed { shoe });
            self.shoes[shoe].glimpses.push(glimpse);
        }
    }
}

const MISSTATED: &str = "a turn showed other cards than were dealt";

/// A program may play by a turn's cards alone.
fn misstates(turn: &TurnView, table: &TableView) -> bool {
    let hand = table.seat(turn.seat).and_then(|seat| seat.hands.get(usize::from(turn.hand)));
    hand.is_some_and(|hand| {
        !hand.cards.iter().flatten().eq(&turn.cards) || table.dealer.cards.first() != Some(&Some(turn.upcard))
    })
}

fn cards(hands: &[HandView]) -> impl Iterator<Item = Option<Card>> {
    hands.iter().flat_map(|hand| hand.cards.iter().copied())
}

/// The first of `cards` that `pool` cannot supply.
fn missing(cards: &[Card], mut pool: Vec<Card>) -> Option<Card> {
    cards
        .iter()
        .copied()
        .find(|card| pool.iter().position(|held| held == card).map(|at| pool.swap_remove(at)).is_none())
}

/// Whether a fresh view of a table shows what its events have built up. A table that `is_finished` with its
/// shoe, as at the end of a tournament's stage, names none.
fn agree(followed: &TableView, shown: &TableView, is_finished: bool) -> bool {
    let same_cards = || {
        followed.dealer.cards == shown.dealer.cards
            && shown.seats.iter().filter(|seat| !seat.hands.is_empty()).all(|seat| {
                followed.seat(seat.seat).is_some_and(|followed| cards(&followed.hands).eq(cards(&seat.hands)))
            })
    };
    (followed.shoe == shown.shoe || (is_finished && shown.shoe.is_none()))
        && followed.cards_left == shown.cards_left
        && (shown.phase == Phase::Betting || same_cards())
}
