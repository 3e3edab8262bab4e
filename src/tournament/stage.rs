//! The tables of one stage: drawing players among them, moving visitors about, and running their rounds.

use std::sync::Arc;

use blackjack_protocol::{Code, Error, Message, Name};
use blackjack_strategy::Playbook;
use rand::RngExt;
use rand::rngs::ChaCha20Rng;

use super::context::{Context, not_allowed};
use super::draw::draw;
use super::entrants::Entrants;
use super::heat::Heat;
use super::race::{Cause, Out, Race};
use crate::model::stored::Part;
use crate::model::{
    Absence, Audience, Command, Direction, Format, Funds, Identity, Listening, Move, Play, PlayerId, Reply, Spec, Time,
    stored,
};
use crate::room::Room;

pub(super) struct Stage {
    /// From 1.
    number: u32,
    heats: Vec<Heat>,
    /// The store may still have the tables of the stage before.
    is_new: bool,
}

/// What new tables are made from.
pub(super) struct RoomFactory {
    pub(super) playbook: Arc<Playbook>,
    pub(super) random: ChaCha20Rng,
}

impl RoomFactory {
    fn room(&mut self, cx: &Context<'_>, spec: Spec) -> Room {
        Room::new(spec, *cx.policy, self.playbook.clone(), self.random.random())
    }
}

impl Stage {
    /// Draws those who are still in evenly among tables, with fresh chips, and takes every visitor to one.
    pub(super) fn draw(cx: &mut Context<'_>, number: u32, factory: &mut RoomFactory) -> Stage {
        let drawn = draw(cx, &mut factory.random);
        let tables = drawn.len();
        let heats = drawn.into_iter().enumerate().map(|(index, players)| {
            players.values().filter(|_| players.len() == 1).for_each(|lucky| cx.entrants.note_bye(lucky.id));
            let mut spec = cx.spec.clone();
            spec.name = if tables == 1 { spec.name } else { cx.spec.table_name(index + 1) };
            let seeds = spec.lent.iter_mut().flat_map(|lent| &mut lent.seed);
            seeds.for_each(|seed| *seed = seed.wrapping_add(u64::from(number - 1) * 1000 + index as u64));
            let seats: Vec<_> = players.keys().copied().collect();
            let button = seats[if cx.format.is_practice { 0 } else { factory.random.random_range(0..seats.len()) }];
            let race = Race::new(seats, if tables == 1 { 1 } else { cx.format.advance.into() }, button);
            let seats = players.iter().map(|(&seat, player)| (seat, player.id)).collect();
            let mut heat = Heat::new(index, factory.room(cx, spec), seats, race);
            players.into_iter().for_each(|(seat, player)| sit_down(cx, &mut heat, seat, &player));
            if cx.paused_until.is_some() {
                heat.direct(cx, Direction::Pause(true));
            }
            heat
        });
        let mut stage = Stage { number, heats: heats.collect(), is_new: true };
        for id in cx.visitors.ids(|_| true) {
            cx.out.listening(cx.visitors.get(id).ok().and_then(|it| it.heat()), id, Listening::Stops(Vec::new()));
            cx.visitors.look_at(id, stage.own_heat(id).unwrap_or(0));
        }
        cx.visitors.ids(|visitor| visitor.is_here()).into_iter().for_each(|id| stage.show(cx, id, true));
        cx.out.entrants_changed();
        stage
    }

    /// `None` if a table cannot be read.
    pub(super) fn restore(
        cx: &mut Context<'_>,
        saved: &stored::Tournament,
        factory: &mut RoomFactory,
    ) -> Option<Stage> {
        let heats = saved.heats.iter().enumerate().map(|(index, saved)| {
            let mut room = factory.room(cx, saved.table.spec.read()?);
            let effects = room.restore(cx.now, &saved.table, factory.random.random());
            let _ = cx.out.absorb(index, effects, |id| cx.visitors.get(id).is_ok());
            Some(Heat::new(index, room, saved.seats.clone(), Race::restore(&saved.race)))
        });
        Some(Stage { number: saved.stage, heats: heats.collect::<Option<_>>()?, is_new: true })
    }

