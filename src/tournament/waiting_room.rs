//! A tournament before its start: people enter, talk and add bots.

use std::time::Duration;

use blackjack_protocol::message::{Person, Standing};
use blackjack_protocol::{Code, Error, Message, Name};

use super::hall::{Hall, chips_each, not_allowed};
use super::visitors::Visitors;
use crate::model::{Audience, Identity, Listening, Move, Mutes, PlayerId, Policy, Reply, Time};

const MOST_NAMED: usize = 100;
/// Past this many visitors, changes are told once a second, so that a crowd's arrival costs no more than its size.
const CROWD: usize = 20;
const BETWEEN_TELLINGS: Duration = Duration::from_secs(1);

pub(super) struct WaitingRoom {
    /// For a scheduled tournament.
    starts_at: Option<Time>,
    /// When everyone must next be told who has entered.
    tell_at: Option<Time>,
    maker: Option<PlayerId>,
    now: Time,
    is_started: bool,
}

impl WaitingRoom {
    pub(super) fn new(starts_at: Option<Time>) -> WaitingRoom {
        WaitingRoom { starts_at, tell_at: None, maker: None, now: Time::default(), is_started: false }
    }

    pub(super) fn starts_at(&self) -> Option<Time> {
        self.starts_at
    }

    pub(super) fn is_started(&self) -> bool {
        self.is_started
    }

    pub(super) fn deadline(&self, visitors: &Visitors, policy: &Policy) -> Option<Time> {
        let due_back = visitors.all().filter_map(|(_, visitor)| Some(visitor.away_since()? + policy.return_time));
        due_back.filter(|&due| due > self.now).chain(self.starts_at).chain(self.tell_at).min()
    }

    /// The reply names their seat, since a bot written for tables takes it from there.
    pub(super) fn enter(&mut self, hall: &mut Hall<'_>, who: &Identity) -> Result<Reply, Error> {
        let (is_first, seats) = (hall.entrants.all().is_empty(), hall.spec.settings.seats);
        let seat = hall.entrants.add_person(who, seats)?;
        for kind in hall.format.rematch.iter().filter(|_| is_first).flat_map(|rematch| &rematch.bots) {
            hall.entrants.add_bot(kind.parse()?, seats)?;
        }
        self.admit(hall, who);
        self.note_change(hall);
        Ok(Reply::seat(seat))
    }

    pub(super) fn watch(&mut self, hall: &mut Hall<'_>, who: &Identity) -> Result<(), Error> {
        if hall.entrants.is_in(who.id) {
            return Err(
                Error::new(Code::NotAllowed, "You have entered, so you cannot watch.").advise("leave", "withdraw")
            );
        }
        self.admit(hall, who);
        Ok(())
    }

    /// They hear nothing more until they are shown the room.
    fn admit(&self, hall: &mut Hall<'_>, who: &Identity) {
        hall.visitors.add(who, None);
        hall.out.listening(None, who.id, Listening::Stops(Vec::new()));
        hall.note_visit(who.id);
    }

    pub(super) fn withdraw(&mut self, hall: &mut Hall<'_>, id: PlayerId) {
        if hall.entrants.is_in(id) {
            hall.entrants.withdraw(id);
            self.note_change(hall);
        }
    }

    pub(super) fn note_change(&mut self, hall: &mut Hall<'_>) {
        let wait = if hall.visitors.all().nth(CROWD).is_some() { BETWEEN_TELLINGS } else { Duration::ZERO };
        self.tell_at.get_or_insert(hall.now + wait);
        hall.out.entrants_changed();
    }

    pub(super) fn show(&self, hall: &mut Hall<'_>, id: PlayerId) {
        let is_in = hall.entrants.is_in(id);
        hall.out.listening(None, id, if is_in { Listening::AsPlayer } else { Listening::AsWatcher });
        let view = self.view(hall, is_in);
        hall.out.send(None, vec![(Audience::Only(id), view)]);
    }

