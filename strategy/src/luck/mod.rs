//! The luck of the cards, which a simulation can subtract from its results without bias.
//!
//! A card's luck is an estimate of the round's value after it, less the mean of that estimate over the cards that
//! could have come. That has a mean of exactly zero whatever the estimate, and a good estimate takes nearly all the
//! variance with it. The estimates follow the mix of the cards left, which with few decks strays far from a full shoe's.

mod class;
mod estimates;
mod worth;

use std::ops::Range;
use std::sync::Arc;

use blackjack_engine::{Action, Actions, Card, Chips, Event, Hand, MAX_SEATS_EACH, Rules, SeatNo, Unseen};

use self::class::{Class, state};
use self::estimates::{Chip, Estimates};
use self::worth::{ByCard, LANES, Outcomes};
use crate::Strategy;
use crate::odds::{array, completes_natural, value_of};

/// The estimates are best at the count that is passed in this share of rounds, around which most is at stake.
const HIGH_COUNTS: f64 = 0.07;
const SEATS: usize = MAX_SEATS_EACH as usize;
const PLACES: usize = 32;
/// No card has this value.
const NO_CARD: usize = LANES - 1;

/// Subtracting a row keeps the counts in whole vectors, which a processor reads back sooner than a single store.
static ONE_CARD: [ByCard; 16] = {
    let (mut rows, mut value) = ([[0.0; LANES]; 16], 0);
    while value < LANES {
        rows[value][value] = 1.0;
        value += 1;
    }
    rows
};

/// Follows one player's luck through the events of a table.
#[derive(Clone, Debug)]
pub struct Luck {
    estimates: Arc<Estimates>,
    peeks: bool,
    seats: Range<u8>,
    full: ByCard,
    shoe: Shoe,
    round: Round,
    /// A seat's hands are [`SEATS`] apart.
    hands: [Held; PLACES],
}

/// The cards not yet shown, and the luck of those that were. Amounts are in tenths of a chip.
#[derive(Clone, Debug)]
struct Shoe {
    unseen: ByCard,
    size: f32,
    /// The estimates for the cards that came, and by card the terms of their means.
    came: f32,
    expected: ByCard,
}

#[derive(Clone, Copy, Debug, Default)]
struct Round {
    /// How many places hold the player's hands. It is 0 when they sit out.
    places: usize,
    is_open: bool,
    is_hole_down: bool,
    is_doubling: bool,
    is_before_peek: bool,
    /// The shoe ran out, and later cards are given no luck.
    is_refilled: bool,
    is_hole_counted: bool,
    upcard: usize,
    dealer: usize,
    /// What a dealer's natural would change, and its chance when the hole card was dealt.
    swing: f32,
    chance_of_natural: f32,
    /// For each card that the hole card might be, what it has wrongly added to the means of the player's draws.
    owed: ByCard,
}

#[derive(Clone, Copy, Debug, Default)]
struct Held {
    stake: f32,
    tokens: f32,
    first: usize,
    class: Class,
    swing: f32,
}

impl Held {
    /// Calls `each` with the chips of each kind that ride on the hand.
    #[inline(always)]
    fn for_each_chip(&self, mut each: impl FnMut(f32, Chip)) {
        each(self.stake, Chip::Paid);
        if self.tokens != 0.0 {
            each(self.tokens, Chip::Token);
        }
    }
}

impl Shoe {
    /// Counts the luck of drawing `value` from `among` of the unseen cards. Gives each card's part in the mean.
    #[inline(always)]
    fn draw(&mut self, value: usize, among: f32, stake: f32, outcomes: &Outcomes) -> ByCard {
        let (estimates, stake) = (outcomes.at(&self.unseen), stake / self.size);
        self.came += stake * estimates[value];
        let parts = array(|card| stake / among * estimates[card]);
        self.expected = array(|lane| self.expected[lane] + self.unseen[lane] * parts[lane]);
        parts
    }

    #[inline(always)]
    fn show(&mut self, value: usize) {
        let card = &ONE_CARD[value % ONE_CARD.len()];
        (self.unseen, self.size) = (array(|lane| self.unseen[lane] - card[lane]), self.size - 1.0);
    }
}