    pub(super) fn number(&self) -> u32 {
        self.number
    }

    pub(super) fn take_unsaved(&mut self, entrants: &Entrants) -> impl Iterator<Item = Part> {
        let start = std::mem::take(&mut self.is_new).then_some(Part::NewStage);
        start.into_iter().chain(self.heats.iter_mut().filter_map(|heat| heat.take_unsaved(entrants)))
    }

    pub(super) fn snapshot(&self, entrants: &Entrants) -> impl Iterator<Item = Part> {
        self.heats.iter().map(|heat| heat.snapshot(entrants))
    }

    pub(super) fn abort(&mut self) -> Vec<stored::Shoe> {
        self.heats.iter_mut().flat_map(Heat::abort).collect()
    }

    pub(super) fn is_final(&self) -> bool {
        self.heats.len() == 1
    }

    pub(super) fn is_over(&self) -> bool {
        self.heats.iter().all(|heat| heat.race().is_over())
    }

    /// In the time at the tables.
    pub(super) fn deadline(&self) -> Option<Time> {
        self.heats.iter().filter_map(Heat::deadline).min()
    }

    fn own_heat(&self, id: PlayerId) -> Option<usize> {
        self.heats.iter().position(|heat| heat.seat_of(id).is_some())
    }

    /// The table that a visitor is looking at.
    fn heat_of(&mut self, cx: &Context<'_>, id: PlayerId) -> Result<&mut Heat, Error> {
        Ok(&mut self.heats[cx.visitors.get(id)?.heat().unwrap_or(0)])
    }

    /// The smallest table that can take a late entrant, and their seat there.
    pub(super) fn late_seat(&self, spec: &Spec, format: &Format) -> Option<(usize, u8)> {
        let heats = self.heats.iter().enumerate().filter(|_| self.number == 1);
        let seats = heats.filter_map(|(index, heat)| Some((index, heat.late_seat(spec, format)?)));
        seats.min_by_key(|&(index, _)| self.heats[index].size())
    }

    pub(super) fn enter_late(&mut self, cx: &mut Context<'_>, who: &Identity) -> Result<Reply, Error> {
        let Some((index, seat)) = self.late_seat(cx.spec, cx.format) else {
            let more = if cx.format.late_entry > 0 { ", and can take no more late entrants" } else { "" };
            return Err(Error::new(Code::NotAllowed, format!("That tournament has started{more}."))
                .advise(format!("watch {}", cx.spec.name), "look on"));
        };
        cx.entrants.add_person(who, cx.spec.settings.seats)?;
        self.go_to(cx, who, index);
        let heat = &mut self.heats[index];
        heat.add_late(seat, who.id);
        heat.tell(cx, Command::Sit { who: who.clone(), funds: Funds::default(), seat: Some(seat) });
        cx.out.entrants_changed();
        Ok(Reply::seat(seat))
    }

    /// Stops or starts every table's clocks and deals, to fit `paused_until`.
    pub(super) fn apply_pause(&mut self, cx: &mut Context<'_>) {
        for index in 0..self.heats.len() {
            self.tell_views(cx, index);
            self.heats[index].direct(cx, Direction::Pause(cx.paused_until.is_some()));
        }
        cx.out.changed();
    }

    /// Takes an entrant back to their seat or, if they are out, to watch.
    pub(super) fn sit(&mut self, cx: &mut Context<'_>, who: &Identity) -> Result<Reply, Error> {
        let own = self.own_heat(who.id);
        if own.is_some() && cx.entrants.has_withdrawn(who.id) {
            return not_allowed("You have withdrawn. You can watch once your table has played this round.");
        }
        if own.is_some() && cx.visitors.get(who.id).is_ok_and(|visitor| visitor.heat() == own) {
            return not_allowed("You have your seat, and a tournament has one each.");
        }
        self.go_to(cx, who, own.unwrap_or(0));
        if cx.entrants.get(who.id).is_some_and(|entrant| (&entrant.name, entrant.marks) != (&who.name, who.marks)) {
            self.rename(cx, who);
        }
        cx.entrants.identify(who.id, who);
        Ok(own.and_then(|own| self.heats[own].seat_of(who.id)).map_or(Reply::OK, Reply::seat))
    }

