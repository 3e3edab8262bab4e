//! The shoe: the cards still to come, and the discards.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use crate::{Card, Event, Rank, Shuffler, Sink, Suit, WantedCard};

/// The most cards that are picked at a time.
pub const MOST_AHEAD: usize = 256;

#[derive(Debug)]
pub struct Shoe<S> {
    shuffler: S,
    /// Every card, in order: what a shuffle starts from.
    full: Box<[Card]>,
    /// Dealt cards in the order dealt, then the rest.
    cards: Vec<Card>,
    /// How many cards have their place: the dealt ones, and any picked ahead.
    picked: usize,
    /// From `next` to its end, a copy of those picked and not yet dealt. A draw then takes one check, and no pointer.
    ahead: [Card; MOST_AHEAD],
    next: usize,
    /// How many of the dealt cards belong to earlier rounds.
    discards: usize,
    state: State,
    wanted: VecDeque<WantedCard>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum State {
    Unopened,
    Open,
    /// Refilled inside a round, so good for that round only.
    Refilled,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SavedShoe {
    cards: Vec<Card>,
    dealt: usize,
    picked: usize,
    discards: usize,
    state: State,
    wanted: VecDeque<WantedCard>,
}

/// `None` if the decks do not hold all of `without`.
fn sorted_decks(decks: u8, without: &[Card]) -> Option<Vec<Card>> {
    let mut cards: Vec<_> = Card::deck().flat_map(|card| std::iter::repeat_n(card, decks.into())).collect();
    for card in without {
        cards.remove(cards.binary_search(card).ok()?);
    }
    Some(cards)
}

/// Takes a batch of Fisher-Yates steps, and says how many.
#[inline(never)] // Apart, the compiler knows that the cards are not the shuffler, which then stays in registers.
fn pick_to_front(cards: &mut [Card], shuffler: &mut impl Shuffler) -> usize {
    let batch = shuffler.batch().clamp(1, cards.len().min(MOST_AHEAD));
    let (stop, mut left) = (cards.len() - batch, cards);
    // A panic here would make the compiler store the shuffler after every card.
    let swap =
        |cards: &mut [Card], place: usize, pick: u32| cards.swap(place, (cards.len() - 1).min(place + pick as usize));
    while left.len() >= 4 && left.len() - 4 >= stop {
        for (place, pick) in shuffler.pick_four(left.len() as u32).into_iter().enumerate() {
            swap(left, place, pick);
        }
        left = &mut left[4..];
    }
    while left.len() > stop {
        swap(left, 0, shuffler.pick(left.len() as u32));
        left = &mut left[1..];
    }
    batch
}

/// The order in which a shoe of `decks`, less the cards `without`, is dealt.
/// `None` if the decks do not hold all of `without`.
pub fn shoe_order(decks: u8, without: &[Card], shuffler: impl Shuffler) -> Option<Vec<Card>> {
    let mut shoe = Shoe::holding(sorted_decks(decks, without)?, shuffler, Vec::new());
    shoe.shuffle();
    Some((0..shoe.cards_left()).map(|_| shoe.take()).collect())
}

impl<S: Shuffler> Shoe<S> {
    /// A shoe of `decks`, less the cards `without`, that deals the `wanted` cards first, passing over any that it no longer holds.
    pub(crate) fn new(decks: u8, without: &[Card], shuffler: S, wanted: Vec<WantedCard>) -> Shoe<S> {
        Shoe::holding(sorted_decks(decks, without).unwrap_or_default(), shuffler, wanted)
    }

    fn holding(cards: Vec<Card>, shuffler: S, wanted: Vec<WantedCard>) -> Shoe<S> {
        let full = cards.as_slice().into();
        Shoe {
            shuffler,
            full,
            cards,
            picked: 0,
            ahead: [Card::new(Rank::Two, Suit::Spades); _],
            next: MOST_AHEAD,
            discards: 0,
            state: State::Unopened,
            wanted: wanted.into(),
        }
    }

    #[inline]
    fn dealt(&self) -> usize {
        self.picked + self.next - MOST_AHEAD
    }

    #[inline]
    pub fn cards_left(&self) -> u16 {
        (self.cards.len() - self.dealt()) as u16
    }

    /// How many of each of [`Card::deck`] are left, which says nothing of their order.
    pub(crate) fn composition(&self) -> [u16; 52] {
        let mut counts = [0; 52];
        for card in &self.cards[self.dealt()..] {
            counts[4 * (card.rank() as usize - 1) + card.suit() as usize] += 1;
        }
        counts
    }

    pub(crate) fn shuffler(&self) -> &S {
        &self.shuffler
    }

    pub(crate) fn shuffler_mut(&mut self) -> &mut S {
        &mut self.shuffler
    }

    pub(crate) fn wanted(&self) -> impl Iterator<Item = WantedCard> {
        self.wanted.iter().copied()
    }

    pub(crate) fn save(&self) -> SavedShoe {
        let (&Shoe { picked, discards, state, .. }, dealt) = (self, self.dealt());
        SavedShoe { cards: self.cards.clone(), dealt, picked, discards, state, wanted: self.wanted.clone() }
    }

    pub(crate) fn restore(&mut self, saved: SavedShoe) -> Option<()> {
        let SavedShoe { cards, dealt, picked, discards, state, wanted } = saved;
        let is_in_order = [discards, dealt, picked, cards.len(), self.full.len()].is_sorted();
        (is_in_order && picked - dealt <= MOST_AHEAD).then(|| {
            (self.cards, self.picked, self.discards) = (cards, dealt, discards);
            self.put_ahead(picked - dealt);
            (self.state, self.wanted) = (state, wanted);
        })
    }

    #[cold]
    pub(crate) fn shuffle(&mut self) {
        self.cards.clear();
        self.cards.extend_from_slice(&self.full);
        self.begin(State::Open);
    }

    #[inline]
    pub(crate) fn begin_round(&mut self, sink: &mut impl Sink) {
        if self.state == State::Unopened {
            self.shuffle_in_view(sink);
        }
    }

    /// Discards the round's cards, and shuffles once `penetration` percent have been dealt.
    #[inline]
    pub(crate) fn end_round(&mut self, penetration: u8, sink: &mut impl Sink) {
        self.discards = self.dealt();
        let past_cut = self.discards * 100 >= self.full.len() * usize::from(penetration);
        if self.state == State::Refilled || (self.state == State::Open && past_cut) {
            self.shuffle_in_view(sink);
        }
    }

    #[inline(always)]
    pub(crate) fn draw(&mut self, sink: &mut impl Sink) -> Card {
        loop {
            if let Some(&card) = self.ahead.get(self.next) {
                self.next += 1;
                return card;
            } else if let Some(shuffle) = self.pick_more() {
                sink.emit(shuffle);
            }
        }
    }

    /// The next card, where nobody need be told of a shuffle.
    pub(crate) fn take(&mut self) -> Card {
        self.draw(&mut ())
    }

    /// Reports a shuffle, if it took one.
    #[cold]
    fn pick_more(&mut self) -> Option<Event<'static>> {
        let shuffle = (self.picked == self.cards.len()).then(|| self.refill());
        let (wanted, left) = (self.find_wanted(), &mut self.cards[self.picked..]);
        let count = match wanted {
            Some(offset) => {
                left.swap(0, offset);
                1
            }
            None => pick_to_front(left, &mut self.shuffler),
        };
        self.put_ahead(count);
        shuffle
    }

    /// Takes so many more cards as picked, once none is ahead.
    fn put_ahead(&mut self, count: usize) {
        self.next = MOST_AHEAD - count;
        self.ahead[self.next..].copy_from_slice(&self.cards[self.picked..][..count]);
        self.picked += count;
    }

    fn find_wanted(&mut self) -> Option<usize> {
        while let Some(wanted) = self.wanted.pop_front() {
            // An open suit follows the place in the list, so that it says nothing of the face-down card.
            let mut suits = Suit::ALL;
            suits.rotate_left(self.wanted.len() % Suit::ALL.len());
            let found = suits
                .into_iter()
                .filter(|&suit| wanted.suit.is_none_or(|named| named == suit))
                .map(|suit| Card::new(wanted.rank, suit))
                .find_map(|card| self.cards[self.picked..].iter().position(|&held| held == card));
            if found.is_some() {
                return found;
            }
        }
        None
    }

    #[inline(always)]
    fn shuffle_in_view(&mut self, sink: &mut impl Sink) {
        self.shuffle();
        sink.emit(Event::Shuffle { cards: self.cards_left(), discards: false });
    }

    fn refill(&mut self) -> Event<'static> {
        let discards = self.discards > 0;
        if discards {
            self.cards.truncate(self.discards);
            self.cards.sort_unstable();
        } else {
            self.cards.clear();
            self.cards.extend_from_slice(&self.full);
        }
        self.begin(State::Refilled);
        Event::Shuffle { cards: self.cards_left(), discards }
    }

    fn begin(&mut self, state: State) {
        self.shuffler.begin(&self.cards);
        self.next = MOST_AHEAD;
        self.picked = 0;
        self.discards = 0;
        self.state = state;
    }
}
