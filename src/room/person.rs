//! One person with seats at a table.

use std::time::Duration;

use blackjack_engine::{Chips, PlayerId as Slot};
use blackjack_protocol::{Message, Name};
use blackjack_strategy::trainer::Decision;

use super::game::Game;
use super::standings::Player;
use crate::model::{Absence, Address, Identity, Marks, PlayerId, Time, stored};

/// Missing this many clocks in a row means sitting out.
const MISSES_TO_SIT_OUT: u8 = 2;
const ROUNDS_OUT_TO_LOSE_SEAT: u8 = 5;
/// How long a deal waits for someone who has just dropped, as they do on reloading a page.
const RELOAD: Duration = Duration::from_secs(5);

pub(super) struct Person {
    who: Identity,
    slot: Slot,
    presence: Presence,
    passed: bool,
    /// To be removed once the round is over.
    unwelcome: bool,
    /// By seat, the latest last.
    last_bets: Vec<(u8, u32)>,
    /// Those that went with their last bet: the seat, the side bet's name, and the chips.
    last_side_bets: Vec<(u8, String, u32)>,
    missed_clocks: u8,
    idle_rounds: u8,
    decisions: Vec<Decision>,
    has_stake_elsewhere: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Presence {
    Here,
    Away(Away),
    /// Has left. Their seats are freed once they hold no cards.
    Gone,
}

#[derive(Clone, Copy, PartialEq)]
struct Away {
    /// When they dropped, or when someone came to the table that was waiting for them.
    since: Time,
    cause: Cause,
}

#[derive(Clone, Copy, PartialEq)]
enum Cause {
    Dropped(Absence),
    /// The server went, not they, so the round waits for them.
    Restart,
    /// They have been gone for longer than a seat is usually kept.
    LongAgo,
}

impl Person {
    pub(super) fn new(who: Identity, slot: Slot) -> Person {
        Person {
            who,
            slot,
            presence: Presence::Here,
            passed: false,
            unwelcome: false,
            last_bets: Vec::new(),
            last_side_bets: Vec::new(),
            missed_clocks: 0,
            idle_rounds: 0,
            decisions: Vec::new(),
            has_stake_elsewhere: false,
        }
    }

    pub(super) fn restore(saved: &stored::Person, slot: Slot, now: Time) -> Person {
        let stored::Person { id, is_account, marks, address, passed, unwelcome, missed_clocks, idle_rounds, .. } =
            *saved;
        let cause = if saved.has_walked_out { Cause::Dropped(Absence::Final) } else { Cause::Restart };
        let away = Presence::Away(Away { since: now, cause });
        let mut who = Identity { is_account, marks, ..Identity::absent(id, saved.name.clone()) };
        who.origin.address = address;
        Person {
            presence: if saved.has_left { Presence::Gone } else { away },
            last_bets: saved.last_bets.clone(),
            last_side_bets: saved.last_side_bets.clone(),
            decisions: saved.decisions.clone(),
            passed,
            unwelcome,
            missed_clocks,
            idle_rounds,
            ..Person::new(who, slot)
        }
    }

    pub(super) fn save(&self, game: &Game) -> stored::Person {
        let Person { passed, unwelcome, missed_clocks, idle_rounds, .. } = *self;
        let Identity { id, name, is_account, marks, origin } = self.who.clone();
        stored::Person {
            id,
            name,
            is_account,
            marks,
            address: origin.address,
            seats: game.seats_of(self.slot).collect(),
            chips: game.stack(self.slot),
            last_bets: self.last_bets.clone(),
            last_side_bets: self.last_side_bets.clone(),
            decisions: self.decisions.clone(),
            has_left: self.has_left(),
            has_walked_out: self.away().is_some_and(|away| away.cause == Cause::Dropped(Absence::Final)),
            passed,
            unwelcome,
            missed_clocks,
            idle_rounds,
        }
    }

    pub(super) fn id(&self) -> PlayerId {
        self.who.id
    }

    pub(super) fn who(&self) -> &Identity {
        &self.who
    }

    pub(super) fn name(&self) -> &Name {
        &self.who.name
    }

    pub(super) fn is_account(&self) -> bool {
        self.who.is_account
    }

    pub(super) fn slot(&self) -> Slot {
        self.slot
    }

    pub(super) fn address(&self) -> Address {
        self.who.origin.address
    }

    pub(super) fn as_player(&self) -> Player<'_> {
        Player {
            id: Some(self.id()),
            name: self.name(),
            marks: self.who.marks,
            slot: self.slot,
            has_left: self.has_left(),
        }
    }

    /// Their address changes only when they come back.
    pub(super) fn identify_as(&mut self, who: Identity) {
        self.who = Identity { origin: self.who.origin, ..who };
    }

    pub(super) fn is_here(&self) -> bool {
        self.presence == Presence::Here
    }

    pub(super) fn is_away(&self) -> bool {
        self.away().is_some()
    }

    pub(super) fn has_left(&self) -> bool {
        self.presence == Presence::Gone
    }

    fn away(&self) -> Option<Away> {
        if let Presence::Away(away) = self.presence { Some(away) } else { None }
    }

    pub(super) fn is_away_since_restart(&self) -> bool {
        self.away().is_some_and(|away| away.cause == Cause::Restart)
    }

    pub(super) fn drop_out(&mut self, now: Time, absence: Absence) {
        self.presence = Presence::Away(Away { since: now, cause: Cause::Dropped(absence) });
    }

    /// Says whether they had been gone for longer than `return_time`, or across a restart.
    pub(super) fn come_back(&mut self, address: Address, now: Time, return_time: Duration) -> bool {
        self.restart_absence(now, return_time);
        let is_overdue = self.away().is_some_and(|away| !matches!(away.cause, Cause::Dropped(_)));
        (self.presence, self.who.origin.address) = (Presence::Here, address);
        is_overdue
    }

