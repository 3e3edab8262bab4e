//! What was seen of one shoe, and its check against the seed.

use blackjack_engine::{Card, HashShuffler, Rank, Rules, SHUFFLE_VERSION, commitment, shoe_order};

use super::glimpse::{Fit, Glimpse};
use super::{Finding, Verdict, missing};
use crate::message::RetiredShoe;
use crate::{Hex32, Name};

#[derive(Clone, Debug)]
pub(super) struct Evidence {
    commitment: Hex32,
    pub(super) table: Option<Name>,
    /// How many cards it held; `None` unless it is known to have been used.
    pub(super) size: Option<usize>,
    pub(super) rules: Option<Rules>,
    /// The contributions that its shuffle announced, if that was seen.
    pub(super) entropy: Option<Vec<String>>,
    pub(super) own_entropy: Option<String>,
    /// If it was made of discards: the cards seen on the table then.
    pub(super) left_out: Option<Vec<Card>>,
    pub(super) seen: Vec<(usize, Card)>,
    pub(super) glimpses: Vec<Glimpse>,
    /// How many of their cards fit the seed too loosely to count as checked.
    unchecked: usize,
    pub(super) fault: Option<String>,
    retired: Option<RetiredShoe>,
}

impl Evidence {
    pub(super) fn new(commitment: Hex32) -> Evidence {
        Evidence {
            commitment,
            table: None,
            size: None,
            rules: None,
            entropy: None,
            own_entropy: None,
            left_out: None,
            seen: Vec::new(),
            glimpses: Vec::new(),
            unchecked: 0,
            fault: None,
            retired: None,
        }
    }

    pub(super) fn is_revealed(&self) -> bool {
        self.retired.is_some()
    }

    /// `None` for a shoe that has only been promised.
    pub(super) fn verdict(&self) -> Option<Verdict> {
        let cards = self.seen.len() + self.glimpses.iter().map(Glimpse::cards_seen).sum::<usize>();
        let finding = match (&self.fault, &self.retired) {
            (Some(fault), _) => Finding::Failed { fault: fault.clone() },
            (None, Some(retired)) => {
                let contributed = self.own_entropy.as_ref().is_some_and(|own| retired.entropy.contains(own));
                Finding::Fair { cards: cards.saturating_sub(self.unchecked), unchecked: self.unchecked, contributed }
            }
            (None, None) => self.size.map(|_| Finding::Unrevealed { cards })?,
        };
        Some(Verdict { table: self.table.clone(), shoe: Some(self.commitment), finding })
    }

    pub(super) fn check(&mut self, retired: &RetiredShoe) -> Result<(), String> {
        let first = self.retired.get_or_insert_with(|| retired.clone());
        require(first == retired, "it was revealed twice, in different ways")?;
        require(commitment(&retired.seed.0) == self.commitment.0, "the seed does not have the published hash")?;
        if retired.version != SHUFFLE_VERSION {
            return Err(format!("it names shuffle version {}, which this release cannot repeat", retired.version));
        }
        let Some(size) = self.size else { return Ok(()) };

        let mut on_table = retired.without.clone();
        let has_the_decks = self.rules.is_none_or(|rules| {
            on_table.retain(|card| rules.pip_tens() || card.rank() != Rank::Ten);
            rules.decks() == retired.decks && retired.without.len() - on_table.len() == rules.left_out().len()
        });
        require(has_the_decks, "it has other decks than the table's rules")?;
        let announced = self.entropy.as_ref().is_none_or(|announced| *announced == retired.entropy);
        require(announced, "the contributions are not those announced at the shuffle")?;
        // A log that missed the shuffle may also have missed its player replacing this contribution.
        let owed = self.own_entropy.as_ref().filter(|_| self.entropy.is_some());
        let included = owed.is_none_or(|own| retired.entropy.contains(own));
        require(included, "your contribution was accepted, and then left out")?;
        let left_out_fits = match (&self.left_out, &self.entropy) {
            (Some(seen), _) => missing(seen, on_table.clone()).is_none(),
            (None, Some(_)) => on_table.is_empty(),
            (None, None) => true,
        };
        require(left_out_fits, "the cards left out of it are not those that were on the table")?;

        let order = shoe_order(retired.decks, &retired.without, HashShuffler::new(&retired.seed.0, &retired.entropy));
        let order = order.filter(|order| order.len() == size).ok_or("it did not hold the cards announced")?;
        self.check_cards(&order)?;
        self.unchecked = 0;
        for glimpse in &self.glimpses {
            match glimpse.fit(&order, &on_table) {
                Fit::Exact => {}
                Fit::Loose => self.unchecked += glimpse.cards_seen(),
                Fit::None => return Err("the cards that lay on the table are not where the seed puts them".into()),
            }
        }
        Ok(())
    }

    fn check_cards(&self, order: &[Card]) -> Result<(), String> {
        for &(place, card) in &self.seen {
            let due = order.get(place).ok_or("more cards were dealt than it held")?;
            if *due != card {
                return Err(format!("card {} was dealt as {card}, and the seed makes it {due}", place + 1));
            }
        }
        Ok(())
    }
}

fn require(holds: bool, fault: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(fault.to_owned()) }
}