    pub(super) fn watch(&mut self, cx: &mut Context<'_>, who: &Identity, table: &Name) -> Result<(), Error> {
        let (own, name) = (self.own_heat(who.id), &cx.spec.name);
        if own.is_some_and(|own| !self.heats[own].race().is_over()) {
            return not_allowed(format!("You have a seat in {name}, and can watch once your table has finished."));
        }
        let named = self.heats.iter().position(|heat| heat.name().key() == table.key());
        let unfinished =
            || self.heats.iter().position(|heat| !heat.race().is_over()).filter(|_| table.key() == name.key());
        let gone = || {
            Error::new(Code::NoSuchTable, format!("There is no table {table} in this stage."))
                .table(table)
                .advise(format!("watch {name}"), "see another")
        };
        self.go_to(cx, who, named.or_else(unfinished).ok_or_else(gone)?);
        Ok(())
    }

    fn go_to(&mut self, cx: &mut Context<'_>, who: &Identity, heat: usize) {
        // Someone who stays at the same table goes on hearing it, or they could miss a card.
        if let Some(visitor) = cx.visitors.get(who.id).ok().filter(|visitor| visitor.heat() != Some(heat)) {
            self.step_out(cx, (who.id, visitor.heat()), Absence::Final);
        }
        cx.visitors.add(who, Some(heat));
        cx.note_visit(who.id);
    }

    /// Tells the table that they were looking at that they no longer are.
    pub(super) fn step_out(&mut self, cx: &mut Context<'_>, (id, heat): (PlayerId, Option<usize>), absence: Absence) {
        let heat = &mut self.heats[heat.unwrap_or(0)];
        let absence = if heat.seat_of(id).is_some() { absence } else { Absence::Final };
        heat.tell(cx, Command::Move(id, Move::Drop(absence)));
    }

    /// Tells the tables where someone sits or watches of a new name.
    pub(super) fn rename(&mut self, cx: &mut Context<'_>, who: &Identity) {
        let (own, seen) = (self.own_heat(who.id), cx.visitors.get(who.id).ok().and_then(|visitor| visitor.heat()));
        for heat in own.into_iter().chain(seen.filter(|_| seen != own)) {
            self.heats[heat].tell(cx, Command::Become { was: who.id, who: who.clone(), funds: Funds::default() });
        }
        cx.entrants.identify(who.id, who);
        cx.out.changed();
    }

    /// Draws the tournament and a table for someone, who hears that table from then on.
    pub(super) fn show(&mut self, cx: &mut Context<'_>, id: PlayerId, is_arrival: bool) {
        let Ok(visitor) = cx.visitors.get(id) else { return };
        let (index, who) = (visitor.heat().unwrap_or(0), visitor.who().clone());
        let (address, views) = (who.origin.address, self.views(cx, index, &[id]));
        let heat = &mut self.heats[index];
        if heat.seat_of(id).is_none() {
            heat.tell(cx, Command::Watch { who, table: heat.name().clone() });
        }
        cx.out.listening(Some(index), id, Listening::AsPlayer);
        cx.out.send(Some(index), views);
        heat.tell(cx, Command::Move(id, Move::Show { address, is_arrival }));
        if heat.size() == 1 && heat.seat_of(id).is_some() {
            let message = "You have drawn a bye, so you go on to the next stage without playing this one.".into();
            cx.out.send(Some(index), vec![(Audience::Only(id), Message::Notice { message })]);
        }
    }