impl Luck {
    /// For someone who plays by `strategy` in these `seats`, from the top of a shoe.
    pub fn new(strategy: &Strategy, seats: Range<u8>) -> Luck {
        let (rules, method) = (strategy.method().rules(), strategy.method());
        let count = f64::from(*method.usual_counts(HIGH_COUNTS).end());
        let shoe = method.system().typical_shoe(rules.decks(), method.true_count_at(count));
        let estimates = Estimates::new(rules, &shoe, strategy.plays().chart(count));
        let full = full_shoe(rules);
        Luck {
            estimates: Arc::new(estimates),
            peeks: rules.peek(),
            seats: seats.start..seats.end.min(seats.start + MAX_SEATS_EACH),
            full,
            shoe: Shoe { unseen: full, size: full.iter().sum(), came: 0.0, expected: [0.0; LANES] },
            round: Round::default(),
            hands: [Held::default(); PLACES],
        }
    }

    /// The luck since this was last asked, in tenths of a chip.
    #[inline(always)]
    pub fn take(&mut self) -> f32 {
        let expected = std::mem::take(&mut self.shoe.expected);
        let [a, b, c, d] = array(|lane| expected[lane] + expected[lane + 4] + expected[lane + 8]);
        std::mem::take(&mut self.shoe.came) - (a + c + (b + d))
    }

    #[inline(always)]
    pub fn observe(&mut self, event: &Event) {
        match *event {
            Event::Bet { seat, amount } => self.stake(seat, 0, amount, Chips::ZERO),
            Event::Card { seat, index, card, hand } => {
                self.round.is_open = true;
                if let Some(place) = self.place(seat, index).filter(|_| !self.round.is_refilled) {
                    self.deal_to_player(place, value_of(card), hand);
                }
                self.shoe.show(value_of(card));
            }
            Event::DealerCard { card, hand } => {
                if self.round.places > 0 && !self.round.is_refilled {
                    self.deal_to_dealer(value_of(card), hand);
                }
                self.shoe.show(value_of(card));
            }
            Event::FaceDown { .. } => {
                self.round.is_hole_down = true;
                self.round.chance_of_natural = self.shoe.unseen[self.completing()] / self.shoe.size;
                self.round.is_hole_counted = !self.round.is_refilled;
            }
            Event::Turn(turn) => self.round.is_before_peek = turn.actions == Actions::EARLY_SURRENDER,
            Event::Acted { seat, index, action, hands, .. } => {
                let Some(place) = self.place(seat, index) else { return };
                self.round.is_doubling = action == Action::Double;
                match action {
                    Action::Hit | Action::Stand | Action::Decline => {}
                    Action::Insure => self.round.swing += 1.5 * self.hands[place].stake,
                    Action::Surrender => {
                        self.round.swing -= if self.round.is_before_peek { self.hands[place].swing } else { 0.0 };
                        self.hands[place].stake = 0.0;
                    }
                    _ => {
                        for (index, held) in (0..).zip(hands).filter(|(_, held)| !held.is_surrendered()) {
                            self.stake(seat, index, held.stake(), held.tokens());
                        }
                    }
                }
            }
            Event::Reveal { card, hand } => {
                if self.round.places > 0 {
                    self.reveal(card, hand);
                }
                self.shoe.show(value_of(card));
            }
            Event::RoundOver { .. } => {
                if self.round.places > 1 {
                    self.hands = [Held::default(); PLACES];
                }
                self.round = Round::default();
            }
            Event::Shuffle { .. } if self.round.is_open => self.round.is_refilled = true,
            Event::Shuffle { cards, discards } => {
                // Discards are shuffled before a round's first card only if the last round took every card.
                self.round.is_refilled = discards;
                (self.shoe.unseen, self.shoe.size) = (self.full, self.full.iter().sum());
                debug_assert!(discards || self.shoe.size == f32::from(cards));
            }
            _ => {}
        }
    }

    #[inline(always)]
    fn place(&self, seat: SeatNo, index: u8) -> Option<usize> {
        let place = || (usize::from(seat.get() - self.seats.start) + SEATS * usize::from(index)) % PLACES;
        self.seats.contains(&seat.get()).then(place)
    }