    fn view(&self, hall: &Hall<'_>, entered: bool) -> Message {
        let mut view = hall.view();
        view.players = hall.entrants.all().iter().take(MOST_NAMED).map(|entrant| entrant.name.clone()).collect();
        (view.entered, view.starts_in) = (entered, self.starts_at.map(|start| start.since(hall.now).as_secs() as f64));
        Message::Tournament(view)
    }

    pub(super) fn make_move(&mut self, hall: &mut Hall<'_>, id: PlayerId, made: Move) -> Result<Reply, Error> {
        let reply = match made {
            Move::Start => {
                hall.require_maker(id, "start it")?;
                self.is_started = hall.entrants.all().len() > 1;
                if !self.is_started {
                    return Err(Error::new(Code::NotAllowed, "It takes two. Invite a friend, or add a bot.")
                        .advise("bot tournament", "add one"));
                }
                Message::OK
            }
            Move::AddBot(_) if hall.format.schedule.is_some() => {
                return not_allowed("The host's tournaments have no bots.");
            }
            Move::AddBot(kind) if hall.entrants.is_in(id) => {
                hall.entrants.add_bot(kind.parse()?, hall.spec.settings.seats)?;
                self.note_change(hall);
                Message::OK
            }
            Move::Look => self.view(hall, hall.entrants.is_in(id)),
            Move::Who(mutes) => who(hall, &mutes),
            Move::Standings => standings(hall),
            Move::AddBot(_) => return Err(Error::new(Code::NotSeated, "Only an entrant can add a bot.")),
            _ => return Err(Error::new(Code::NotSeated, "The tournament has not started, so there is no table yet.")),
        };
        Ok(Reply::Message(reply))
    }

    /// Does what has come due: the start, and telling everyone what has changed.
    pub(super) fn adjust(&mut self, hall: &mut Hall<'_>) {
        self.now = hall.now;
        if let Some((start, schedule)) = self.starts_at.filter(|&start| start <= hall.now).zip(hall.format.schedule) {
            self.is_started = hall.entrants.all().len() > 1;
            self.starts_at = Some(start + Duration::from_secs(schedule.every));
            if !self.is_started {
                let message = "Too few have entered, so the tournament waits for its next start.".into();
                hall.out.tell_all(None, Message::Notice { message });
                self.note_change(hall);
            }
        }
        let maker = hall.maker().map(|(id, _)| id);
        if std::mem::replace(&mut self.maker, maker) != maker {
            self.note_change(hall);
        }
        if self.tell_at.take_if(|due| *due <= hall.now).is_some() {
            let views = vec![(Audience::Players, self.view(hall, true)), (Audience::Watchers, self.view(hall, false))];
            hall.out.send(None, views);
        }
    }
}

fn who(hall: &Hall<'_>, mutes: &Mutes) -> Message {
    let maker = hall.maker().map(|(id, _)| id);
    let describe = |id, name: &Name| {
        let mut person = Person::new(name.clone(), Vec::new());
        person.bot = hall.entrants.get(id).is_some_and(|entrant| entrant.bot.is_some());
        person.away = hall.visitors.get(id).is_ok_and(|visitor| !visitor.is_here());
        (person.maker, person.muted) = (maker == Some(id), mutes.contains(name, id));
        person
    };
    let watchers: Vec<_> =
        hall.visitors.all().filter(|&(id, _)| !hall.entrants.is_in(id)).map(|(id, it)| (id, it.name())).collect();
    let everyone =
        hall.entrants.all().iter().map(|entrant| (entrant.id, &entrant.name)).chain(watchers.iter().copied());
    Message::Who {
        removed: Vec::new(),
        people: everyone.take(MOST_NAMED).map(|(id, name)| describe(id, name)).collect(),
        watchers: watchers.len() as u32,
    }
}

fn standings(hall: &Hall<'_>) -> Message {
    let lines = hall.entrants.all().iter().map(|entrant| {
        let mut line = Standing::new(entrant.name.clone(), chips_each(hall.spec));
        line.bot = entrant.bot.is_some();
        line
    });
    Message::Standings { players: lines.collect() }
}
