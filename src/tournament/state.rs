//! The tournament itself, which hands each command to its waiting room or its stage.

use std::collections::BTreeSet;
use std::sync::Arc;

use blackjack_protocol::message::{Departure, TournamentInfo, TournamentState};
use blackjack_protocol::{Code, Error, Message};
use blackjack_strategy::Playbook;
use rand::SeedableRng;
use rand::rngs::ChaCha20Rng;
use sha2::{Digest, Sha256};

use super::entrants::Entrants;
use super::hall::{Hall, not_allowed, outline};
use super::outbox::Outbox;
use super::stage::{Stage, Supplies};
use super::visitors::Visitors;
use super::waiting_room::WaitingRoom;
use super::{podium, removal};
use crate::model::stored::{Checkpoint, Holding, Part};
use crate::model::{
    Absence, Address, BotKind, Command, Effects, Format, Identity, Listening, Move, Occupancy, PlayerId, Policy, Reply,
    Spec, Status, Time, stored,
};
use crate::room::Chat;

pub(crate) struct Tournament {
    spec: Spec,
    format: Format,
    policy: Policy,
    supplies: Supplies,
    /// For its rematches.
    series: [u8; 4],
    entrants: Entrants,
    visitors: Visitors,
    chat: Chat,
    phase: Phase,
    out: Outbox,
}

pub(super) enum Phase {
    Entering(WaitingRoom),
    Playing(Stage),
    Closed,
}

impl Tournament {
    /// Every draw and card follows from `secret`. `now` is at the `date`, in seconds since 1970.
    pub(crate) fn new(
        (spec, format): (Spec, Format),
        policy: Policy,
        playbook: Arc<Playbook>,
        secret: [u8; 32],
        (now, date): (Time, u64),
    ) -> Tournament {
        let seed = spec.lent.as_ref().and_then(|lent| lent.seed);
        let random = seed.map_or_else(|| ChaCha20Rng::from_seed(secret), ChaCha20Rng::seed_from_u64);
        let phase = Phase::Entering(WaitingRoom::new(format.schedule.map(|schedule| now + schedule.wait_from(date))));
        let (entrants, visitors, chat, out) = Default::default();
        let [a, b, c, d, ..] = <[u8; 32]>::from(Sha256::digest(secret));
        let (series, supplies) = ([a, b, c, d], Supplies { playbook, random });
        Tournament { spec, format, policy, supplies, series, entrants, visitors, chat, phase, out }
    }

    fn parts(&mut self, now: Time) -> (Hall<'_>, &mut Phase, &mut Supplies) {
        let Tournament { spec, format, policy, supplies, entrants, visitors, chat, phase, out, .. } = self;
        (Hall { now, spec, format, policy, entrants, visitors, chat, out }, phase, supplies)
    }

    /// Makes a new tournament the one that was saved, with everyone away.
    pub(crate) fn restore(&mut self, now: Time, saved: &stored::Tournament) -> Effects {
        (self.entrants, self.visitors) = (Entrants::restore(&saved.entrants), Visitors::restore(saved, now));
        let (mut hall, phase, supplies) = self.parts(now);
        let entered = hall.entrants.people().map(|person| person.id);
        entered.chain(hall.visitors.all().map(|(id, _)| id)).for_each(|id| hall.out.moved(id));
        if saved.stage > 0 {
            match Stage::restore(&mut hall, saved, supplies) {
                Some(stage) => *phase = Phase::Playing(stage),
                None => close(&mut hall, phase, "could not be restored"),
            }
        }
        hall.visitors.adjust(now);
        hall.out.entrants_changed();
        self.take_effects()
    }

    /// What must be stored of all that has changed since the last call. A round changes only its own table.
    pub(crate) fn take_unsaved(&mut self) -> Vec<Part> {
        let mut parts = Vec::from_iter(self.out.take_unsaved().then(|| self.checkpoint()));
        if let Phase::Playing(stage) = &mut self.phase {
            parts.extend(stage.take_unsaved(&self.entrants));
        }
        parts
    }

    /// With its tables in mid-hand.
    pub(crate) fn snapshot(&self) -> Vec<Part> {
        let heats = self.playing().into_iter().flat_map(|stage| stage.snapshot(&self.entrants));
        [self.checkpoint()].into_iter().chain(heats).collect()
    }

