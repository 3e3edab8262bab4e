//! All that is on the screen, and how the server's updates change it.

use blackjack_engine::Action;
use blackjack_protocol::message::{TournamentOver, TournamentState};
use blackjack_protocol::{Code, Message, Name, Picture, Request, words};
use tokio::time::Instant;

use super::chart::OpenChart;
use super::form::Form;
use super::journal::{Journal, Kind, with_slashes};
use super::lobby::Lobby;
use super::pace::{Pace, Step};
use super::page::Page;
use super::prompt::Prompt;
use super::quiz::Quiz;
use super::table_state::TableState;
use super::typing::Typing;
use crate::args::FirstCommand;
use crate::checks::Checks;
use crate::commands::Commands;
use crate::editor::Editor;
use crate::errand::Errand;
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

pub(crate) struct App {
    pub(super) picture: Picture,
    pub(super) table_state: TableState,
    pub(super) prompt: Prompt,
    pub(super) quiz: Quiz,
    pub(super) hint: Option<Action>,
    pub(super) lobby: Lobby,
    /// It stands in place of the lobby until it is dismissed.
    pub(super) podium: Option<TournamentOver>,

    /// The table that someone has last asked the player to, until they go somewhere.
    pub(super) invitation: Option<Name>,
    pub(super) journal: Journal,
    pub(super) checks: Checks,
    pub(super) pace: Pace,
    pub(super) focus: Focus,
    pub(super) editor: Editor,
    /// The key that opened the line, and the words that it put there.
    pub(super) opened_by: Option<(char, &'static str)>,
    pub(super) commands: Commands,
    pub(super) typing: Typing,
    pub(super) is_connected: bool,
    /// The server owes an answer, and has gone quiet.
    pub(super) is_slow: bool,
    /// A request that is on its way only to keep an open page fresh.
    refreshing: Option<Request>,
    errand: Errand,
    next_tick: Option<Instant>,

    pub(super) outbox: Vec<Request>,
    pub(super) is_stale: bool,
    pub(super) rings: bool,
    pub(super) is_done: bool,
}

impl App {
    pub(crate) fn new(first: Option<FirstCommand>) -> App {
        App {
            picture: Picture::default(),
            table_state: TableState::default(),
            prompt: Prompt::default(),
            quiz: Quiz::default(),
            hint: None,
            lobby: Lobby::default(),
            podium: None,
            invitation: None,

            journal: Journal::default(),
            checks: Checks::default(),
            pace: Pace::default(),
            focus: Focus::Game,
            editor: Editor::default(),
            opened_by: None,
            commands: Commands::new(true),
            typing: Typing::default(),
            is_connected: false,
            is_slow: false,
            refreshing: None,
            errand: Errand::new(first),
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
                Step::Show(Update::Reply(_, reply @ Message::Tables { .. })) if self.picture.is_in_lobby() => {
                    self.is_stale |= self.lobby.update(reply, now);
                    continue;
                }
                Step::Show(update) => self.show(update, arrived),
                Step::Turning => self.table_state.turn_hole_card(),
            }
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
        self.next_tick = self.table_state.next_tick(now);
    }

    /// When there will next be something to do, with no key or update.
    pub(super) fn next_change(&self, now: Instant) -> Option<Instant> {
        let refresh = self.is_in_lobby().then(|| self.lobby.refresh_due(now));
        let page = if let Focus::Page(page) = &self.focus { page.refresh.as_ref().map(|(due, _)| *due) } else { None };
        [self.pace.due(&self.picture), self.next_tick, refresh, page, self.typing.due(), self.quiz.due()]
            .into_iter()
            .flatten()
            .min()
    }

    fn is_in_lobby(&self) -> bool {
        self.is_connected && self.picture.is_in_lobby()
    }

