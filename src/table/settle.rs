//! The end of a round: what goes to the store, and what follows once it is there.

use std::time::SystemTime;

use blackjack_engine::{Outcome, Refusal, Settlement};
use blackjack_protocol::Message;
use blackjack_protocol::message::{HandRecord, RoundRecord};

use super::Room;
use super::member::{Person, Presence};
use crate::mail::{Audience, Mail};
use crate::record::{Played, Reviewable};
use crate::store::AccountId;

/// A round that is over, and not yet paid.
pub(super) struct Results {
    /// By place in [`Room::people`]: `None` for those who had no cards.
    records: Vec<Option<RoundRecord>>,
    /// Those of them that must be stored first.
    pub(super) to_store: Vec<(AccountId, RoundRecord)>,
}

impl Room {
    /// `None` unless a round is over.
    pub(super) fn results(&self) -> Option<Results> {
        let mut settlements = Vec::new();
        self.game.results(|settlement| settlements.push(settlement)).ok()?;
        let mut records: Vec<_> = self.people.iter().map(|person| self.record(person, &settlements)).collect();
        let mut to_store = Vec::new();
        if self.spec().practice.is_none() {
            let with_accounts = self.people.iter().zip(&mut records);
            to_store.extend(with_accounts.filter_map(|(person, record)| Some((person.who.account?, record.clone()?))));
        }
        Some(Results { records, to_store })
    }

    fn record(&self, person: &Person, settlements: &[Settlement]) -> Option<RoundRecord> {
        let theirs = settlements.iter().filter(|settlement| settlement.player == person.player);
        let is_side_bet = |settlement: &&Settlement| settlement.outcome == Outcome::Insurance;
        let mut hands: Vec<_> =
            theirs.clone().filter(|result| !is_side_bet(result)).map(|result| self.hand_record(result)).collect();
        hands.shrink_to_fit();
        (!hands.is_empty()).then(|| RoundRecord {
            number: 0,
            time: SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_secs()),
            table: self.spec().name.clone(),
            dealer: self.game.dealer().cards().to_vec(),
            dealer_total: self.game.dealer().total(),
            hands,
            insurance: theirs.clone().filter(is_side_bet).map(|result| result.net).reduce(|a, b| a + b),
            net: theirs.map(|result| result.net).sum(),
        })
    }

    fn hand_record(&self, result: &Settlement) -> HandRecord {
        let held = &self.game.hands(result.seat)[usize::from(result.hand)];
        let actions = self.actions.iter().filter(|&&(seat, hand, _)| (seat, hand) == (result.seat, result.hand));
        HandRecord {
            seat: result.seat.get(),
            cards: held.hand().cards().to_vec(),
            total: held.hand().total(),
            actions: actions.map(|&(_, _, action)| action).collect(),
            stake: held.stake(),
            outcome: result.outcome,
            net: result.net,
        }
    }

    pub(super) fn settle(&mut self, results: Results) -> Result<(), Refusal> {
        let spec = self.handle.spec();
        for (person, record) in self.people.iter_mut().zip(results.records) {
            let Some(record) = record else { continue };
            if person.presence == Presence::Gone {
                let message = format!("The round that you left at {} is settled: {:+} chips.", spec.name, record.net);
                self.events.push((Audience::Only(person.who.session), Message::Notice { message }));
            }
            let review = Reviewable {
                round: self.game.round(),
                rules: spec.rules,
                bets: self.game.seats_of(person.player).filter_map(|seat| self.game.bet_on(seat)).sum(),
                net: record.net,
                decisions: std::mem::take(&mut person.decisions).into(),
            };
            person
                .mailbox
                .send(Mail::Played(Box::new(Played { record: spec.practice.is_none().then_some(record), review })));
        }
        self.command(|game, sink| game.settle(sink))?;
        self.begin_next_round()
    }

    pub(super) fn void(&mut self, reason: &'static str) -> Result<(), Refusal> {
        for person in self.people.iter().filter(|person| person.presence == Presence::Gone) {
            self.events.push((Audience::Only(person.who.session), Message::Notice { message: reason.into() }));
        }
        self.command(|game, sink| {
            sink.void_reason = reason;
            game.void(sink)
        })?;
        self.begin_next_round()
    }

    fn begin_next_round(&mut self) -> Result<(), Refusal> {
        self.actions.clear();
        for person in &mut self.people {
            person.passed = false;
            person.decisions.clear();
        }
        self.unseat_idlers();
        self.remove_unwelcome()
    }
}
