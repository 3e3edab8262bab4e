//! What a simulated client checks in everything that it receives.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hasher};

use blackjack_engine::{Card, Chips, Phase};
use blackjack_protocol::message::RoundRecord;
use blackjack_protocol::{Message, Name, Picture};

/// A round as an account's player saw it end: the table, the dealer's cards and the net.
type SeenRound = (String, Vec<Card>, Chips);

#[derive(Default)]
pub(super) struct Evidence {
    received: DefaultHasher,
    rounds: BTreeMap<String, Vec<SeenRound>>,
}

impl Evidence {
    pub(super) fn note_line(&mut self, line: &str) {
        self.received.write(line.as_bytes());
    }

    pub(super) fn digest(&self) -> u64 {
        self.received.finish()
    }

    pub(super) fn check_history(&mut self, account: &Name, history: &[RoundRecord]) {
        let mut stored = BTreeMap::<SeenRound, u32>::new();
        for round in history {
            *stored.entry((round.table.to_string(), round.dealer.clone(), round.net)).or_default() += 1;
        }
        for seen in self.rounds.remove(account.as_str()).into_iter().flatten() {
            let count = stored.get_mut(&seen).filter(|count| **count > 0);
            *count.unwrap_or_else(|| panic!("{account} saw {seen:?}, which is not stored")) -= 1;
        }
    }

    pub(super) fn unstored(&self) -> usize {
        self.rounds.len()
    }
}

#[derive(Default)]
pub(super) struct Witness {
    pub(super) picture: Picture,
    net: Option<Chips>,
}

impl Witness {
    pub(super) fn observe(&mut self, message: &Message, evidence: &mut Evidence) {
        self.picture.apply(message);
        let Some(table) = self.picture.table() else { return };
        if matches!(table.phase, Phase::Insurance | Phase::Playing) {
            assert!(table.dealer.cards.iter().skip(1).all(Option::is_none), "the face-down card leaked: {message:?}");
            assert!(!matches!(message, Message::Shoe(_)), "a seed was shown inside a round");
        }
        match *message {
            Message::Result { seat, net, .. } if table.you.contains(&seat) => *self.net.get_or_insert_default() += net,
            Message::RoundOver { .. } => {
                let account = self.picture.name.as_ref().filter(|_| self.picture.account && !table.practice);
                if let Some((net, account)) = self.net.take().zip(account) {
                    let dealer = table.dealer.cards.iter().flatten().copied().collect();
                    evidence.rounds.entry(account.to_string()).or_default().push((
                        table.table.to_string(),
                        dealer,
                        net,
                    ));
                }
            }
            _ => {}
        }
    }
}
