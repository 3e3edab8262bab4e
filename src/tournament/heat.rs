//! One table of a stage: its room, who sits where, and its race.

use std::time::Duration;

use blackjack_engine::Chips;
use blackjack_protocol::message::{ChipLeader, Stack, TournamentState, TournamentView};
use blackjack_protocol::{Error, Name};
use rand::Rng;
use rand::seq::SliceRandom;

use super::context::Context;
use super::entrants::Entrants;
use super::race::{Cause, Out, Race};
use crate::model::stored::Part;
use crate::model::{Command, Direction, Format, PlayerId, Reply, Spec, Time, stored};
use crate::room::Room;

/// A table where nobody is waited for plays a round at a time, so that the others are served in between.
const BETWEEN_ROUNDS: Duration = Duration::from_millis(1);
/// At the final table nobody else is held up, so it goes slowly enough to be followed.
const TO_WATCH_A_ROUND: Duration = Duration::from_secs(2);

pub(super) struct Heat {
    index: usize,
    room: Room,
    /// Who began in each seat.
    seats: Vec<(u8, PlayerId)>,
    race: Race,
    /// Once a round is settled and until the race has judged it, the stacks from before it.
    unjudged: Option<Vec<Stack>>,
    opens_at: Time,
    /// The room's, kept so that a command at one table need not ask all the others.
    room_deadline: Option<Time>,
    /// Someone is out, who was not when it was last stored.
    has_lost_someone: bool,
}

impl Heat {
    pub(super) fn new(index: usize, room: Room, seats: Vec<(u8, PlayerId)>, race: Race) -> Heat {
        let (room_deadline, opens_at) = (room.deadline(), Time::default());
        Heat { index, room, seats, race, unjudged: None, opens_at, room_deadline, has_lost_someone: false }
    }

    pub(super) fn take_unsaved(&mut self, entrants: &Entrants) -> Option<Part> {
        match (self.room.take_unsaved()?, std::mem::take(&mut self.has_lost_someone)) {
            (Part::Progress(_, progress), false) => {
                Some(Part::Progress(Some(self.index), stored::Progress { race: Some(self.race.save()), ..progress }))
            }
            (Part::Checkpoint(stored::Checkpoint::Table(table)), _) => Some(self.with_table(*table, entrants)),
            _ => Some(self.with_table(self.room.checkpoint(), entrants)),
        }
    }

    pub(super) fn snapshot(&self, entrants: &Entrants) -> Part {
        self.with_table(self.room.snapshot(), entrants)
    }

    fn with_table(&self, table: stored::Table, entrants: &Entrants) -> Part {
        let out = self
            .seats
            .iter()
            .filter_map(|&(_, id)| entrants.get(id).filter(|it| it.finish.is_some()).cloned())
            .collect();
        Part::Heat(self.index, Box::new(stored::Heat { table, seats: self.seats.clone(), race: self.race.save(), out }))
    }

    pub(super) fn abort(&mut self) -> Vec<stored::Shoe> {
        self.room.abort().retired
    }

    pub(super) fn name(&self) -> &Name {
        self.room.name()
    }

    pub(super) fn race(&self) -> &Race {
        &self.race
    }

    /// How many it began with.
    pub(super) fn size(&self) -> usize {
        self.seats.len()
    }

    /// A seat that nobody has had, while it is early enough to enter.
    pub(super) fn late_seat(&self, spec: &Spec, format: &Format) -> Option<u8> {
        let is_early = self.race.round() <= format.late_entry && !self.race.is_over();
        (1..=spec.settings.seats).find(|&seat| is_early && self.player_in(seat).is_none())
    }

    pub(super) fn add_late(&mut self, seat: u8, id: PlayerId) {
        self.seats.push((seat, id));
        self.race.add(seat);
    }

    pub(super) fn player_in(&self, seat: u8) -> Option<PlayerId> {
        self.seats.iter().find(|&&(its, _)| its == seat).map(|&(_, id)| id)
    }

    /// None once they are out.
    pub(super) fn seat_of(&self, id: PlayerId) -> Option<u8> {
        let &(seat, _) = self.seats.iter().find(|&&(_, player)| player == id)?;
        self.room.stacks().iter().any(|stack| stack.seat == seat).then_some(seat)
    }

    pub(super) fn chips(&self, seat: u8) -> Chips {
        chips_in(self.room.stacks(), seat)
    }