    fn checkpoint(&self) -> Part {
        let (barred, barred_names) = self.visitors.barred().iter().cloned().unzip();
        Part::Checkpoint(Checkpoint::Tournament(Box::new(stored::Tournament {
            spec: (&self.spec).into(),
            cards: self.spec.lent.iter().flat_map(|lent| lent.cards.clone()).collect(),
            seed: self.spec.lent.as_ref().and_then(|lent| lent.seed),
            entrants: self.entrants.all().to_vec(),
            visitors: self.visitors.save(),
            barred,
            barred_names,
            stage: self.stage(),
            heats: Vec::new(),
        })))
    }

    fn playing(&self) -> Option<&Stage> {
        if let Phase::Playing(stage) = &self.phase { Some(stage) } else { None }
    }

    /// 0 before the start.
    pub(crate) fn stage(&self) -> u32 {
        self.playing().map_or(0, Stage::number)
    }

    pub(crate) fn holding(&self, player: PlayerId) -> Option<Holding> {
        let entry = || (self.playing().is_some() && self.entrants.is_in(player)).then_some(Holding::Entry);
        self.visitors.get(player).ok().map(|_| Holding::Place).or_else(entry)
    }

    pub(crate) fn occupancy(&self) -> Occupancy {
        let mut info = TournamentInfo::from(&*outline(&self.spec, &self.format, &self.entrants));
        let starts_at = match &self.phase {
            Phase::Entering(room) => room.starts_at(),
            _ => {
                info.state = TournamentState::Playing;
                None
            }
        };
        let is_waiting = self.visitors.deserted_since().is_some() && starts_at.is_none();
        Occupancy { is_waiting, tournament: Some((Box::new(info), starts_at)), ..Occupancy::default() }
    }

    pub(crate) fn bots(&self) -> impl Iterator<Item = BotKind> {
        self.entrants.still_in().filter_map(|entrant| entrant.bot.as_ref()?.parse().ok())
    }

    pub(crate) fn addresses(&self) -> impl Iterator<Item = Address> {
        self.visitors.all().filter_map(|(_, visitor)| visitor.address())
    }

    /// When the tournament next needs [`Command::Tick`].
    pub(crate) fn deadline(&self) -> Option<Time> {
        let next = match &self.phase {
            Phase::Entering(room) => room.deadline(&self.visitors, &self.policy),
            Phase::Playing(stage) => stage.deadline().and_then(|time| self.visitors.real_time(time)),
            Phase::Closed => None,
        };
        next.into_iter().chain(self.visitors.deserted_since().map(|since| since + self.policy.waiting_time)).min()
    }

    pub(crate) fn handle(&mut self, now: Time, command: Command) -> Effects {
        let series = self.series;
        let (mut hall, phase, supplies) = self.parts(now);
        let newcomer = match &command {
            Command::Sit { who, .. } | Command::Become { who, .. } => Some(who.id),
            _ => None,
        };
        let (only_looks, reply) = (command.only_looks(), apply(&mut hall, phase, command));
        if only_looks {
            return Effects { reply: Some(reply), ..self.take_effects() };
        }
        // An entrant who has left goes by their old name here, and another may since have taken it.
        if let (Some(namesake), Phase::Playing(stage)) =
            (newcomer.and_then(|id| hall.entrants.namesake(id)), &mut *phase)
        {
            stage.rename(&mut hall, &namesake);
        }
        if hall.visitors.adjust(now) {
            hall.out.entrants_changed();
        }
        if let Phase::Entering(room) = phase {
            room.adjust(&mut hall);
            if room.is_started() {
                *phase = Phase::Playing(Stage::draw(&mut hall, 1, supplies));
            } else if hall.format.schedule.is_none() && hall.entrants.people().next().is_none() {
                close(&mut hall, phase, "has closed, since everyone has left");
            }
        }
        let mut finishes = Vec::new();
        while let Phase::Playing(stage) = phase {
            stage.move_on(&mut hall, &mut supplies.random);
            if !stage.is_over() {
                break;
            }
            *phase = match stage.is_final() {
                false => Phase::Playing(Stage::draw(&mut hall, stage.number() + 1, supplies)),
                true => {
                    finishes = podium::end(&mut hall, series);
                    Phase::Closed
                }
            };
        }
        Effects { reply: Some(reply), finishes, ..self.take_effects() }
    }

    /// Closes a tournament that has panicked.
    pub(crate) fn abort(&mut self, now: Time) -> Effects {
        let (mut hall, phase, _) = self.parts(now);
        close(&mut hall, phase, "has closed, since something went wrong");
        self.take_effects()
    }