    fn show(&mut self, update: Update, arrived: Instant) {
        match update {
            Update::Connected { welcome, privacy, logged_out } => {
                if self.picture.name.is_some() {
                    self.journal.add(Kind::Answer, "Connected again.");
                }
                if let Message::Welcome { barred: Some(why), .. } = &welcome {
                    self.journal.add(Kind::Trouble, why);
                }
                self.picture.apply(&welcome);
                self.is_connected = true;
                self.commands.set_privacy(privacy);
                self.lobby.mark_stale();
                if let Some(line) = self.errand.on_connecting(logged_out, &self.picture) {
                    self.submit(&line, arrived);
                }
            }
            Update::Reconnecting => (self.is_connected, self.is_slow) = (false, false),
            Update::Slow(is_slow) => self.is_slow = is_slow,
            Update::Event(event) => self.show_event(&event, arrived),
            Update::Reply(request, reply) => {
                self.is_done |= self.errand.is_ended_by(&request, &reply);
                let next = self.errand.after(&request, &reply, &self.picture);
                self.show_reply(&request, reply, arrived);
                next.iter().for_each(|line| self.submit(line, arrived));
            }
            Update::Verdict(verdict) => {
                self.checks.note(verdict).iter().for_each(|failure| self.journal.add(Kind::Trouble, failure))
            }
            Update::Note(text) => self.journal.add(Kind::Answer, &text),
            Update::Warning(text) => self.journal.add(Kind::Trouble, &text),
            Update::Closed(_) => {}
        }
    }

    fn show_event(&mut self, event: &Message, arrived: Instant) {
        self.table_state.observe(event, self.picture.table(), arrived);
        if let Message::Lobby { .. } = event {
            self.lobby.mark_stale();
        }
        let narration = words::narrate(&mut self.picture, event);
        self.journal.record(event, narration, &self.picture);
        self.errand.follow(&self.picture);
        match event {
            Message::TournamentOver(over) => {
                self.podium = Some(over.clone());
                if matches!(self.focus, Focus::Page(_) | Focus::Chart(_)) {
                    self.focus = Focus::Game;
                }
            }
            Message::Tournament(view) if view.state == TournamentState::Entering => self.podium = None,
            Message::Table(_) | Message::TwentyoneRound { .. } | Message::Drill(_) => self.podium = None,
            Message::Invited(invited) => {
                (self.invitation, self.rings) = (Some(invited.table.clone()), true);
                self.lobby.mark_stale();
            }
            Message::Question(question) => self.quiz = Quiz::new(question, arrived),
            Message::ExamResult(_) if let Some(page) = Page::for_reply(event, &self.picture, arrived) => {
                self.focus = Focus::Page(page);
            }
            _ => {}
        }
        self.invitation.take_if(|to| self.picture.tournament().is_some_and(|here| here.name == *to));
        if matches!(self.focus, Focus::Confirm(_)) && leaving::cost(&self.picture).is_none() {
            self.focus = Focus::Game;
        }
        self.rings |= matches!(event, Message::Waiting { seconds: Some(_), .. });
        if self.prompt.follow(&self.picture) {
            self.hint = None;
            self.rings |= self.picture.table().is_some_and(|table| {
                table.seats.iter().any(|seat| !(seat.bot || seat.left || table.you.contains(&seat.seat)))
            });
        }
    }

    fn show_reply(&mut self, request: &Request, reply: Message, arrived: Instant) {
        if matches!(reply, Message::Welcome { .. }) {
            self.picture.apply(&reply);
        }
        if matches!(request, Request::Join { .. } | Request::Again {})
            && !matches!(&reply, Message::Error(it) if it.code == Code::RoundInProgress)
        {
            self.invitation = None;
        }
        let moves_on = matches!(request, Request::Join { .. } | Request::Create(_) | Request::Tournament(_));
        if moves_on && matches!(self.focus, Focus::Page(_)) {
            self.focus = Focus::Game;
        }
        let page = Page::for_reply(&reply, &self.picture, arrived);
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
                    self.journal.add(Kind::Trouble, &error.in_words("/"));
                }
                if matches!(request, Request::Bet { .. } | Request::Bets { .. }) && error.code == Code::BadBet {
                    self.table_state.wager.clear();
                }
                return self.prompt.reopen();
            }
            // The list's last refresh can cross with sitting down.
            (Message::Tables { .. }, _) if *request == self.lobby.request() => return,
            (Message::Shoe(shoe), _) => {
                self.checks.of(shoe.shoe).iter().for_each(|it| self.journal.add(Kind::Answer, it))
            }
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
            self.journal.add(Kind::Answer, &with_slashes(&text));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use crossterm::event::{Event, KeyCode};
    use tokio::time::advance;

