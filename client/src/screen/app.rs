//! All that is on the screen, and how the server's updates change it.

use blackjack_engine::Action;
use blackjack_protocol::message::{Departure, TournamentOver, TournamentState};
use blackjack_protocol::{Code, Message, Picture, Place, Request, Verdict, words};
use tokio::time::Instant;

use super::bindings::Deed;
use super::chart::OpenChart;
use super::form::Form;
use super::journal::{Journal, Kind};
use super::lobby::Lobby;
use super::pace::{Pace, Step};
use super::page::Page;
use super::prompt::Prompt;
use super::quiz::Quiz;
use super::repeat::Repeats;
use super::sitting::Sitting;
use crate::args::FirstCommand;
use crate::commands::Commands;
use crate::editor::Editor;
use crate::leaving;
use crate::session::Update;

/// What the keys go to.
pub(super) enum Focus {
    Game,
    Line,
    Page(Page),
    Form(Form),
    Chart(OpenChart),
    /// Walking away from a hand or a game needs a second key.
    Confirm(Request),
}

pub(super) struct App {
    pub(super) picture: Picture,
    pub(super) sitting: Sitting,
    pub(super) prompt: Prompt,
    pub(super) quiz: Quiz,
    pub(super) hint: Option<Action>,
    pub(super) lobby: Lobby,
    /// It stands in place of the lobby until it is dismissed.
    pub(super) podium: Option<TournamentOver>,
    /// An event that is part of the reply which follows it.
    preface: Option<Message>,
    pub(super) journal: Journal,
    pub(super) failed_checks: Vec<String>,
    pub(super) pace: Pace,
    pub(super) focus: Focus,
    pub(super) editor: Editor,
    pub(super) commands: Commands,
    pub(super) repeats: Repeats,
    /// What a key would do, and when it was pressed, while it may yet prove to be held down.
    pub(super) doubtful: Option<(Deed, Instant)>,
    pub(super) is_connected: bool,
    /// The server owes an answer, and has gone quiet.
    pub(super) is_slow: bool,
    /// A request that is on its way only to keep an open page fresh.
    refreshing: Option<Request>,
    first_line: Option<String>,
    pub(super) only_twentyone: bool,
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
            quiz: Quiz::default(),
            hint: None,
            lobby: Lobby::default(),
            podium: None,
            preface: None,
            journal: Journal::default(),
            failed_checks: Vec::new(),
            pace: Pace::default(),
            focus: Focus::Game,
            editor: Editor::default(),
            commands: Commands::new(true),
            repeats: Repeats::default(),
            doubtful: None,
            is_connected: false,
            is_slow: false,
            refreshing: None,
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
                Step::Show(Update::Event(event @ Message::Ranked(_))) => {
                    self.picture.apply(&event);
                    continue;
                }
                Step::Show(Update::Event(event @ (Message::Tournaments(_) | Message::TournamentRecord(_)))) => {
                    self.preface = Some(event);
                    continue;
                }
                Step::Show(Update::Reply(_, reply @ Message::Tables { .. })) if self.picture.is_in_lobby() => {
                    self.picture.apply(&reply);
                    self.is_stale |= self.lobby.update(self.preface.take(), reply, now);
                    continue;
                }
                Step::Show(update) => self.show(update, arrived),
                Step::Turning => self.sitting.is_turning = true,
            }
            self.is_stale = true;
        }
        if self.doubt_ends().is_some_and(|end| end <= now)
            && let Some((deed, pressed)) = self.doubtful.take()
        {
            self.perform(deed, pressed);
            self.is_stale = true;
        }
        if let Focus::Page(page) = &mut self.focus
            && let Some((_, request)) = page.refresh.take_if(|(due, _)| *due <= now)
        {
            self.refreshing = Some(request.clone());
            self.outbox.push(request);
        }
        if self.is_in_lobby() {
            self.outbox.extend(self.lobby.refresh(now));
        }
        self.is_stale |= self.quiz.advance(now);
        self.is_stale |= self.next_tick.is_some_and(|tick| tick <= now);
        self.next_tick = self.sitting.next_tick(now);
    }

    /// When there will next be something to do, with no key or update.
    pub(super) fn next_change(&self, now: Instant) -> Option<Instant> {
        let refresh = self.is_in_lobby().then(|| self.lobby.refresh_at.unwrap_or(now));
        let page = if let Focus::Page(page) = &self.focus { page.refresh.as_ref().map(|(due, _)| *due) } else { None };
        [self.pace.due(&self.picture), self.next_tick, refresh, page, self.doubt_ends(), self.quiz.due()]
            .into_iter()
            .flatten()
            .min()
    }

    fn is_in_lobby(&self) -> bool {
        self.is_connected && self.picture.is_in_lobby()
    }

    fn show(&mut self, update: Update, arrived: Instant) {
        match update {
            Update::Connected { welcome, exposed } => {
                if self.picture.name.is_some() {
                    self.journal.add(Kind::Answer, "Connected again.");
                }
                self.picture.apply(&welcome);
                (self.is_connected, self.commands.exposed, self.lobby.refresh_at) = (true, exposed, None);
                // A game that the player has come back to goes on.
                let is_resumed = self.only_twentyone && matches!(self.picture.place, Place::TwentyOne(_));
                if let Some(line) = self.first_line.take().filter(|_| !is_resumed) {
                    self.submit(&line, arrived);
                }
            }
            Update::Reconnecting => (self.is_connected, self.is_slow) = (false, false),
            Update::Slow(is_slow) => self.is_slow = is_slow,
            Update::Event(event) => self.show_event(&event, arrived),
            Update::Reply(request, reply) => self.show_reply(&request, reply, arrived),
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
        match event {
            Message::TournamentOver(over) => {
                self.podium = Some(over.clone());
                if matches!(self.focus, Focus::Page(_) | Focus::Chart(_)) {
                    self.focus = Focus::Game;
                }
            }
            Message::Tournament(view) if view.state == TournamentState::Entering => self.podium = None,
            Message::Table(_) | Message::TwentyoneRound { .. } | Message::Drill(_) => self.podium = None,
            Message::Question(question) => self.quiz = Quiz::new(question, arrived),
            _ => {}
        }
        if matches!(self.focus, Focus::Confirm(_)) && leaving::cost(&self.picture).is_none() {
            self.focus = Focus::Game;
        }
        if self.prompt.follow(&self.picture) {
            self.hint = None;
            self.rings |= self.picture.table().is_some_and(|table| {
                table.seats.iter().any(|seat| !(seat.bot || seat.left || table.you.contains(&seat.seat)))
            });
        }
    }

    fn show_reply(&mut self, request: &Request, reply: Message, arrived: Instant) {
        if matches!(reply, Message::Tables { .. } | Message::Welcome { .. }) {
            self.picture.apply(&reply);
        }
        let page = Page::for_reply(self.preface.take().as_ref(), &reply, &self.picture, arrived);
        let is_from_form = matches!(request, Request::Create(_) | Request::Tournament(_) | Request::Drill(_));
        if self.refreshing.take_if(|asked| asked == request).is_some() {
            if let (Focus::Page(page), Some(fresh)) = (&mut self.focus, page) {
                page.refresh(fresh);
            }
            return;
        }
        match (&reply, &mut self.focus) {
            (Message::Error(error), Focus::Form(form)) if is_from_form => {
                form.refusal = Some(error.message.clone());
                return;
            }
            (_, Focus::Form(_)) if is_from_form => self.focus = Focus::Game,
            // The list asks again by itself, and a late answer has been overtaken by what the table shows.
            (Message::Error(_), _) if matches!(request, Request::Tables { .. }) => return,
            (Message::Error(error), _) => {
                if error.code != Code::StaleTurn {
                    self.journal.add(Kind::Trouble, &error.message);
                }
                if matches!(request, Request::Bet { .. } | Request::Bets { .. }) && error.code == Code::BadBet {
                    self.sitting.wager.clear();
                }
                return self.prompt.reopen();
            }
            // The list's last refresh can cross with sitting down.
            (Message::Tables { .. }, _) if *request == self.lobby.request() => return,
            (Message::Hint { best, .. }, _) => self.hint = Some(*best),
            (Message::Question(question), _) => self.quiz = Quiz::new(question, arrived),
            (Message::Chart(chart), Focus::Game | Focus::Page(_)) => {
                return self.focus = Focus::Chart(OpenChart::new(chart.clone()));
            }
            _ => {}
        }
        let is_choice_made = matches!(request, Request::Coach(coach) if coach.level.is_some());
        if let Some(page) = page.filter(|_| !is_choice_made) {
            self.focus = match std::mem::replace(&mut self.focus, Focus::Game) {
                Focus::Game | Focus::Page(_) => Focus::Page(page),
                Focus::Chart(chart) => Focus::Page(Page { over: Some(chart), ..page }),
                // A page must not take the keys from a line that is being typed.
                busy => busy,
            };
        } else if let Some(text) = words::reply(&reply, &self.picture) {
            self.journal.add(Kind::Answer, &text);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use crossterm::event::{Event, KeyCode};
    use tokio::time::advance;

    use super::*;

    /// How many hits go to a server that answers at once, when `h` comes after each of these pauses.
    async fn hits(pauses: &[u64]) -> usize {
        let (mut app, mut cards) = (App::new(None), vec!["2s".parse().unwrap(); 2]);
        let deal = |app: &mut App, cards: &Vec<_>| {
            let hand = Message::TwentyoneHand { cards: cards.clone(), total: 4, bust: false };
            app.receive(Update::Event(hand), Instant::now());
        };
        app.is_connected = true;
        app.receive(Update::Event(Message::TwentyoneRound { round: 1, score: 100 }), Instant::now());
        deal(&mut app, &cards);
        for pause in [1000].iter().chain(pauses).map(Some).chain([None]) {
            for _ in 0..pause.copied().unwrap_or(1000) / 10 {
                advance(Duration::from_millis(10)).await;
                app.advance(Instant::now());
                app.prompt.mark_seen(Instant::now());
                if app.outbox.pop().is_some_and(|request| request.action().is_some()) {
                    cards.push(cards[0]);
                    deal(&mut app, &cards);
                }
            }
            if pause.is_some() {
                app.handle(&Event::Key(KeyCode::Char('h').into()), Instant::now());
            }
        }
        cards.len() - 2
    }

    #[tokio::test(start_paused = true)]
    async fn a_key_that_is_held_hits_once_and_one_pressed_again_hits_again() {
        for (first_repeat, rate) in [(250, 30), (500, 90), (660, 40)] {
            assert_eq!(hits(&[&[first_repeat][..], &[rate; 30]].concat()).await, 1, "{first_repeat} ms");
        }
        assert_eq!(hits(&[400, 600, 2000]).await, 4);
    }
}