    fn take_effects(&mut self) -> Effects {
        Effects { is_closed: matches!(self.phase, Phase::Closed), ..self.out.take() }
    }
}

fn apply(hall: &mut Hall<'_>, phase: &mut Phase, command: Command) -> Result<Reply, Error> {
    match (command, &mut *phase) {
        (_, Phase::Closed) | (Command::Fund(..) | Command::Direct(_), _) => {}
        (Command::Move(id, made), _) => return make_move(hall, phase, id, made),
        (Command::Sit { who, .. }, Phase::Entering(room)) => {
            return hall.visitors.admit(who.id, true).and_then(|()| room.enter(hall, &who));
        }
        (Command::Sit { who, .. }, Phase::Playing(stage)) => {
            return hall.visitors.admit(who.id, true).and_then(|()| stage.sit(hall, &who));
        }
        (Command::Watch { who, .. }, Phase::Entering(room)) => {
            hall.visitors.admit(who.id, false).and_then(|()| room.watch(hall, &who))?;
        }
        (Command::Watch { who, table }, Phase::Playing(stage)) => {
            hall.visitors.admit(who.id, false).and_then(|()| stage.watch(hall, &who, &table))?;
        }
        (Command::Become { was, who, .. }, _) => identify(hall, phase, was, &who)?,
        (Command::Graded(costs), Phase::Playing(stage)) => {
            costs.into_iter().for_each(|(id, cost)| stage.add_mistakes(hall, id, cost))
        }
        (Command::Displace(by), _) => {
            let is_theirs = hall.entrants.people().all(|person| person.id == by);
            if !is_theirs || hall.visitors.all().any(|(id, _)| id != by) || hall.format.schedule.is_some() {
                return Err(Error::new(Code::NameTaken, "That tournament is in use."));
            }
            close(hall, phase, "has closed");
        }
        (Command::Close, Phase::Entering(_)) => close(hall, phase, "has closed"),
        (Command::Close, _) if hall.visitors.deserted_since().is_some() => stop_waiting(hall, phase),
        (Command::Tick, _) => tick(hall, phase),
        (Command::Close | Command::Graded(_), _) => {}
    }
    Ok(Reply::OK)
}

fn make_move(hall: &mut Hall<'_>, phase: &mut Phase, id: PlayerId, made: Move) -> Result<Reply, Error> {
    let (name, heat) = (&hall.spec.name, hall.visitors.get(id)?.heat());
    let missed = hall.chat.follow(id, &made);
    match (made, &mut *phase) {
        (Move::Leave { to_lobby }, _) => {
            let message = match matches!(phase, Phase::Playing(_)) && hall.entrants.is_in(id) {
                true if hall.visitors.all().count() == 1 => {
                    format!("You have left {name}. Nobody else is there, so it plays to its end without you.")
                }
                true => format!("You have left {name}. You bet the least and stand until you join it again."),
                false => format!("You have left {name}."),
            };
            leave(hall, phase, id, to_lobby.then_some((Departure::Left, message)));
        }
        (Move::Drop(Absence::Final), _) => leave(hall, phase, id, None),
        (Move::Drop(absence), _) => {
            hall.visitors.drop_out(id, hall.now);
            hall.out.listening(heat, id, Listening::Stops(Vec::new()));
            if let Phase::Playing(stage) = phase {
                stage.step_out(hall, (id, heat), absence);
            }
        }
        (Move::Show { address, is_arrival }, _) => {
            hall.visitors.come_back(id, address);
            show(hall, phase, id, is_arrival);
            hall.out.send(heat, missed);
        }
        (Move::Status, _) => {
            let is_seated = hall.entrants.is_in(id);
            let has_stake = is_seated && matches!(phase, Phase::Playing(_));
            return Ok(Reply::Status(Status { is_seated, has_stake, balance: None }));
        }
        (Move::Say(text), _) => {
            let line = hall.chat.say(id, hall.visitors.get(id)?.name().clone(), text);
            let heats: BTreeSet<_> = hall.visitors.all().map(|(_, visitor)| visitor.heat()).collect();
            heats.into_iter().for_each(|heat| hall.out.send(heat, vec![line.clone()]));
        }
        (Move::Kick(whom), _) => {
            let (removed, whom) = removal::bar(hall, matches!(phase, Phase::Playing(_)), id, &whom)?;
            leave(
                hall,
                phase,
                removed,
                Some((Departure::Removed, format!("The maker of {name} has removed you from it."))),
            );
            return Ok(Reply::Message(Message::done(format!("{whom} is gone."))));
        }
        (Move::Unkick(name), _) => return removal::unkick(hall, id, &name),
        (Move::TakeSeat(_), _) => return not_allowed("You have entered, and a tournament has one seat each."),
        (Move::ResetStandings, _) => return not_allowed("A tournament's standings cannot be reset."),
        (made, Phase::Entering(room)) => {
            return room.make_move(hall, id, made).map(|it| removal::add_names(hall, id, it));
        }
        (made, Phase::Playing(stage)) => {
            return stage.make_move(hall, id, made).map(|it| removal::add_names(hall, id, it));
        }
        (_, Phase::Closed) => {}
    }
    Ok(Reply::OK)
}

