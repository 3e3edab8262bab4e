//! A tournament before its start: people enter, talk and add bots.

use std::time::Duration;

use blackjack_protocol::message::{Person, Standing};
use blackjack_protocol::{Code, Error, Message};

use super::context::{Context, chips_each, not_allowed};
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
    pub(super) fn enter(&mut self, cx: &mut Context<'_>, who: &Identity) -> Result<Reply, Error> {
        let (is_first, seats) = (cx.entrants.all().is_empty(), cx.spec.settings.seats);
        let seat = cx.entrants.add_person(who, seats)?;
        for kind in cx.format.rematch.iter().filter(|_| is_first).flat_map(|rematch| &rematch.bots) {
            cx.entrants.add_bot(kind.parse()?, seats)?;
        }
        self.admit(cx, who);
        self.note_change(cx);
        Ok(Reply::seat(seat))
    }

    pub(super) fn watch(&mut self, cx: &mut Context<'_>, who: &Identity) -> Result<(), Error> {
        if cx.entrants.is_in(who.id) {
            return Err(
                Error::new(Code::NotAllowed, "You have entered, so you cannot watch.").advise("leave", "withdraw")
            );
        }
        self.admit(cx, who);
        Ok(())
    }

    /// They hear nothing more until they are shown the room.
    fn admit(&self, cx: &mut Context<'_>, who: &Identity) {
        cx.visitors.add(who, None);
        cx.out.listening(None, who.id, Listening::Stops(Vec::new()));
        cx.note_visit(who.id);
    }

    pub(super) fn withdraw(&mut self, cx: &mut Context<'_>, id: PlayerId) {
        if cx.entrants.is_in(id) {
            cx.entrants.remove(id);
            self.note_change(cx);
        }
    }

    pub(super) fn note_change(&mut self, cx: &mut Context<'_>) {
        let wait = if cx.visitors.all().nth(CROWD).is_some() { BETWEEN_TELLINGS } else { Duration::ZERO };
        self.tell_at.get_or_insert(cx.now + wait);
        cx.out.entrants_changed();
    }

    pub(super) fn show(&self, cx: &mut Context<'_>, id: PlayerId) {
        let is_in = cx.entrants.is_in(id);
        cx.out.listening(None, id, if is_in { Listening::AsPlayer } else { Listening::AsWatcher });
        let view = self.view(cx, is_in);
        cx.out.send(None, vec![(Audience::Only(id), view)]);
    }

    fn view(&self, cx: &Context<'_>, entered: bool) -> Message {
        let mut view = cx.view();
        let named = || cx.entrants.all().iter().take(MOST_NAMED);
        view.players = named().map(|entrant| entrant.name.clone()).collect();
        view.admins = named().filter(|entrant| entrant.marks.admin).map(|entrant| entrant.name.clone()).collect();
        (view.entered, view.starts_in) = (entered, self.starts_at.map(|start| start.since(cx.now).as_secs() as f64));
        Message::Tournament(view)
    }

    pub(super) fn make_move(&mut self, cx: &mut Context<'_>, id: PlayerId, made: Move) -> Result<Reply, Error> {
        let reply = match made {
            Move::Start => {
                cx.require_maker(id, "start it")?;
                self.is_started = cx.entrants.all().len() > 1;
                if !self.is_started {
                    return Err(Error::new(Code::NotAllowed, "It takes two. Invite a friend, or add a bot.")
                        .advise("bot tournament", "add one"));
                }
                Message::OK
            }
            Move::AddBot(_) if cx.format.schedule.is_some() => {
                return not_allowed("The host's tournaments have no bots.");
            }
            Move::AddBot(kind) if cx.entrants.is_in(id) => {
                cx.entrants.add_bot(kind.parse()?, cx.spec.settings.seats)?;
                self.note_change(cx);
                Message::OK
            }
            Move::Look => self.view(cx, cx.entrants.is_in(id)),
            Move::Who(mutes) => who(cx, &mutes),
            Move::Standings => standings(cx),
            Move::AddBot(_) => return Err(Error::new(Code::NotSeated, "Only an entrant can add a bot.")),
            _ => return Err(Error::new(Code::NotSeated, "The tournament has not started, so there is no table yet.")),
        };
        Ok(Reply::Message(reply))
    }

    /// Does what has come due: the start, and telling everyone what has changed.
    pub(super) fn adjust(&mut self, cx: &mut Context<'_>) {
        self.now = cx.now;
        if let Some((start, schedule)) = self.starts_at.filter(|&start| start <= cx.now).zip(cx.format.schedule) {
            self.is_started = cx.entrants.all().len() > 1;
            self.starts_at = Some(start + Duration::from_secs(schedule.every));
            if !self.is_started {
                let message = "Too few have entered, so the tournament waits for its next start.".into();
                cx.out.tell_all(None, Message::Notice { message });
                self.note_change(cx);
            }
        }
        let maker = cx.maker().map(|(id, _)| id);
        if std::mem::replace(&mut self.maker, maker) != maker {
            self.note_change(cx);
        }
        if self.tell_at.take_if(|due| *due <= cx.now).is_some() {
            let views = vec![(Audience::Players, self.view(cx, true)), (Audience::Watchers, self.view(cx, false))];
            cx.out.send(None, views);
        }
    }
}

fn who(cx: &Context<'_>, mutes: &Mutes) -> Message {
    let maker = cx.maker().map(|(id, _)| id);
    let describe = |Identity { id, name, marks, .. }| {
        let mut person = Person::new(name.clone(), Vec::new());
        person.admin = marks.admin;
        person.bot = marks.bot || cx.entrants.get(id).is_some_and(|entrant| entrant.bot.is_some());
        person.away = cx.visitors.get(id).is_ok_and(|visitor| !visitor.is_here());
        (person.maker, person.muted) = (maker == Some(id), mutes.contains(&name, id));
        person
    };
    let watchers: Vec<_> =
        cx.visitors.all().filter(|&(id, _)| !cx.entrants.is_in(id)).map(|(_, it)| it.who()).collect();
    let everyone = cx.entrants.all().iter().map(|entrant| entrant.identity()).chain(watchers.iter().copied().cloned());
    Message::Who {
        removed: Vec::new(),
        people: everyone.take(MOST_NAMED).map(describe).collect(),
        watchers: watchers.len() as u32,
    }
}

fn standings(cx: &Context<'_>) -> Message {
    let lines = cx.entrants.all().iter().map(|entrant| {
        let mut line = Standing::new(entrant.name.clone(), chips_each(cx.spec));
        (line.admin, line.bot) = (entrant.marks.admin, entrant.marks.bot || entrant.bot.is_some());
        line
    });
    Message::Standings { players: lines.collect() }
}
