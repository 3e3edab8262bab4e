//! Who is out of a heat after each round, and who goes on. Players go by their seats.

use blackjack_engine::Chips;

use crate::model::{Format, Opening, stored};

/// A tie that lasts for this many more rounds is settled by lot.
const PLAYOFF_ROUNDS: u32 = 3;

pub(super) struct Race(stored::Race);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Cause {
    Broke,
    /// Everyone went broke at once, and another began the round with more.
    BrokeWithLess,
    /// Its heat gives it fewer than no chips, and then names this cause.
    Withdrew,
    Lowest,
    Lot,
    /// The heat's rounds are over.
    Beaten,
}

#[derive(Debug, PartialEq)]
pub(super) struct Out {
    pub(super) seat: u8,
    /// At this table. Equal chips share one, unless a lot has parted them.
    pub(super) place: usize,
    pub(super) cause: Cause,
}

impl Race {
    /// At least one of those `racing` gets none of the `places`, unless they are alone.
    pub(super) fn new(racing: Vec<u8>, places: usize, button: u8) -> Race {
        let places = places.min(racing.len() - 1).max(1);
        Race(stored::Race { round: 1, button, places, racing, safe: Vec::new(), tie: None })
    }

    /// A late entrant, who is dealt in from the next round.
    pub(super) fn add(&mut self, seat: u8) {
        self.0.racing.push(seat);
    }

    pub(super) fn restore(saved: &stored::Race) -> Race {
        Race(saved.clone())
    }

    pub(super) fn save(&self) -> stored::Race {
        self.0.clone()
    }

    pub(super) fn round(&self) -> u32 {
        self.0.round
    }

    pub(super) fn button(&self) -> u8 {
        self.0.button
    }

    pub(super) fn places(&self) -> usize {
        self.0.places
    }

    /// The places that are still to be won.
    fn open_places(&self) -> usize {
        self.0.places - self.0.safe.len()
    }

    pub(super) fn is_over(&self) -> bool {
        self.0.racing.len() <= self.open_places()
    }

    /// Those whose tie the next round is to break, if it is to break one.
    pub(super) fn tied(&self, format: &Format) -> Option<&[u8]> {
        let playoff = (self.0.round > format.rounds).then_some(&self.0.racing[..]);
        playoff.or(self.0.tie.as_ref().map(|(seats, _)| &seats[..])).filter(|_| !self.is_over())
    }

    pub(super) fn opening(&self, format: &Format, is_awaited: bool) -> Opening {
        let stored::Race { round, button, places, ref racing, .. } = self.0;
        let (cut, places) = match format.eliminate.iter().find(|&&after| (round..format.rounds).contains(&after)) {
            Some(&after) => (after, racing.len() - 1),
            None => (format.rounds.max(round), places),
        };
        Opening {
            button,
            seats: racing.clone(),
            rounds_to_cut: cut + 1 - round,
            places,
            is_awaited,
            min_bet: format.raised_bet(round),
        }
    }

    /// Judges the round that has just been played, from each seat's chips `before` it and after. `lots` is the order
    /// in which a lot would favour the seats.
    pub(super) fn end_round(
        &mut self,
        format: &Format,
        lowest_bet: Chips,
        [before, chips]: [&dyn Fn(u8) -> Chips; 2],
        lots: &[u8],
    ) -> Vec<Out> {
        let can_bet_in = |round| {
            let lowest = format.raised_bet(round).map_or(lowest_bet, Chips::whole);
            self.0.racing.iter().filter(|&&seat| chips(seat) >= lowest).count()
        };
        // Somebody wins, even if everyone is broke.
        let (count, cause, merit) = match can_bet_in(self.0.round + 1) {
            0 if self.0.safe.is_empty() && can_bet_in(self.0.round) == 0 => (1, Cause::BrokeWithLess, before),
            0 if self.0.safe.is_empty() => (1, Cause::Broke, chips),
            solvent => (solvent, Cause::Broke, chips),
        };
        self.0.racing.sort_by_key(|&seat| (-merit(seat), lots.iter().position(|&other| other == seat)));
        let mut out = self.keep(count, cause, merit);
        if self.is_over() {
            return out;
        } else if self.0.round >= format.rounds {
            out.extend(self.cut_at_end(format, chips));
        } else {
            let is_due = format.eliminate.contains(&self.0.round);
            let has_gone_broke = !out.is_empty();
            out.extend(self.break_tie(is_due, chips));
            // Someone who has gone broke was the lowest stack.
            if is_due && !has_gone_broke && !self.is_over() {
                self.0.tie = Some((self.0.racing.clone(), self.0.round));
                out.extend(self.break_tie(false, chips));
            }
        }
        if !self.is_over() {
            let seats = || self.0.racing.iter().copied();
            self.0.button = seats().filter(|&seat| seat > self.0.button).min().or(seats().min()).unwrap_or(1);
            self.0.round += 1;
        }
        out
    }

    /// Puts out all but the first `count` of those racing.
    fn keep(&mut self, count: usize, cause: Cause, chips: &dyn Fn(u8) -> Chips) -> Vec<Out> {
        let (gone, ahead) = (self.0.racing.split_off(count), self.0.safe.len() + count);
        let line = self.0.racing.last().map(|&seat| chips(seat));
        let judge = |&seat: &u8| Out {
            seat,
            place: ahead + 1 + gone.iter().filter(|&&other| chips(other) > chips(seat)).count(),
            cause: if line == Some(chips(seat)) { Cause::Lot } else { cause },
        };
        gone.iter().map(judge).collect()
    }

    /// Those who tie across the last place play on by themselves.
    fn cut_at_end(&mut self, format: &Format, chips: &dyn Fn(u8) -> Chips) -> Vec<Out> {
        let open = self.open_places();
        let line = chips(self.0.racing[open - 1]);
        self.0.tie = None;
        if chips(self.0.racing[open]) < line || self.0.round >= format.rounds + PLAYOFF_ROUNDS {
            return self.keep(open, Cause::Beaten, chips);
        }
        let out = self.keep(self.0.racing.partition_point(|&seat| chips(seat) >= line), Cause::Beaten, chips);
        let clear = self.0.racing.partition_point(|&seat| chips(seat) > line);
        self.0.safe.extend(self.0.racing.drain(..clear));
        out
    }

    /// Puts out the lowest of those up for elimination. While they tie, the rounds that follow decide among them.
    fn break_tie(&mut self, is_last_chance: bool, chips: &dyn Fn(u8) -> Chips) -> Option<Out> {
        let (seats, since) =
            self.0.tie.take().filter(|(seats, _)| seats.iter().all(|seat| self.0.racing.contains(seat)))?;
        let seat = *self.0.racing.iter().rfind(|seat| seats.contains(seat))?;
        let lowest: Vec<_> = seats.into_iter().filter(|&other| chips(other) == chips(seat)).collect();
        let cause = if lowest.len() == 1 { Cause::Lowest } else { Cause::Lot };
        if cause == Cause::Lot && !is_last_chance && self.0.round < since + PLAYOFF_ROUNDS {
            self.0.tie = Some((lowest, since));
            return None;
        }
        self.0.racing.retain(|&other| other != seat);
        Some(Out { seat, place: self.0.racing.len() + 1, cause })
    }
}