fn show(hall: &mut Hall<'_>, phase: &mut Phase, id: PlayerId, is_arrival: bool) {
    match phase {
        Phase::Entering(room) => room.show(hall, id),
        Phase::Playing(stage) => stage.show(hall, id, is_arrival),
        Phase::Closed => {}
    }
}

/// Before the start, this withdraws an entry. Afterwards their seat plays on.
pub(super) fn leave(hall: &mut Hall<'_>, phase: &mut Phase, id: PlayerId, farewell: Option<(Departure, String)>) {
    let heat = hall.visitors.get(id).ok().and_then(|visitor| visitor.heat());
    hall.see_off(id, farewell);
    match phase {
        Phase::Entering(room) => room.withdraw(hall, id),
        Phase::Playing(stage) => stage.step_out(hall, (id, heat), Absence::Final),
        Phase::Closed => {}
    }
}

/// A visitor has a new name, or their connection is now another player's. An entry changes hands only before the start.
fn identify(hall: &mut Hall<'_>, phase: &mut Phase, was: PlayerId, who: &Identity) -> Result<(), Error> {
    let visitor = hall.visitors.get(was)?;
    let (from, heat) = (visitor.name().clone(), visitor.heat());
    if was != who.id {
        hall.out.listening(heat, was, Listening::Stops(Vec::new()));
        hall.out.moved(was);
    } else if from == who.name && hall.entrants.get(was).is_none_or(|entrant| entrant.is_account == who.is_account) {
        return Ok(());
    }
    hall.visitors.identify(was, who);
    match phase {
        Phase::Entering(room) => {
            hall.entrants.identify(was, who);
            if from != who.name {
                hall.out.tell_all(None, Message::Renamed { from, to: who.name.clone() });
                room.note_change(hall);
            }
        }
        Phase::Playing(stage) if was != who.id => {
            stage.step_out(hall, (was, heat), Absence::Final);
            let _ = stage.sit(hall, who);
        }
        Phase::Playing(stage) if from != who.name => stage.rename(hall, who),
        _ => hall.entrants.identify(was, who),
    }
    hall.note_visit(who.id);
    if was != who.id {
        show(hall, phase, who.id, true);
    }
    if hall.visitors.admit(who.id, true).is_err() {
        leave(hall, phase, who.id, Some((Departure::Removed, "That tournament's maker has removed you.".into())));
    }
    Ok(())
}

fn tick(hall: &mut Hall<'_>, phase: &mut Phase) {
    if hall.visitors.deserted_since().is_some_and(|since| since + hall.policy.waiting_time <= hall.now) {
        stop_waiting(hall, phase);
    } else if let (Phase::Playing(stage), None) = (phase, hall.visitors.deserted_since()) {
        stage.tick(hall);
    }
}

/// Gives up on those who have dropped. Their seats play on.
fn stop_waiting(hall: &mut Hall<'_>, phase: &mut Phase) {
    for id in hall.visitors.ids(|_| true) {
        leave(hall, phase, id, Some((Departure::Idle, format!("You were away from {} for too long.", hall.spec.name))));
    }
}

/// Ends it with no result.
fn close(hall: &mut Hall<'_>, phase: &mut Phase, why: &str) {
    let shoes = if let Phase::Playing(stage) = phase { stage.abort() } else { Vec::new() };
    hall.out.keep_seeds(shoes);
    for id in hall.visitors.ids(|_| true) {
        hall.see_off(id, Some((Departure::Closed, format!("The tournament {} {why}.", hall.spec.name))));
    }
    *phase = Phase::Closed;
}
