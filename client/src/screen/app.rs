//! All that is on the screen, and how the server's updates change it.

use blackjack_engine::Action;
use blackjack_protocol::message::Departure;
use blackjack_protocol::{Code, Message, Picture, Place, Request, Verdict, words};
use crossterm::event::KeyCode;
use tokio::time::Instant;

use super::form::Form;
use super::journal::{Journal, Kind};
use super::lobby::Lobby;
use super::pace::{Pace, Step};
use super::page::Page;
use super::prompt::Prompt;
use super::sitting::Sitting;
use crate::args::FirstCommand;
use crate::commands::Commands;
use crate::editor::Editor;
use crate::session::Update;

/// What the keys go to.
pub(super) enum Focus {
    Game,
    Line,
    Page(Page),
    Form(Form),
    /// Leaving or quitting with a stake down needs a second key.
    Confirm(Request),
}

pub(super) struct App {
    pub(super) picture: Picture,
    pub(super) sitting: Sitting,
    pub(super) prompt: Prompt,
    pub(super) hint: Option<Action>,
    pub(super) lobby: Lobby,
    pub(super) journal: Journal,
    pub(super) failed_checks: Vec<String>,
    pub(super) pace: Pace,
    pub(super) focus: Focus,
    pub(super) editor: Editor,
    pub(super) commands: Commands,
    pub(super) last_key: Option<(KeyCode, Instant)>,
    pub(super) is_connected: bool,
    first_line: Option<String>,
    only_twentyone: bool,
    next_tick: Option<Instant>,

    pub(super) outbox: Vec<Request>,
    pub(super) is_stale: bool,
    pub(super) rings: bool,
    pub(super) is_done: bool,
}

impl App {
    pub(super) fn new(first: Option<FirstCommand>) -> App {
        App {
            picture: Picture::default(),
            sitting: Sitting::default(),
            prompt: Prompt::default(),
            hint: None,
            lobby: Lobby::default(),
            journal: Journal::default(),
            failed_checks: Vec::new(),
            pace: Pace::default(),
            focus: Focus::Game,
            editor: Editor::default(),
            commands: Commands::new(true),
            last_key: None,
            is_connected: false,
            only_twentyone: first.as_ref().is_some_and(|first| first.is_twentyone),
            first_line: first.map(|first| first.line),
            next_tick: None,
            outbox: Vec::new(),
            is_stale: false,
            rings: false,
            is_done: false,
        }
    }

    pub(super) fn receive(&mut self, update: Update, now: Instant) {
        self.pace.push(update, now);
    }

    /// Does all that is due by `now`.
    pub(super) fn advance(&mut self, now: Instant) {
        while let Some((step, arrived)) = self.pace.pop_due(&self.picture, now) {
            match step {
                Step::Show(Update::Reply(Request::Tables { .. }, Message::Tables { tables, total, next }))
                    if self.picture.place == Place::Lobby =>
                {
                    self.is_stale |= self.lobby.update(tables, total, next, now);
                    continue;
                }
                Step::Show(update) => self.show(update, arrived),
                Step::Turning => self.sitting.is_turning = true,
            }
            self.is_stale = true;
        }
        if self.is_in_lobby() {
            self.outbox.extend(self.lobby.refresh(now));
        }
        self.is_stale |= self.next_tick.is_some_and(|tick| tick <= now);
        self.next_tick = self.sitting.next_tick(now);
    }

    /// When there will next be something to do, with no key or update.
    pub(super) fn next_change(&self, now: Instant) -> Option<Instant> {
        let refresh = self.is_in_lobby().then(|| self.lobby.refresh_at.unwrap_or(now));
        [self.pace.due(&self.picture), self.next_tick, refresh].into_iter().flatten().min()
    }

    fn is_in_lobby(&self) -> bool {
        self.is_connected && self.picture.place == Place::Lobby
    }

    fn show(&mut self, update: Update, arrived: Instant) {
        match update {
            Update::Connected { welcome, exposed } => {
                if self.picture.name.is_some() {
                    self.journal.add(Kind::Answer, "Connected again.");
                }
                self.picture.apply(&welcome);
                (self.is_connected, self.commands.exposed, self.lobby.refresh_at) = (true, exposed, None);
                if let Some(line) = self.first_line.take() {
                    self.submit(&line, arrived);
                }
            }
            Update::Reconnecting => self.is_connected = false,
            Update::Event(event) => self.show_event(&event, arrived),
            Update::Reply(request, reply) => self.show_reply(&request, reply),
            Update::Verdict(verdict) => self.show_verdict(&verdict),
            Update::Warning(text) => self.journal.add(Kind::Trouble, &text),
            Update::Closed(_) => {}
        }
    }

    fn show_verdict(&mut self, verdict: &Verdict) {
        let text = verdict.to_string();
        self.journal.add(if verdict.is_failure() { Kind::Trouble } else { Kind::Answer }, &text);
        if verdict.is_failure() {
            self.failed_checks.push(text);
        } else {
            self.sitting.fair_shoes += 1;
        }
    }

    fn show_event(&mut self, event: &Message, arrived: Instant) {
        self.journal.record(event, &self.picture);
        self.sitting.observe(event, self.picture.table(), arrived);
        if let Message::Lobby { reason, .. } = event {
            self.lobby.refresh_at = None;
            self.is_done |=
                self.only_twentyone && *reason == Departure::Left && matches!(self.picture.place, Place::TwentyOne(_));
        }
        self.picture.apply(event);
        if self.prompt.follow(&self.picture) {
            self.hint = None;
            self.rings |= self.picture.table().is_some_and(|table| {
                table.seats.iter().any(|seat| !(seat.bot || seat.left || table.you.contains(&seat.seat)))
            });
        }
    }

    fn show_reply(&mut self, request: &Request, reply: Message) {
        match (&reply, &mut self.focus) {
            (Message::Error(error), Focus::Form(form)) if matches!(request, Request::Create(_)) => {
                form.refusal = Some(error.message.clone());
                return;
            }
            (_, Focus::Form(_)) if matches!(request, Request::Create(_)) => self.focus = Focus::Game,
            // The list asks again by itself, and a late answer has been overtaken by what the table shows.
            (Message::Error(_), _) if matches!(request, Request::Tables { .. }) => return,
            (Message::Error(error), _) => {
                if error.code != Code::StaleTurn {
                    self.journal.add(Kind::Trouble, &error.message);
                }
                return self.prompt.reopen();
            }
            // The list's last refresh can cross with sitting down.
            (Message::Tables { .. }, _) if *request == self.lobby.request() => return,
            (Message::Hint { best, .. }, _) => self.hint = Some(*best),
            (Message::Welcome { .. }, _) => self.picture.apply(&reply),
            _ => {}
        }
        if let Some(page) = Page::for_reply(&reply, &self.picture) {
            // A page must not take the keys from a line that is being typed.
            if matches!(self.focus, Focus::Game | Focus::Page(_)) {
                self.focus = Focus::Page(page);
            }
        } else if let Some(text) = words::reply(&reply, &self.picture) {
            self.journal.add(Kind::Answer, &text);
        }
    }
}