    pub(super) fn leave(&mut self) {
        self.presence = Presence::Gone;
    }

    /// Gives someone who is away the whole of `return_time` again.
    pub(super) fn restart_absence(&mut self, now: Time, return_time: Duration) {
        if let Presence::Away(away) = &mut self.presence
            && now.since(std::mem::replace(&mut away.since, now)) >= return_time
        {
            away.cause = Cause::LongAgo;
        }
    }

    /// When they lose their seats, if they are away.
    pub(super) fn due_back(&self, return_time: Duration) -> Option<Time> {
        self.away().map(|away| away.since + return_time)
    }

    /// When a deal stops waiting for them, if they have just dropped.
    pub(super) fn reloaded_by(&self, return_time: Duration) -> Option<Time> {
        let dropped = self.away().filter(|away| away.cause == Cause::Dropped(Absence::Expected));
        dropped.map(|away| away.since + RELOAD.min(return_time / 2))
    }

    /// Whether a tournament has stopped waiting for someone who is away. Where a clock runs, they get all of it.
    pub(super) fn is_given_up(&self, has_clock: bool, now: Time, return_time: Duration) -> bool {
        self.away().is_some_and(|away| match away.cause {
            Cause::Dropped(Absence::Final) | Cause::LongAgo => true,
            Cause::Dropped(_) if has_clock || self.is_sitting_out() => self.is_sitting_out(),
            Cause::Dropped(_) | Cause::Restart => away.since + return_time <= now,
        })
    }

    pub(super) fn has_passed(&self) -> bool {
        self.passed
    }

    pub(super) fn has_answered(&self, game: &Game) -> bool {
        self.passed || game.table().has_bet(self.slot)
    }

    /// Whether the deal waits for their bet.
    pub(super) fn is_awaited(&self, game: &Game, now: Time, return_time: Duration) -> bool {
        let may_answer =
            self.is_here() || self.is_away_since_restart() || self.reloaded_by(return_time).is_some_and(|by| now < by);
        may_answer && !self.has_answered(game) && !self.is_sitting_out()
    }

    pub(super) fn is_sitting_out(&self) -> bool {
        self.missed_clocks >= MISSES_TO_SIT_OUT
    }

    pub(super) fn seated(&self, seat: u8, chips: Chips, you: bool) -> Message {
        let Marks { admin, bot } = self.who.marks;
        Message::Seated { seat, name: self.who.name.clone(), chips, bot, admin, you }
    }

    /// The event that says whether they are sitting out.
    pub(super) fn sitting_out(&self, seat: u8) -> Message {
        Message::SittingOut { seat, name: self.who.name.clone(), out: self.is_sitting_out() }
    }

    pub(super) fn miss_clock(&mut self) {
        self.missed_clocks = self.missed_clocks.saturating_add(1);
        if let Presence::Away(away) = &mut self.presence
            && away.cause == Cause::Restart
        {
            away.cause = Cause::LongAgo;
        }
    }

    /// They have shown that they are playing.
    pub(super) fn wake(&mut self) {
        (self.missed_clocks, self.idle_rounds) = (0, 0);
    }

    pub(super) fn pass(&mut self) {
        (self.passed, self.idle_rounds) = (true, 0);
        if !self.is_sitting_out() {
            self.missed_clocks = 0;
        }
    }

    pub(super) fn note_bet(&mut self, seat: u8, chips: u32) {
        self.passed = false;
        self.last_bets.retain(|&(other, _)| other != seat);
        self.last_bets.push((seat, chips));
    }

    pub(super) fn last_bets(&self) -> &[(u8, u32)] {
        &self.last_bets
    }

    /// The last bet on this seat, which is 0 if they skipped it, or else the last that they made.
    pub(super) fn last_bet(&self, seat: u8) -> Option<u32> {
        let on_any = || self.last_bets.iter().rfind(|&&(_, chips)| chips > 0);
        self.last_bets.iter().find(|&&(other, _)| other == seat).or_else(on_any).map(|&(_, chips)| chips)
    }

    pub(super) fn note_side_bets(&mut self, side_bets: Vec<(u8, String, u32)>) {
        self.last_side_bets = side_bets;
    }

    pub(super) fn last_side_bets(&self) -> &[(u8, String, u32)] {
        &self.last_side_bets
    }

    pub(super) fn note_deal(&mut self, game: &Game) {
        self.idle_rounds = self.idle_rounds.saturating_add((self.is_sitting_out() && !self.has_answered(game)).into());
    }

    pub(super) fn note_decision(&mut self, decision: Decision) {
        self.decisions.push(decision);
    }

    /// Returns the round's decisions.
    pub(super) fn end_round(&mut self) -> Vec<Decision> {
        self.passed = false;
        std::mem::take(&mut self.decisions)
    }

    pub(super) fn has_sat_out_too_long(&self) -> bool {
        self.idle_rounds >= ROUNDS_OUT_TO_LOSE_SEAT
    }

    pub(super) fn is_unwelcome(&self) -> bool {
        self.unwelcome
    }

    pub(super) fn make_welcome(&mut self) {
        self.unwelcome = false;
    }

    pub(super) fn make_unwelcome(&mut self) {
        self.unwelcome = true;
    }

    pub(super) fn has_stake_elsewhere(&self) -> bool {
        self.has_stake_elsewhere
    }

    /// Says whether that is a change.
    pub(super) fn set_stake_elsewhere(&mut self, has_stake: bool) -> bool {
        std::mem::replace(&mut self.has_stake_elsewhere, has_stake) != has_stake
    }
}
