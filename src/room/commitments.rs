//! Shoes that players can check: commit to a seed, mix in their entropy, and show the seed afterwards.

use blackjack_engine::{Card, HashShuffler, Rules, SHUFFLE_VERSION, Shuffler, commitment};
use blackjack_protocol::message::ShoeInUse;
use blackjack_protocol::{Code, Error, Hex32, Message};
use rand::rngs::ChaCha20Rng;
use rand::{RngExt, SeedableRng};

use crate::model::stored::{Contribution, Seeds, Shoe};
use crate::model::{PlayerId, Spec};

const LONGEST_CONTRIBUTION: usize = 64;
const MOST_CONTRIBUTIONS: usize = 64;

pub(super) struct TableShuffler {
    order: HashShuffler,
    decks: u8,
    shoe_size: u16,
    /// `None` where `cards` or `seed` fix the order, and there is nothing to prove.
    seeds: Option<Seeds>,
    /// How many of the opened shoes the players have been told of.
    announced: usize,
    /// It is never stored, so that a copy of the database decides no later shoe.
    source: ChaCha20Rng,
}

fn next_shoe(seeds: &Seeds) -> Hex32 {
    Hex32(commitment(&seeds.next_seed.0))
}

fn open_next(seeds: &mut Seeds, after_it: Hex32, decks: u8, without: Vec<Card>) -> HashShuffler {
    let seed = std::mem::replace(&mut seeds.next_seed, after_it);
    let entropy: Vec<_> = std::mem::take(&mut seeds.contributions).into_iter().map(|given| given.value).collect();
    let order = HashShuffler::new(&seed.0, &entropy);
    seeds.opened.push(Shoe { seed, version: SHUFFLE_VERSION, decks, entropy, without });
    order
}

/// The shoes that a crashed table had dealt from, and the one that it had promised.
pub(super) fn shoes_lost(mut seeds: Seeds, rules: &Rules) -> Vec<Shoe> {
    open_next(&mut seeds, Hex32([0; 32]), rules.decks(), rules.left_out());
    seeds.opened
}

impl TableShuffler {
    pub(super) fn new(spec: &Spec, secret: [u8; 32]) -> TableShuffler {
        let fixed = spec.lent.as_ref().filter(|lent| lent.seed.is_some() || !lent.cards.is_empty());
        let mut shuffler = TableShuffler::fresh(&spec.rules, secret, fixed.is_none());
        if let Some(seed) = fixed.and_then(|lent| lent.seed) {
            shuffler.order = HashShuffler::for_practice(seed);
        }
        shuffler
    }

    pub(super) fn fresh(rules: &Rules, secret: [u8; 32], commits: bool) -> TableShuffler {
        let mut source = ChaCha20Rng::from_seed(secret);
        let order = HashShuffler::new(&source.random(), &[""; 0]);
        let seeds =
            commits.then(|| Seeds { opened: Vec::new(), next_seed: Hex32(source.random()), contributions: Vec::new() });
        TableShuffler { order, decks: rules.decks(), shoe_size: rules.shoe_size(), seeds, announced: 0, source }
    }

    /// Goes on with the shoe in use and the one that is promised.
    pub(super) fn restore(rules: &Rules, order: HashShuffler, seeds: Option<Seeds>, secret: [u8; 32]) -> TableShuffler {
        let announced = seeds.as_ref().map_or(0, |seeds| seeds.opened.len());
        TableShuffler {
            order,
            decks: rules.decks(),
            shoe_size: rules.shoe_size(),
            seeds,
            announced,
            source: ChaCha20Rng::from_seed(secret),
        }
    }

    pub(super) fn order(&self) -> &HashShuffler {
        &self.order
    }

    pub(super) fn seeds(&self) -> Option<&Seeds> {
        self.seeds.as_ref()
    }

    pub(super) fn next_shoe(&self) -> Option<Hex32> {
        self.seeds.as_ref().map(next_shoe)
    }

    pub(super) fn shoe_in_use(&self) -> Option<ShoeInUse> {
        let open = self.seeds.as_ref()?.opened.last()?;
        Some(ShoeInUse { shoe: open.hash(), cards: 52 * u16::from(open.decks) - open.without.len() as u16 })
    }

    pub(super) fn contribute(&mut self, from: PlayerId, value: String, shoe: Option<Hex32>) -> Result<Message, Error> {
        let is_plain = value.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-' || byte == b'_');
        if !is_plain || !(1..=LONGEST_CONTRIBUTION).contains(&value.len()) {
            let message = format!("Entropy is 1 to {LONGEST_CONTRIBUTION} ASCII letters, digits, - or _.");
            return Err(Error::new(Code::BadRequest, message));
        }
        let Some(seeds) = &mut self.seeds else {
            return Err(Error::new(Code::NotAllowed, "This table's cards are fixed by its cards or seed."));
        };
        let next = next_shoe(seeds);
        if shoe.is_some_and(|shoe| shoe != next) {
            return Err(Error::new(Code::StaleShoe, "That is not the next shoe. Use the latest commitment."));
        }
        seeds.contributions.retain(|given| given.from != from);
        if seeds.contributions.len() == MOST_CONTRIBUTIONS {
            return Err(Error::new(Code::NotAllowed, "The next shoe has all the contributions that it can take."));
        }
        seeds.contributions.push(Contribution { from, value: value.clone() });
        Ok(Message::Entropy { shoe: next, value })
    }

    /// The events of the earliest shuffle that has not been announced: itself, and the next commitment.
    pub(super) fn announce(&mut self, cards: u16, discards: bool) -> Vec<Message> {
        let Some((seeds, opened)) =
            self.seeds.as_ref().and_then(|seeds| Some((seeds, seeds.opened.get(self.announced)?)))
        else {
            return vec![Message::Shuffle { cards, discards, shoe: None, entropy: Vec::new() }];
        };
        self.announced += 1;
        let next = seeds.opened.get(self.announced).map_or_else(|| next_shoe(seeds), Shoe::hash);
        let shuffle = Message::Shuffle { cards, discards, shoe: Some(opened.hash()), entropy: opened.entropy.clone() };
        vec![shuffle, Message::Commitment { shoe: next }]
    }

    /// Gives up the shoes that have been announced. Nothing more may be dealt from them.
    pub(super) fn retire(&mut self) -> Vec<Shoe> {
        let announced = std::mem::take(&mut self.announced);
        self.seeds.iter_mut().flat_map(|seeds| seeds.opened.drain(..announced)).collect()
    }
}

impl Shuffler for TableShuffler {
    fn begin(&mut self, cards: &[Card]) {
        let Some(seeds) = &mut self.seeds else {
            // Whether the discards are needed depends on play, so they do not count as one of a seed's shoes.
            if cards.len() == usize::from(self.shoe_size) {
                self.order.begin(cards);
            }
            return;
        };
        let mut held = cards.iter().peekable();
        let every_card = Card::deck().flat_map(|card| std::iter::repeat_n(card, self.decks.into()));
        let without = every_card.filter(|card| held.next_if_eq(&card).is_none()).collect();
        self.order = open_next(seeds, Hex32(self.source.random()), self.decks, without);
    }

    fn pick(&mut self, count: u32) -> u32 {
        self.order.pick(count)
    }
}
