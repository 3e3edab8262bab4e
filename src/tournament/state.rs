//! The tournament itself, which hands each command to its waiting room or its stage.

use std::sync::Arc;

use blackjack_protocol::message::{TournamentInfo, TournamentState};
use blackjack_strategy::Playbook;
use rand::SeedableRng;
use rand::rngs::ChaCha20Rng;
use sha2::{Digest, Sha256};

use super::context::{Context, outline};
use super::entrants::Entrants;
use super::outbox::Outbox;
use super::phase::{Phase, apply, close};
use super::podium;
use super::stage::{RoomFactory, Stage};
use super::visitors::Visitors;
use super::waiting_room::WaitingRoom;
use crate::model::stored::{Checkpoint, Holding, Part};
use crate::model::{Address, BotKind, Command, Effects, Format, Occupancy, PlayerId, Policy, Spec, Time, stored};
use crate::room::Chat;

pub(crate) struct Tournament {
    spec: Spec,
    format: Format,
    policy: Policy,
    factory: RoomFactory,
    /// For its rematches.
    series: [u8; 4],
    entrants: Entrants,
    visitors: Visitors,
    chat: Chat,
    paused_until: Option<Time>,
    phase: Phase,
    out: Outbox,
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
        let (entrants, visitors, chat, paused_until, out) = Default::default();
        let [a, b, c, d, ..] = <[u8; 32]>::from(Sha256::digest(secret));
        let (series, factory) = ([a, b, c, d], RoomFactory { playbook, random });
        Tournament { spec, format, policy, factory, series, entrants, visitors, chat, paused_until, phase, out }
    }

    fn parts(&mut self, now: Time) -> (Context<'_>, &mut Phase, &mut RoomFactory) {
        let Tournament { spec, format, policy, factory, entrants, visitors, chat, paused_until, phase, out, .. } = self;
        (Context { now, spec, format, policy, entrants, visitors, chat, paused_until, out }, phase, factory)
    }

    /// Makes a new tournament the one that was saved, with everyone away.
    pub(crate) fn restore(&mut self, now: Time, saved: &stored::Tournament) -> Effects {
        (self.entrants, self.visitors) = (Entrants::restore(&saved.entrants), Visitors::restore(saved, now));
        let (mut cx, phase, factory) = self.parts(now);
        let entered = cx.entrants.people().map(|person| person.id);
        entered.chain(cx.visitors.all().map(|(id, _)| id)).for_each(|id| cx.out.moved(id));
        if saved.stage > 0 {
            match Stage::restore(&mut cx, saved, factory) {
                Some(stage) => *phase = Phase::Playing(stage),
                None => close(&mut cx, phase, "could not be restored"),
            }
        }
        if let (Phase::Playing(stage), true) = (phase, saved.is_paused) {
            *cx.paused_until = Some(now + cx.policy.waiting_time);
            stage.apply_pause(&mut cx);
        }
        cx.visitors.adjust(now);
        cx.out.entrants_changed();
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
        Part::Checkpoint(Checkpoint::Tournament(Box::new(stored::Tournament {
            spec: (&self.spec).into(),
            cards: self.spec.lent.iter().flat_map(|lent| lent.cards.clone()).collect(),
            seed: self.spec.lent.as_ref().and_then(|lent| lent.seed),
            entrants: self.entrants.all().to_vec(),
            visitors: self.visitors.save(),
            barred: self.visitors.barred().clone(),
            is_paused: self.paused_until.is_some(),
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
        let is_in = || self.entrants.is_in(player) && !self.entrants.has_withdrawn(player);
        let entry = || (self.playing().is_some() && is_in()).then_some(Holding::Entry);
        self.visitors.get(player).ok().map(|_| Holding::Place).or_else(entry)
    }

    pub(crate) fn occupancy(&self) -> Occupancy {
        let mut info = TournamentInfo::from(&*outline(&self.spec, &self.format, &self.entrants));
        let starts_at = match &self.phase {
            Phase::Entering(room) => room.starts_at(),
            _ => {
                info.state = TournamentState::Playing;
                info.can_enter_late = self.playing().and_then(|it| it.late_seat(&self.spec, &self.format)).is_some();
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
        self.visitors.all().map(|(_, visitor)| visitor.who().origin.address)
    }

    /// When the tournament next needs [`Command::Tick`].
    pub(crate) fn deadline(&self) -> Option<Time> {
        let next = match &self.phase {
            Phase::Entering(room) => room.deadline(&self.visitors, &self.policy),
            Phase::Playing(stage) => stage.deadline().and_then(|time| self.visitors.real_time(time)),
            Phase::Closed => None,
        };
        let given_up = self.visitors.deserted_since().map(|since| since + self.policy.waiting_time);
        [next, given_up, self.paused_until].into_iter().flatten().min()
    }

    pub(crate) fn handle(&mut self, now: Time, command: Command) -> Effects {
        let series = self.series;
        let (mut cx, phase, factory) = self.parts(now);
        let newcomer = match &command {
            Command::Sit { who, .. } | Command::Become { who, .. } => Some(who.id),
            _ => None,
        };
        let (only_looks, reply) = (command.only_looks(), apply(&mut cx, phase, command));
        if only_looks {
            return Effects { reply: Some(reply), ..self.take_effects() };
        }
        // An entrant who has left goes by their old name here, and another may since have taken it.
        if let (Some(namesake), Phase::Playing(stage)) = (newcomer.and_then(|id| cx.entrants.namesake(id)), &mut *phase)
        {
            stage.rename(&mut cx, &namesake);
        }
        if cx.visitors.adjust(now) {
            cx.out.entrants_changed();
        }
        if let Phase::Entering(room) = phase {
            room.adjust(&mut cx);
            if room.is_started() {
                *phase = Phase::Playing(Stage::draw(&mut cx, 1, factory));
            } else if cx.format.schedule.is_none() && cx.entrants.people().next().is_none() {
                close(&mut cx, phase, "has closed, since everyone has left");
            }
        }
        while let Phase::Playing(stage) = phase {
            stage.move_on(&mut cx, &mut factory.random);
            if !stage.is_over() {
                break;
            }
            *phase = match stage.is_final() {
                false => Phase::Playing(Stage::draw(&mut cx, stage.number() + 1, factory)),
                true => {
                    podium::end(&mut cx, series);
                    Phase::Closed
                }
            };
        }
        Effects { reply: Some(reply), ..self.take_effects() }
    }

    /// Closes a tournament that has panicked.
    pub(crate) fn abort(&mut self, now: Time) -> Effects {
        let (mut cx, phase, _) = self.parts(now);
        close(&mut cx, phase, "has closed, since something went wrong");
        self.take_effects()
    }

    fn take_effects(&mut self) -> Effects {
        Effects { is_closed: matches!(self.phase, Phase::Closed), ..self.out.take() }
    }
}