    /// What each of these visitors knows, who look at one table.
    fn views(&self, cx: &Context<'_>, heat: usize, ids: &[PlayerId]) -> Vec<(Audience, Message)> {
        let mut shared = cx.view();
        (shared.stage, shared.is_final) = (self.number, self.is_final());
        shared.tables = self.heats.iter().map(|heat| heat.name().clone()).collect();
        self.heats[heat].describe(cx, &mut shared);
        let has_late_seat = self.late_seat(cx.spec, cx.format).is_some();
        let view_for = |&id: &PlayerId| {
            let (mut view, entrant) = (shared.clone(), cx.entrants.get(id));
            let finish = entrant.and_then(|entrant| entrant.finish);
            (view.entered, view.out) = (entrant.is_some(), finish.is_some());
            view.can_enter_late = has_late_seat && !view.entered;
            view.place =
                finish.map(|(place, _)| place).or_else(|| self.heats[self.own_heat(entrant?.id)?].place_of(id));
            (Audience::Only(id), Message::Tournament(view))
        };
        ids.iter().map(view_for).collect()
    }

    fn tell_views(&self, cx: &mut Context<'_>, heat: usize) {
        let views = self.views(cx, heat, &cx.visitors.ids(|visitor| visitor.is_here() && visitor.heat() == Some(heat)));
        cx.out.send(Some(heat), views);
    }

    pub(super) fn make_move(&mut self, cx: &mut Context<'_>, id: PlayerId, made: Move) -> Result<Reply, Error> {
        match made {
            Move::Start | Move::AddBot(_) => not_allowed("The tournament has started."),
            // A bot that is written for tables bets whenever bets open, and takes only this refusal in its stride.
            Move::Play(Play::Bet(_)) if cx.entrants.get(id).is_some_and(|entrant| entrant.finish.is_some()) => {
                Err(Error::new(Code::RoundInProgress, "You are out of the tournament, and are watching the rest."))
            }
            made => {
                let mut reply = self.heat_of(cx, id)?.send(cx, Command::Move(id, made))?;
                if let Reply::Message(Message::Standings { players }) = &mut reply {
                    cx.entrants.give_places(players);
                }
                Ok(reply)
            }
        }
    }

    pub(super) fn add_mistakes(&mut self, cx: &mut Context<'_>, id: PlayerId, cost: f64) {
        if let Some(heat) = self.own_heat(id).or_else(|| cx.visitors.get(id).ok()?.heat()) {
            self.heats[heat].tell(cx, Command::Graded(vec![(id, cost)]));
        }
    }

    pub(super) fn tick(&mut self, cx: &mut Context<'_>) {
        let now = cx.visitors.play_time(cx.now);
        for heat in self.heats.iter_mut().filter(|heat| heat.deadline().is_some_and(|deadline| deadline <= now)) {
            heat.tell(cx, Command::Tick);
        }
    }

    /// Judges the rounds that have ended, and opens those that are due.
    pub(super) fn move_on(&mut self, cx: &mut Context<'_>, random: &mut ChaCha20Rng) {
        for index in 0..self.heats.len() {
            self.judge(cx, index, random);
            if self.heats[index].is_due_to_open(cx) && cx.visitors.deserted_since().is_none() {
                self.open(cx, index);
                self.judge(cx, index, random);
            }
        }
    }

    fn open(&mut self, cx: &mut Context<'_>, index: usize) {
        self.tell_views(cx, index);
        let (is_awaited, heat) = (!self.is_final(), &mut self.heats[index]);
        if cx.format.late_entry > 0 && heat.race().round() == cx.format.late_entry + 1 {
            cx.out.entrants_changed();
        }
        if heat.race().round() == cx.format.rounds {
            cx.out.tell_all(Some(index), Message::LastRound { round: cx.format.rounds });
        }
        if let Some(tied) = heat.race().tied(cx.format) {
            let names =
                tied.iter().filter_map(|&seat| cx.entrants.get(heat.player_in(seat)?)).map(|it| it.name.as_str());
            let stake = if heat.race().round() > cx.format.rounds {
                "play it off"
            } else {
                "the lowest of them after this round is out"
            };
            let mut names: Vec<_> = names.collect();
            let last = names.pop().unwrap_or_default();
            let message = format!("{} and {last} are tied, so {stake}.", names.join(", "));
            cx.out.tell_all(Some(index), Message::Notice { message });
        }
        heat.open(cx, is_awaited);
    }