    #[inline(always)]
    fn stake(&mut self, seat: SeatNo, index: u8, stake: Chips, tokens: Chips) {
        if let Some(place) = self.place(seat, index) {
            self.hands[place].stake = stake.tenths() as f32;
            self.hands[place].tokens = tokens.tenths() as f32;
            self.round.places = self.round.places.max(place + 1);
        }
    }

    /// The hole card that would give the dealer a natural.
    #[inline(always)]
    fn completing(&self) -> usize {
        const COMPLETING: [usize; 16] = {
            let (mut values, mut upcard) = ([NO_CARD; 16], 0);
            while upcard < values.len() {
                if let Some(value) = completes_natural(upcard) {
                    values[upcard] = value;
                }
                upcard += 1;
            }
            values
        };
        COMPLETING[self.round.upcard % COMPLETING.len()]
    }

    #[inline(always)]
    fn deal_to_player(&mut self, place: usize, value: usize, hand: &Hand) {
        let (estimates, round, held) = (&*self.estimates, &mut self.round, &mut self.hands[place]);
        if hand.size() == 1 {
            held.first = value;
            self.shoe.draw(value, self.shoe.size, held.stake, estimates.first());
            return;
        }
        if round.is_hole_down {
            // The hole card is among the unseen, and cannot be drawn. Its part is taken back once it is known.
            let (among, class) = (self.shoe.size - 1.0, held.class);
            held.for_each_chip(|stake, chip| {
                let outcomes = match hand.cards() {
                    &[first, _] => estimates.after_split(round.upcard, value_of(first), chip),
                    _ => estimates.after_draw(round.upcard, class, round.is_doubling, chip),
                };
                let parts = self.shoe.draw(value, among, stake, outcomes);
                round.owed = array(|lane| round.owed[lane] + parts[lane]);
            });
        } else {
            self.shoe.draw(value, self.shoe.size, held.stake, estimates.second(round.upcard, held.first));
            held.swing = held.stake * estimates.swing(round.upcard, held.first)[value];
            round.swing += held.swing;
        }
        held.class = Class::of(hand, round.is_hole_down);
    }

    #[inline(always)]
    fn deal_to_dealer(&mut self, value: usize, hand: &Hand) {
        let (estimates, round) = (&*self.estimates, &mut self.round);
        if hand.size() == 1 {
            round.upcard = value;
            for held in &self.hands[..round.places] {
                self.shoe.draw(value, self.shoe.size, held.stake, estimates.upcard(held.first));
            }
        } else {
            for held in &self.hands[..round.places] {
                held.for_each_chip(|stake, chip| {
                    self.shoe.draw(value, self.shoe.size, stake, estimates.dealer(held.class, chip).draw(round.dealer));
                });
            }
            round.dealer = state(hand.total(), hand.is_soft());
        }
    }

    /// Unseen cards are interchangeable, so the hole card counts as drawn now, from those that a peek has left possible.
    #[inline(always)]
    fn reveal(&mut self, hole: Card, hand: &Hand) {
        let (completing, value) = (self.completing(), value_of(hole));
        let (estimates, round) = (&*self.estimates, &mut self.round);
        if !round.is_hole_counted {
            return;
        }
        let is_natural = f32::from(u8::from(value == completing));
        self.shoe.came += round.swing * (is_natural - round.chance_of_natural) + round.owed[value];
        if round.is_refilled || (self.peeks && value == completing) {
            return;
        }
        let among = self.shoe.size - if self.peeks { self.shoe.unseen[completing] } else { 0.0 };
        for held in &self.hands[..round.places] {
            held.for_each_chip(|stake, chip| {
                self.shoe.draw(value, among, stake, estimates.dealer(held.class, chip).hole(round.upcard));
            });
        }
        round.dealer = state(hand.total(), hand.is_soft());
    }
}

fn full_shoe(rules: &Rules) -> ByCard {
    let counts = Unseen::of(rules).counts();
    std::array::from_fn(|value| counts.get(value).map_or(0.0, |&count| count.into()))
}
