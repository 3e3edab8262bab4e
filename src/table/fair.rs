//! Shoes that players can check: commit to a seed, mix in their entropy, and show the seed afterwards.

use blackjack_engine::{Card, HashShuffler, Phase, SHUFFLE_VERSION, Shuffler, commitment};
use blackjack_protocol::message::{RetiredShoe, ShoeInUse};
use blackjack_protocol::{Code, Error, Hex32, Message};
use rand::rngs::ChaCha20Rng;
use rand::{RngExt, SeedableRng};

use super::{Room, Spec};
use crate::mail::Audience;
use crate::players::SessionId;

const LONGEST_CONTRIBUTION: usize = 64;
const MOST_CONTRIBUTIONS: usize = 64;

pub(super) struct TableShuffler {
    order: HashShuffler,
    /// `None` where `cards` or `seed` fix the order, and there is nothing to prove.
    seals: Option<Seals>,
}

struct Seals {
    seeds: ChaCha20Rng,
    decks: u8,
    next_seed: [u8; 32],
    contributions: Vec<(SessionId, String)>,
    /// The shoes whose seeds are still secret, oldest first. The last is in use.
    opened: Vec<RetiredShoe>,
    /// How many of `opened` the players have been told of.
    announced: usize,
}

impl Seals {
    fn next_shoe(&self) -> Hex32 {
        Hex32(commitment(&self.next_seed))
    }

    fn open_next(&mut self, without: Vec<Card>) -> HashShuffler {
        let shoe = self.next_shoe();
        let seed = std::mem::replace(&mut self.next_seed, self.seeds.random());
        let entropy: Vec<_> = std::mem::take(&mut self.contributions).into_iter().map(|(_, value)| value).collect();
        let order = HashShuffler::new(&seed, &entropy);
        let (version, decks) = (SHUFFLE_VERSION, self.decks);
        self.opened.push(RetiredShoe { shoe, seed: Hex32(seed), version, decks, entropy, without });
        order
    }
}

impl TableShuffler {
    pub(super) fn new(spec: &Spec, seed: [u8; 32]) -> TableShuffler {
        let mut seeds = ChaCha20Rng::from_seed(seed);
        let fixed = spec.practice.as_ref().filter(|practice| practice.seed.is_some() || !practice.cards.is_empty());
        let order = HashShuffler::from_number(fixed.and_then(|practice| practice.seed).unwrap_or(seeds.random()));
        let seals = fixed.is_none().then(|| Seals {
            next_seed: seeds.random(),
            seeds,
            decks: spec.rules.decks(),
            contributions: Vec::new(),
            opened: Vec::new(),
            announced: 0,
        });
        TableShuffler { order, seals }
    }

    pub(super) fn next_shoe(&self) -> Option<Hex32> {
        self.seals.as_ref().map(Seals::next_shoe)
    }

    pub(super) fn shoe_in_use(&self) -> Option<ShoeInUse> {
        let open = self.seals.as_ref()?.opened.last()?;
        Some(ShoeInUse { shoe: open.shoe, cards: 52 * u16::from(open.decks) - open.without.len() as u16 })
    }
}

impl Shuffler for TableShuffler {
    fn begin(&mut self, cards: &[Card]) {
        let Some(seals) = &mut self.seals else { return };
        let mut held = cards.iter().peekable();
        let every_card = Card::deck().flat_map(|card| std::iter::repeat_n(card, seals.decks.into()));
        let without = every_card.filter(|card| held.next_if_eq(&card).is_none()).collect();
        self.order = seals.open_next(without);
    }

    fn pick(&mut self, count: u32) -> u32 {
        self.order.pick(count)
    }
}

impl Room {
    pub(crate) fn add_entropy(&mut self, me: SessionId, value: String, shoe: Option<Hex32>) -> Result<Message, Error> {
        self.seated(me)?;
        let is_plain = value.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-' || byte == b'_');
        if !is_plain || !(1..=LONGEST_CONTRIBUTION).contains(&value.len()) {
            let message = format!("Entropy is 1 to {LONGEST_CONTRIBUTION} ASCII letters, digits, - or _.");
            return Err(Error::new(Code::BadRequest, message));
        }
        let Some(seals) = &mut self.game.shuffler_mut().seals else {
            return Err(Error::new(Code::NotAllowed, "This table's cards are fixed by its cards or seed."));
        };
        let next = seals.next_shoe();
        if shoe.is_some_and(|shoe| shoe != next) {
            return Err(Error::new(Code::StaleShoe, "That is not the next shoe. Use the latest commitment."));
        }
        seals.contributions.retain(|&(from, _)| from != me);
        if seals.contributions.len() == MOST_CONTRIBUTIONS {
            return Err(Error::new(Code::NotAllowed, "The next shoe has all the contributions that it can take."));
        }
        seals.contributions.push((me, value.clone()));
        Ok(Message::Entropy { shoe: next, value })
    }

    /// Fills in each `shuffle` among the newest events, and follows it with the next commitment.
    /// Between rounds, the seeds of all earlier shoes go before it.
    pub(super) fn vouch_for_shuffles(&mut self, first_event: usize) {
        let between_rounds = self.game.phase() == Phase::Betting;
        let seals = self.game.shuffler_mut().seals.as_mut();
        let Some(seals) = seals.filter(|seals| seals.announced < seals.opened.len()) else { return };
        for (audience, mut message) in self.events.split_off(first_event) {
            let Message::Shuffle { shoe, entropy, .. } = &mut message else {
                self.events.push((audience, message));
                continue;
            };
            if between_rounds {
                for retired in seals.opened.drain(..std::mem::take(&mut seals.announced)) {
                    self.events.push((Audience::All, Message::Shoe(Box::new(retired.clone()))));
                    self.revealed.push(retired);
                }
            }
            let opened = &seals.opened[seals.announced];
            (*shoe, *entropy) = (Some(opened.shoe), opened.entropy.clone());
            seals.announced += 1;
            let next = seals.opened.get(seals.announced).map_or_else(|| seals.next_shoe(), |next| next.shoe);
            self.events.extend([(audience, message), (Audience::All, Message::Commitment { shoe: next })]);
        }
    }

    /// Shows the seed of every shoe that has been shuffled: the table is closing.
    pub(super) fn reveal_all_shoes(&mut self) {
        for retired in self.game.shuffler_mut().seals.take().into_iter().flat_map(|seals| seals.opened) {
            self.tell_all(Message::Shoe(Box::new(retired.clone())));
            self.revealed.push(retired);
        }
    }
}
