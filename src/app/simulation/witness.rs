//! What a simulated client checks in everything that it receives.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::hash::{DefaultHasher, Hasher};

use blackjack_engine::{Card, Chips, Phase};
use blackjack_protocol::message::{RoundRecord, SideResult, TableView};
use blackjack_protocol::{Audit, Finding, Hex32, Message, Picture};

/// A round as a player saw it end: the table, the dealer's cards and the net.
type SeenRound = (String, Vec<Card>, Chips);

/// What all the clients have seen, over all the server's lives.
#[derive(Default)]
pub(super) struct Evidence {
    received: DefaultHasher,
    life: u32,
    rounds: Vec<SeenRound>,
    /// Since the last check, because guests are deleted in the end.
    guests_rounds: Vec<SeenRound>,
    /// By shoe and the cards left in it: the life, the round and the seat that the card went to.
    dealt: HashMap<(Hex32, u16), (u32, u64, u8)>,
    /// The life in which each seed was first shown.
    shown: HashMap<Hex32, u32>,
    dealt_to_players: HashSet<Hex32>,
    podiums: u64,
    voids: u64,
    fair_shoes: u64,
}

impl Evidence {
    pub(super) fn note_line(&mut self, line: &str) {
        self.received.write(line.as_bytes());
    }

    pub(super) fn note_restart(&mut self) {
        self.life += 1;
    }

    pub(super) fn digest(&self) -> u64 {
        self.received.finish()
    }

    /// How often a client has seen a tournament end.
    pub(super) fn podiums(&self) -> u64 {
        self.podiums
    }

    /// How many rounds accounts have seen end.
    pub(super) fn results(&self) -> usize {
        self.rounds.len()
    }

    /// How often a client has been told that a round is void.
    pub(super) fn voids(&self) -> u64 {
        self.voids
    }

    /// How often a client has checked a shoe against its seed.
    pub(super) fn fair_shoes(&self) -> u64 {
        self.fair_shoes
    }

    pub(super) fn shoes_owed(&self) -> Vec<Hex32> {
        let mut shoes: Vec<_> = self.dealt_to_players.iter().copied().collect();
        shoes.sort_by_key(|shoe| shoe.0);
        shoes
    }

    pub(super) fn check_history(&mut self, history: &[RoundRecord]) {
        let mut stored = BTreeMap::<SeenRound, u32>::new();
        for round in history {
            *stored.entry((round.table.to_string(), round.dealer.clone(), round.net)).or_default() += 1;
        }
        for seen in self.rounds.iter().chain(&std::mem::take(&mut self.guests_rounds)) {
            let count = stored.get_mut(seen).filter(|count| **count > 0);
            *count.unwrap_or_else(|| panic!("a player saw {seen:?}, which is not stored")) -= 1;
        }
    }

    fn note_card(&mut self, table: &TableView, seat: u8, is_owed: bool) {
        let Some(shoe) = table.shoe.map(|shoe| shoe.shoe) else { return };
        let now = (self.life, table.round, seat);
        assert_eq!(*self.dealt.entry((shoe, table.cards_left)).or_insert(now), now, "a card was dealt twice");
        assert!(
            self.shown.get(&shoe).is_none_or(|&life| life == self.life),
            "a shoe was dealt after its seed was shown"
        );
        self.dealt_to_players.extend(is_owed.then_some(shoe));
    }
}

/// What one connection has seen.
#[derive(Default)]
pub(super) struct Witness {
    picture: Picture,
    audit: Audit,
    net: Option<Chips>,
    is_revealed: bool,
}

impl Witness {
    pub(super) fn picture(&self) -> &Picture {
        &self.picture
    }

    pub(super) fn observe(&mut self, message: &Message, evidence: &mut Evidence) {
        self.picture.apply(message);
        for verdict in self.audit.observe(message) {
            assert!(!verdict.is_failure(), "{verdict}");
            evidence.fair_shoes += u64::from(matches!(verdict.finding, Finding::Fair { .. }));
        }
        evidence.voids += u64::from(matches!(message, Message::RoundVoid { .. }));
        if let Message::Shoe(shoe) = message {
            evidence.shown.entry(shoe.shoe).or_insert(evidence.life);
        }
        if let Message::TournamentOver(over) = message {
            let places: Vec<_> = over.places.iter().map(|placing| placing.place).collect();
            assert!(places.is_sorted() && places[..2] == [1, 2], "{over:?}");
            evidence.podiums += 1;
        }
        let Some(table) = self.picture.table() else { return };
        if matches!(table.phase, Phase::Insurance | Phase::Playing) {
            assert!(table.dealer.cards.iter().skip(1).all(Option::is_none), "the hole card leaked: {message:?}");
            assert!(!matches!(message, Message::Shoe(_)), "a seed was shown inside a round");
        }
        let counts = !table.practice && self.picture.tournament().is_none();
        match *message {
            Message::Reveal { .. } => self.is_revealed = true,
            Message::Turn(_) | Message::Acted { .. } => assert!(!self.is_revealed, "the hole card was turned early"),
            Message::Table(_) | Message::Betting { .. } => self.is_revealed = false,
            Message::Card { seat, .. } => evidence.note_card(table, seat, counts && table.you.contains(&seat)),
            Message::Result { seat, net, .. } | Message::SideResult(SideResult { seat, net, .. })
                if table.you.contains(&seat) =>
            {
                *self.net.get_or_insert_default() += net
            }
            Message::RoundOver { .. } => {
                let dealer = || table.dealer.cards.iter().flatten().copied().collect();
                let rounds = if self.picture.account { &mut evidence.rounds } else { &mut evidence.guests_rounds };
                rounds.extend(self.net.take().filter(|_| counts).map(|net| (table.table.to_string(), dealer(), net)));
            }
            _ => {}
        }
    }
}
