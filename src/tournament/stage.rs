//! The tables of one stage: drawing players among them, moving visitors about, and running their rounds.

use std::sync::Arc;

use blackjack_protocol::{Code, Error, Message, Name};
use blackjack_strategy::Playbook;
use rand::RngExt;
use rand::rngs::ChaCha20Rng;

use super::draw::draw;
use super::entrants::Entrants;
use super::hall::{Hall, not_allowed};
use super::heat::Heat;
use super::race::{Cause, Out, Race};
use crate::model::stored::Part;
use crate::model::{
    Absence, Address, Audience, Command, Direction, Funds, Identity, Listening, Move, Play, PlayerId, Reply, Spec,
    Time, stored,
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
pub(super) struct Supplies {
    pub(super) playbook: Arc<Playbook>,
    pub(super) random: ChaCha20Rng,
}

impl Supplies {
    fn room(&mut self, hall: &Hall<'_>, spec: Spec) -> Room {
        Room::new(spec, *hall.policy, self.playbook.clone(), self.random.random())
    }
}

impl Stage {
    /// Draws those who are still in evenly among tables, with fresh chips, and takes every visitor to one.
    pub(super) fn draw(hall: &mut Hall<'_>, number: u32, supplies: &mut Supplies) -> Stage {
        let drawn = draw(hall, &mut supplies.random);
        let tables = drawn.len();
        let heats = drawn.into_iter().enumerate().map(|(index, players)| {
            players.values().filter(|_| players.len() == 1).for_each(|lucky| hall.entrants.note_bye(lucky.id));
            let mut spec = hall.spec.clone();
            spec.name = if tables == 1 { spec.name } else { hall.spec.table_name(index + 1) };
            let seeds = spec.lent.iter_mut().flat_map(|lent| &mut lent.seed);
            seeds.for_each(|seed| *seed = seed.wrapping_add(u64::from(number - 1) * 1000 + index as u64));
            let seats: Vec<_> = players.keys().copied().collect();
            let button = seats[if hall.format.is_practice { 0 } else { supplies.random.random_range(0..seats.len()) }];
            let race = Race::new(seats, if tables == 1 { 1 } else { hall.format.advance.into() }, button);
            let seats = players.iter().map(|(&seat, player)| (seat, player.id)).collect();
            let mut heat = Heat::new(index, supplies.room(hall, spec), seats, race);
            players.into_iter().for_each(|(seat, player)| sit_down(hall, &mut heat, seat, &player));
            heat
        });
        let mut stage = Stage { number, heats: heats.collect(), is_new: true };
        for id in hall.visitors.ids(|_| true) {
            hall.out.listening(hall.visitors.get(id).ok().and_then(|it| it.heat()), id, Listening::Stops(Vec::new()));
            hall.visitors.look_at(id, stage.own_heat(id).unwrap_or(0));
        }
        hall.visitors.ids(|visitor| visitor.is_here()).into_iter().for_each(|id| stage.show(hall, id, true));
        hall.out.entrants_changed();
        stage
    }

    /// `None` if a table cannot be read.
    pub(super) fn restore(hall: &mut Hall<'_>, saved: &stored::Tournament, supplies: &mut Supplies) -> Option<Stage> {
        let heats = saved.heats.iter().enumerate().map(|(index, saved)| {
            let mut room = supplies.room(hall, saved.table.spec.read()?);
            let effects = room.restore(hall.now, &saved.table, supplies.random.random());
            let _ = hall.out.absorb(index, effects, |id| hall.visitors.get(id).is_ok());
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
    fn heat_of(&mut self, hall: &Hall<'_>, id: PlayerId) -> Result<&mut Heat, Error> {
        Ok(&mut self.heats[hall.visitors.get(id)?.heat().unwrap_or(0)])
    }

    /// Takes an entrant back to their seat or, if they are out, to watch.
    pub(super) fn sit(&mut self, hall: &mut Hall<'_>, who: &Identity) -> Result<Reply, Error> {
        if hall.entrants.get(who.id).is_none() {
            return Err(Error::new(Code::NotAllowed, "That tournament has started.")
                .advise(format!("watch {}", hall.spec.name), "look on"));
        }
        let own = self.own_heat(who.id);
        if own.is_some() && hall.visitors.get(who.id).is_ok_and(|visitor| visitor.heat() == own) {
            return not_allowed("You have your seat, and a tournament has one each.");
        }
        self.go_to(hall, who, own.unwrap_or(0));
        if hall.entrants.get(who.id).is_some_and(|entrant| entrant.name != who.name) {
            self.rename(hall, who);
        }
        hall.entrants.identify(who.id, who);
        Ok(own.and_then(|own| self.heats[own].seat_of(who.id)).map_or(Reply::OK, Reply::seat))
    }

    pub(super) fn watch(&mut self, hall: &mut Hall<'_>, who: &Identity, table: &Name) -> Result<(), Error> {
        let (own, name) = (self.own_heat(who.id), &hall.spec.name);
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
        self.go_to(hall, who, named.or_else(unfinished).ok_or_else(gone)?);
        Ok(())
    }

    fn go_to(&mut self, hall: &mut Hall<'_>, who: &Identity, heat: usize) {
        // Someone who stays at the same table goes on hearing it, or they could miss a card.
        if let Some(visitor) = hall.visitors.get(who.id).ok().filter(|visitor| visitor.heat() != Some(heat)) {
            self.step_out(hall, (who.id, visitor.heat()), Absence::Final);
        }
        hall.visitors.add(who, Some(heat));
        hall.note_visit(who.id);
    }

    /// Tells the table that they were looking at that they no longer are.
    pub(super) fn step_out(&mut self, hall: &mut Hall<'_>, (id, heat): (PlayerId, Option<usize>), absence: Absence) {
        let heat = &mut self.heats[heat.unwrap_or(0)];
        let absence = if heat.seat_of(id).is_some() { absence } else { Absence::Final };
        heat.tell(hall, Command::Move(id, Move::Drop(absence)));
    }

    /// Tells the tables where someone sits or watches of a new name.
    pub(super) fn rename(&mut self, hall: &mut Hall<'_>, who: &Identity) {
        let (own, seen) = (self.own_heat(who.id), hall.visitors.get(who.id).ok().and_then(|visitor| visitor.heat()));
        for heat in own.into_iter().chain(seen.filter(|_| seen != own)) {
            self.heats[heat].tell(hall, Command::Become { was: who.id, who: who.clone(), funds: Funds::default() });
        }
        hall.entrants.identify(who.id, who);
        hall.out.changed();
    }

    /// Draws the tournament and a table for someone, who hears that table from then on.
    pub(super) fn show(&mut self, hall: &mut Hall<'_>, id: PlayerId, is_arrival: bool) {
        let Ok(visitor) = hall.visitors.get(id) else { return };
        let (index, who) =
            (visitor.heat().unwrap_or(0), Identity { id, name: visitor.name().clone(), is_account: false });
        let (address, views) = (visitor.address().unwrap_or(Address::UNKNOWN), self.views(hall, index, &[id]));
        let heat = &mut self.heats[index];
        if heat.seat_of(id).is_none() {
            heat.tell(hall, Command::Watch { who, table: heat.name().clone() });
        }
        hall.out.listening(Some(index), id, Listening::AsPlayer);
        hall.out.send(Some(index), views);
        heat.tell(hall, Command::Move(id, Move::Show { address, is_arrival }));
        if heat.size() == 1 && heat.seat_of(id).is_some() {
            let message = "You have drawn a bye, so you go on to the next stage without playing this one.".into();
            hall.out.send(Some(index), vec![(Audience::Only(id), Message::Notice { message })]);
        }
    }

    /// What each of these visitors knows, who look at one table.
    fn views(&self, hall: &Hall<'_>, heat: usize, ids: &[PlayerId]) -> Vec<(Audience, Message)> {
        let mut shared = hall.view();
        (shared.stage, shared.is_final) = (self.number, self.is_final());
        shared.tables = self.heats.iter().map(|heat| heat.name().clone()).collect();
        self.heats[heat].describe(hall, &mut shared);
        let view_for = |&id: &PlayerId| {
            let (mut view, entrant) = (shared.clone(), hall.entrants.get(id));
            let finish = entrant.and_then(|entrant| entrant.finish);
            (view.entered, view.out) = (entrant.is_some(), finish.is_some());
            view.place =
                finish.map(|(place, _)| place).or_else(|| self.heats[self.own_heat(entrant?.id)?].place_of(id));
            (Audience::Only(id), Message::Tournament(view))
        };
        ids.iter().map(view_for).collect()
    }

    fn tell_views(&self, hall: &mut Hall<'_>, heat: usize) {
        let views =
            self.views(hall, heat, &hall.visitors.ids(|visitor| visitor.is_here() && visitor.heat() == Some(heat)));
        hall.out.send(Some(heat), views);
    }

    pub(super) fn make_move(&mut self, hall: &mut Hall<'_>, id: PlayerId, made: Move) -> Result<Reply, Error> {
        match made {
            Move::Start | Move::AddBot(_) => not_allowed("The tournament has started."),
            // A bot that is written for tables bets whenever bets open, and takes only this refusal in its stride.
            Move::Play(Play::Bet(_)) if hall.entrants.get(id).is_some_and(|entrant| entrant.finish.is_some()) => {
                Err(Error::new(Code::RoundInProgress, "You are out of the tournament, and are watching the rest."))
            }
            made => {
                let mut reply = self.heat_of(hall, id)?.send(hall, Command::Move(id, made))?;
                if let Reply::Message(Message::Standings { players }) = &mut reply {
                    hall.entrants.give_places(players);
                }
                Ok(reply)
            }
        }
    }

    pub(super) fn add_mistakes(&mut self, hall: &mut Hall<'_>, id: PlayerId, cost: f64) {
        if let Some(heat) = self.own_heat(id).or_else(|| hall.visitors.get(id).ok()?.heat()) {
            self.heats[heat].tell(hall, Command::Graded(vec![(id, cost)]));
        }
    }

    pub(super) fn tick(&mut self, hall: &mut Hall<'_>) {
        let now = hall.visitors.play_time(hall.now);
        for heat in self.heats.iter_mut().filter(|heat| heat.deadline().is_some_and(|deadline| deadline <= now)) {
            heat.tell(hall, Command::Tick);
        }
    }

    /// Judges the rounds that have ended, and opens those that are due.
    pub(super) fn move_on(&mut self, hall: &mut Hall<'_>, random: &mut ChaCha20Rng) {
        for index in 0..self.heats.len() {
            self.judge(hall, index, random);
            if self.heats[index].is_due_to_open(hall) && hall.visitors.deserted_since().is_none() {
                self.open(hall, index);
                self.judge(hall, index, random);
            }
        }
    }

    fn open(&mut self, hall: &mut Hall<'_>, index: usize) {
        self.tell_views(hall, index);
        let (is_awaited, heat) = (!self.is_final(), &mut self.heats[index]);
        if heat.race().round() == hall.format.rounds {
            hall.out.tell_all(Some(index), Message::LastRound { round: hall.format.rounds });
        }
        if let Some(tied) = heat.race().tied(hall.format) {
            let names =
                tied.iter().filter_map(|&seat| hall.entrants.get(heat.player_in(seat)?)).map(|it| it.name.as_str());
            let stake = if heat.race().round() > hall.format.rounds {
                "play it off"
            } else {
                "the lowest of them after this round is out"
            };
            let mut names: Vec<_> = names.collect();
            let last = names.pop().unwrap_or_default();
            let message = format!("{} and {last} are tied, so {stake}.", names.join(", "));
            hall.out.tell_all(Some(index), Message::Notice { message });
        }
        heat.open(hall, is_awaited);
    }

    fn judge(&mut self, hall: &mut Hall<'_>, index: usize, random: &mut ChaCha20Rng) {
        let when = (self.number, self.heats[index].race().round());
        let Some(out) = self.heats[index].judge(hall, random) else { return };
        for out in out.iter().rev() {
            self.put_out(hall, index, out, when);
        }
        let is_final = self.is_final();
        let heat = &mut self.heats[index];
        if heat.race().is_over() {
            heat.direct(hall, Direction::Finish);
            let winner = hall.entrants.still_in().next().filter(|_| is_final).map(|winner| winner.id);
            match winner.and_then(|id| Some((id, heat.seat_of(id)?))) {
                Some((id, seat)) => hall.entrants.finish(id, 1, heat.chips(seat), when),
                None if self.is_over() => {}
                None => self.tell_views(hall, index),
            }
        }
    }

    fn put_out(&mut self, hall: &mut Hall<'_>, index: usize, out: &Out, when: (u32, u32)) {
        // All who finish in the same place at their tables share one, so a slow table gains nothing.
        let ahead = self.heats.iter().map(|heat| heat.size().min(out.place - 1).max(heat.race().places()));
        let (place, is_over, is_final) = (1 + ahead.sum::<usize>() as u32, self.is_over(), self.is_final());
        let heat = &mut self.heats[index];
        let Some(id) = heat.player_in(out.seat) else { return };
        hall.entrants.finish(id, place, heat.chips(out.seat), when);
        if hall.entrants.get(id).is_some_and(|entrant| entrant.bot.is_none()) {
            hall.out.moved(id);
        }
        let Some(name) = hall.entrants.get(id).map(|entrant| entrant.name.clone()) else { return };
        // The final places say the rest.
        if is_over && is_final && out.cause == Cause::Beaten {
            return;
        }
        let why = match out.cause {
            Cause::Broke => "cannot cover the lowest bet, and is out",
            Cause::BrokeWithLess => "went broke like everyone else, but began the round with less, and is out",
            Cause::Lowest => "has the lowest stack, and is out",
            Cause::Lot => "is tied, and is out by lot",
            Cause::Beaten => "does not go on to the next stage",
        };
        let message = format!("{name} {why}.");
        hall.out.tell_all(Some(index), Message::Eliminated { name, place, message });
        if !is_over {
            heat.direct(hall, Direction::Unseat(out.seat));
            if hall.visitors.get(id).is_ok_and(|visitor| visitor.is_here()) {
                self.show(hall, id, true);
            }
        }
    }
}

/// Sits an entrant down at a new table, away if they are.
fn sit_down(hall: &mut Hall<'_>, heat: &mut Heat, seat: u8, entrant: &stored::Entrant) {
    let stored::Entrant { id, name, is_account, bot, .. } = entrant.clone();
    if let Some(kind) = bot {
        return heat.direct(hall, Direction::SeatBot { kind, name, seat });
    }
    let visitor = hall.visitors.get(id).ok();
    let address = visitor.and_then(|visitor| visitor.address()).unwrap_or(Address::UNKNOWN);
    let absence = visitor.map_or(Some(Absence::Final), |visitor| (!visitor.is_here()).then_some(Absence::Expected));
    heat.tell(
        hall,
        Command::Sit { who: Identity { id, name, is_account }, address, funds: Funds::default(), seat: Some(seat) },
    );
    if let Some(absence) = absence {
        heat.tell(hall, Command::Move(id, Move::Drop(absence)));
    }
}