    use super::*;

    /// What goes to a game of Twenty-One that answers at once, when each key is followed by its pause.
    async fn requests(keys: impl IntoIterator<Item = (char, u64)>) -> Vec<Request> {
        let (mut app, mut cards, mut sent) = (App::new(None), vec!["2s".parse().unwrap(); 2], Vec::new());
        let deal = |app: &mut App, cards: &Vec<_>| {
            let hand = Message::TwentyoneHand { cards: cards.clone(), total: 4, bust: false };
            app.receive(Update::Event(hand), Instant::now());
        };
        app.is_connected = true;
        app.receive(
            Update::Event(Message::TwentyoneRound { round: 1, score: 100, rounds: Vec::new() }),
            Instant::now(),
        );
        deal(&mut app, &cards);
        for (key, pause) in [(' ', 1000)].into_iter().chain(keys) {
            let key = if key == '\n' { KeyCode::Enter } else { KeyCode::Char(key) };
            app.handle(&Event::Key(key.into()), Instant::now());
            for _ in 0..pause / 10 {
                advance(Duration::from_millis(10)).await;
                app.release_due_key(Instant::now());
                app.advance(Instant::now());
                app.prompt.mark_seen(Instant::now());
                if let Some(request) = app.outbox.pop() {
                    if request.action().is_some() {
                        cards.push(cards[0]);
                        deal(&mut app, &cards);
                    }
                    sent.push(request);
                }
            }
        }
        sent
    }

    const PRACTISED: [(char, u64); 3] = [('h', 1000); 3];

    fn typed(line: &str) -> impl Iterator<Item = (char, u64)> {
        line.chars().map(|key| (key, 200))
    }

    #[tokio::test(start_paused = true)]
    async fn a_key_that_is_held_hits_once_and_one_pressed_again_hits_again() {
        for before in [&[][..], &PRACTISED] {
            let hits = async |pauses: &[u64]| {
                let keys = pauses.iter().chain(&[1000]).map(|&pause| ('h', pause));
                requests(before.iter().copied().chain(keys)).await.len() - before.len()
            };
            for (first_repeat, rate) in [(250, 30), (500, 90), (660, 40)] {
                assert_eq!(hits(&[&[first_repeat][..], &[rate; 30]].concat()).await, 1, "{first_repeat} ms");
            }
            assert_eq!(hits(&[400, 600, 2000]).await, 4);
        }
    }

    #[tokio::test(start_paused = true)]
    async fn a_typed_word_is_a_command_and_its_letters_are_not_keys() {
        let sent = requests(PRACTISED.into_iter().chain(typed(
            "hint
",
        )))
        .await;
        assert_eq!(sent[PRACTISED.len()..], [Request::Hint {}]);
    }

    #[tokio::test(start_paused = true)]
    async fn text_that_is_no_command_does_nothing_whether_typed_or_pasted() {
        for text in [
            "hah",
            "oh",
            "so sad
",
            "I said s
",
            "h h h",
            "x=5h",
            "1. s",
            "s/he",
            "hello
stand
h",
        ] {
            let pasted = text.chars().map(|key| (key, 0)).chain([(' ', 1000)]);
            assert_eq!(requests(pasted).await, [], "{text}");
        }
        for text in [
            "hah",
            "oh",
            "so sad
",
            "I said s
",
        ] {
            assert_eq!(requests(typed(text).chain([(' ', 1000)])).await, [], "{text}");
        }
    }

    #[tokio::test(start_paused = true)]
    async fn a_key_pressed_twice_answers_once() {
        for gap in [0, 60, 130, 200, 250, 290] {
            assert_eq!(requests([('s', gap), ('s', 2000)]).await, [Request::act(Action::Stand, None)], "{gap} ms");
        }
    }
}