    fn judge(&mut self, cx: &mut Context<'_>, index: usize, random: &mut ChaCha20Rng) {
        let when = (self.number, self.heats[index].race().round());
        let Some(out) = self.heats[index].judge(cx, random) else { return };
        for out in out.iter().rev() {
            self.put_out(cx, index, out, when);
        }
        let is_final = self.is_final();
        let heat = &mut self.heats[index];
        if heat.race().is_over() {
            heat.direct(cx, Direction::Finish);
            let winner = cx.entrants.still_in().next().filter(|_| is_final).map(|winner| winner.id);
            match winner.and_then(|id| Some((id, heat.seat_of(id)?))) {
                Some((id, seat)) => cx.entrants.finish(id, 1, heat.chips(seat), when),
                None if self.is_over() => {}
                None => self.tell_views(cx, index),
            }
        }
    }

    fn put_out(&mut self, cx: &mut Context<'_>, index: usize, out: &Out, when: (u32, u32)) {
        // All who finish in the same place at their tables share one, so a slow table gains nothing.
        let ahead = self.heats.iter().map(|heat| heat.size().min(out.place - 1).max(heat.race().places()));
        let (place, is_over, is_final) = (1 + ahead.sum::<usize>() as u32, self.is_over(), self.is_final());
        let heat = &mut self.heats[index];
        let Some(id) = heat.player_in(out.seat) else { return };
        cx.entrants.finish(id, place, heat.chips(out.seat), when);
        if cx.entrants.get(id).is_some_and(|entrant| entrant.bot.is_none()) {
            cx.out.moved(id);
        }
        let Some(name) = cx.entrants.get(id).map(|entrant| entrant.name.clone()) else { return };
        // The final places say the rest.
        if is_over && is_final && out.cause == Cause::Beaten {
            return;
        }
        let why = match out.cause {
            Cause::Broke => "cannot cover the lowest bet, and is out",
            Cause::BrokeWithLess => "went broke like everyone else, but began the round with less, and is out",
            Cause::Withdrew => "has withdrawn",
            Cause::Lowest => "has the lowest stack, and is out",
            Cause::Lot => "is tied, and is out by lot",
            Cause::Beaten => "does not go on to the next stage",
        };
        let message = format!("{name} {why}.");
        cx.out.tell_all(Some(index), Message::Eliminated { name, place, message });
        if !is_over {
            heat.direct(cx, Direction::Unseat(out.seat));
            if cx.visitors.get(id).is_ok_and(|visitor| visitor.is_here()) {
                self.show(cx, id, true);
            }
        }
    }
}

/// Sits an entrant down at a new table, away if they are.
fn sit_down(cx: &mut Context<'_>, heat: &mut Heat, seat: u8, entrant: &stored::Entrant) {
    let stored::Entrant { id, name, bot, .. } = entrant.clone();
    if let Some(kind) = bot {
        return heat.direct(cx, Direction::SeatBot { kind, name, seat });
    }
    let (visitor, mut who) = (cx.visitors.get(id).ok(), entrant.identity());
    who.origin = visitor.map_or(who.origin, |visitor| visitor.who().origin);
    let absence = visitor.map_or(Some(Absence::Final), |visitor| (!visitor.is_here()).then_some(Absence::Expected));
    heat.tell(cx, Command::Sit { who, funds: Funds::default(), seat: Some(seat) });
    if let Some(absence) = absence {
        heat.tell(cx, Command::Move(id, Move::Drop(absence)));
    }
}