    /// In the time at the tables.
    pub(super) fn deadline(&self) -> Option<Time> {
        self.room_deadline.into_iter().chain(self.waits_to_open().then_some(self.opens_at)).min()
    }

    fn waits_to_open(&self) -> bool {
        !self.race.is_over() && !self.room.is_round_open()
    }

    pub(super) fn is_due_to_open(&self, cx: &Context<'_>) -> bool {
        self.waits_to_open() && self.opens_at <= cx.visitors.play_time(cx.now)
    }

    pub(super) fn send(&mut self, cx: &mut Context<'_>, command: Command) -> Result<Reply, Error> {
        let before = self.room.stacks().to_vec();
        let effects = self.room.handle(cx.visitors.play_time(cx.now), command);
        if effects.settled > 0 {
            self.unjudged = Some(before);
        }
        self.room_deadline = self.room.deadline();
        cx.out.absorb(self.index, effects, |id| cx.visitors.get(id).is_ok())
    }

    /// For the tournament's own commands, which have nobody to hear a refusal.
    pub(super) fn tell(&mut self, cx: &mut Context<'_>, command: Command) {
        if let Err(error) = self.send(cx, command) {
            tracing::debug!(code = ?error.code, "a table refused its tournament");
        }
    }

    pub(super) fn direct(&mut self, cx: &mut Context<'_>, direction: Direction) {
        self.tell(cx, Command::Direct(direction));
    }

    pub(super) fn open(&mut self, cx: &mut Context<'_>, is_awaited: bool) {
        self.direct(cx, Direction::Open(self.race.opening(cx.format, is_awaited)));
        if self.unjudged.is_some() {
            let is_watched = !is_awaited && cx.visitors.all().any(|(_, visitor)| visitor.is_here());
            self.opens_at = cx.visitors.play_time(cx.now) + if is_watched { TO_WATCH_A_ROUND } else { BETWEEN_ROUNDS };
        }
    }

    /// Who is out, if a round has been settled since the last call.
    pub(super) fn judge(&mut self, cx: &Context<'_>, random: &mut impl Rng) -> Option<Vec<Out>> {
        self.unjudged.take().map(|before| {
            let mut lots: Vec<_> = self.seats.iter().map(|&(seat, _)| seat).collect();
            lots.shuffle(random);
            let has_withdrawn = |seat| self.seats.iter().any(|&(its, id)| its == seat && cx.entrants.has_withdrawn(id));
            let merit = |stacks, seat| if has_withdrawn(seat) { -Chips::whole(1) } else { chips_in(stacks, seat) };
            let (before, after) = (|seat| merit(&before, seat), |seat| merit(self.room.stacks(), seat));
            let mut out = self.race.end_round(cx.format, cx.spec.lowest_stake(), [&before, &after], &lots);
            out.iter_mut().filter(|out| has_withdrawn(out.seat)).for_each(|out| out.cause = Cause::Withdrew);
            self.has_lost_someone |= !out.is_empty();
            out
        })
    }

    /// Fills in what is the same for everyone who looks at this table.
    pub(super) fn describe(&self, cx: &Context<'_>, view: &mut TournamentView) {
        let (round, is_over) = (self.race.round(), self.race.is_over());
        view.state = if is_over { TournamentState::Waiting } else { TournamentState::Playing };
        (view.round, view.playoff, view.button) = (round, round > view.rounds, (!is_over).then(|| self.race.button()));
        view.rounds_left = if is_over { 0 } else { view.rounds.saturating_sub(round) };
        let best = self.room.stacks().iter().min_by_key(|stack| -stack.chips);
        // Nobody leads while the best two are level.
        let best = best.filter(|best| self.room.stacks().iter().filter(|stack| stack.chips == best.chips).count() == 1);
        view.leader = best.and_then(|best| {
            Some(ChipLeader { name: cx.entrants.get(self.player_in(best.seat)?)?.name.clone(), chips: best.chips })
        });
    }

    pub(super) fn place_of(&self, id: PlayerId) -> Option<u32> {
        let chips = self.chips(self.seat_of(id)?);
        Some(1 + self.room.stacks().iter().filter(|stack| stack.chips > chips).count() as u32)
    }
}

fn chips_in(stacks: &[Stack], seat: u8) -> Chips {
    stacks.iter().find(|stack| stack.seat == seat).map_or(Chips::ZERO, |stack| stack.chips)
}
