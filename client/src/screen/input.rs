//! What the keys do.

use blackjack_engine::Phase;
use blackjack_protocol::words::Heard;
use blackjack_protocol::{Place, Request, words};
use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};
use tokio::time::Instant;

use super::app::{App, Focus};
use super::intent::Intent;
use super::journal::Kind;
use super::page::Page;
use super::typing::{Press, Reading};
use crate::keyboard::is_control;
use crate::leaving;

const PAGE_ROWS: isize = 12;

const NOT_KEYS: &str = "That looked like text, so it was ignored. Press / to type a command.";

impl App {
    pub(super) fn handle(&mut self, event: &Event, at: Instant) {
        self.is_stale = true;
        let press = match *event {
            Event::Key(key) if matches!(self.focus, Focus::Line | Focus::Form(_)) => {
                self.typing.note_text(key.code, at);
                Press::Fresh
            }
            Event::Key(key) if is_plain(key) => match self.typing.read(key.code, at) {
                Reading::Key(press) => press,
                Reading::Word(letters) => return self.open_line(&letters),
                Reading::Text => return self.journal.add(Kind::Trouble, NOT_KEYS),
                Reading::Ignored => return,
            },
            _ => Press::Fresh,
        };
        if press != Press::Repeat {
            self.release_key();
        }
        let is_typing = matches!(self.focus, Focus::Line);
        match *event {
            Event::Key(key) if is_control(key, 'c') => self.is_done = true,
            Event::Key(key) if is_control(key, 'd') && !is_typing => self.send(Request::Quit {}),
            Event::Key(key) if key.code == KeyCode::Esc => {
                self.pace.finish_by(at);
                self.commands.cancel();
                self.table_state.wager.clear();
                self.quiz.edit(key.code);
                self.podium.take_if(|_| matches!(self.focus, Focus::Game));
                self.step_back();
            }
            Event::Key(_) | Event::Paste(_) if is_typing => self.edit_line(event, at),
            Event::Key(key) if is_plain(key) => self.press(key.code, press, at),
            Event::Paste(ref text) if matches!(self.focus, Focus::Form(_)) => {
                text.trim().chars().filter(|c| !c.is_control()).for_each(|c| self.fill_form(KeyCode::Char(c)));
            }
            _ => {}
        }
    }

    fn press(&mut self, key: KeyCode, press: Press, at: Instant) {
        match &self.focus {
            Focus::Page(_) | Focus::Confirm(_) if press == Press::Repeat && scroll_step(key).is_none() => {}
            Focus::Page(_) => self.read_page(key, at),
            Focus::Chart(_) => self.read_chart(key, press),
            Focus::Form(_) => self.fill_form(key),
            Focus::Confirm(request) => {
                self.outbox.extend(matches!(key, KeyCode::Char('y' | 'Y')).then(|| request.clone()));
                self.focus = Focus::Game;
            }
            Focus::Game | Focus::Line => self.play(key, press, at),
        }
    }

    /// Closes what is open, and uncovers what was under it.
    fn step_back(&mut self) {
        let chart = if let Focus::Page(page) = &mut self.focus { page.over.take() } else { None };
        self.focus = chart.map_or(Focus::Game, Focus::Chart);
    }

    pub(super) fn release_due_key(&mut self, now: Instant) {
        if self.typing.due().is_some_and(|due| due <= now) {
            self.release_key();
        }
    }

    fn release_key(&mut self) {
        if let Some((intent, pressed)) = self.typing.release() {
            self.perform(intent, pressed);
            self.is_stale = true;
        }
    }

    fn open_line(&mut self, start: &str) {
        self.editor.set(start);
        self.opened_by = None;
        self.focus = Focus::Line;
    }

    fn play(&mut self, key: KeyCode, press: Press, at: Instant) {
        let key = match key {
            KeyCode::Char(':') => KeyCode::Char('/'),
            KeyCode::F(1) => KeyCode::Char('?'),
            KeyCode::Char(letter) => KeyCode::Char(letter.to_ascii_lowercase()),
            other => other,
        };
        let is_skipping = self.pace.is_moving();
        if is_skipping {
            self.pace.finish_by(at);
            self.advance(Instant::now());
        }
        self.typing.pass(key);
        let Some(binding) = self.moves().into_iter().chain(self.tools()).find(|binding| binding.key == key) else {
            return self.adjust(key);
        };
        let is_void =
            press == Press::Repeat || is_skipping && matches!(binding.intent, Intent::Answer(_) | Intent::Stake(_));
        if !is_void && let Some(intent) = self.typing.admit(binding.intent, key, press, at) {
            let opened_by =
                if let Intent::Type(start) = intent { key.as_char().map(|letter| (letter, start)) } else { None };
            self.perform(intent, at);
            self.opened_by = opened_by;
        }
    }

    fn perform(&mut self, intent: Intent, at: Instant) {
        match intent {
            Intent::Answer(request) => self.outbox.extend(self.prompt.accept(at).then_some(request)),
            Intent::Stake(request) => {
                self.table_state.wager.sent();
                self.outbox.push(request);
            }
            Intent::Send(request) => self.send(request),
            Intent::Type(start) => self.open_line(start),
            Intent::Run(command) => self.submit(command, at),
            Intent::Help => self.focus = Focus::Page(Page::help(&self.picture)),
            Intent::Log => self.focus = Focus::Page(Page::log()),
            Intent::Form(form) => self.focus = Focus::Form(form()),
            Intent::Dismiss => self.podium = None,
            Intent::MoreTables => self.lobby.turn_page(),
        }
    }

    /// Moves the lobby's selection, or changes the amount to bet or the answer to give.
    fn adjust(&mut self, key: KeyCode) {
        match (&self.picture.place, scroll_step(key)) {
            _ if self.picture.drill().is_some() => self.quiz.edit(key),
            (Place::Lobby, Some(step)) if !matches!(key, KeyCode::Char(_)) => self.lobby.select(step),
            (Place::Table(table), _) if table.phase == Phase::Betting && table.rules.betting() => {
                self.table_state.wager.adjust(key, table);
            }
            _ => {}
        }
    }

    /// Asks first, if the request would walk away from something.
    fn send(&mut self, request: Request) {
        let leaves = leaving::leaves(&request, &self.picture) || request == (Request::Withdraw {});
        if leaves && self.is_connected && leaving::cost(&self.picture).is_some() {
            self.focus = Focus::Confirm(request);
        } else if request == (Request::Quit {}) {
            self.is_done = true;
        } else {
            self.outbox.push(request);
        }
    }

    fn edit_line(&mut self, event: &Event, at: Instant) {
        let follow_up = self.commands.follow_up();
        let is_answer = follow_up.is_some();
        let is_backspace = event.as_key_event().is_some_and(|key| key.code == KeyCode::Backspace);
        if is_backspace && self.editor.is_empty() && !is_answer {
            self.focus = Focus::Game;
        } else if let Some(line) = self.editor.handle(event, follow_up.is_some_and(|asking| asking.is_secret())) {
            let whole = self.opened_by.take().and_then(|opened_by| typed_in_full(opened_by, &line));
            self.submit(&whole.unwrap_or(line), at);
        }
    }

    pub(super) fn submit(&mut self, line: &str, at: Instant) {
        if let Some(report) = self.checks.answer(line).filter(|_| self.commands.follow_up().is_none()) {
            self.focus = Focus::Game;
            return self.journal.add(Kind::Answer, &report);
        }
        let (warning, heard) = self.commands.hear(line, |line| match words::parse_for(&self.picture, line) {
            _ if line.trim().is_empty() => Heard::Nothing,
            Ok(request) => Heard::Request(request),
            Err(error) => Heard::Say(error.in_words("/")),
        });
        if let Some(warning) = warning {
            self.journal.add(Kind::Trouble, warning);
        }
        self.focus = if self.commands.follow_up().is_some() { Focus::Line } else { Focus::Game };
        match heard {
            Heard::Request(request) => match request.action() {
                Some((action, None)) if self.prompt.accept(at) => {
                    self.outbox.push(Request::act(action, self.prompt.turn()))
                }
                Some((_, None)) => self.journal.add(Kind::Trouble, "It is not your turn."),
                _ => self.send(request),
            },
            Heard::Say(text) => self.journal.add(Kind::Trouble, &text),
            Heard::Nothing => {}
        }
    }

    fn read_chart(&mut self, key: KeyCode, press: Press) {
        let Focus::Chart(chart) = &mut self.focus else { return };
        match key {
            _ if chart.steer(key) || press == Press::Repeat => {}
            KeyCode::Enter | KeyCode::Char('e') => self.outbox.extend(chart.why()),
            KeyCode::Char('n') | KeyCode::PageDown => {
                if let Focus::Chart(chart) = std::mem::replace(&mut self.focus, Focus::Game) {
                    self.focus = Focus::Page(Page::notes(chart));
                }
            }
            _ => self.focus = Focus::Game,
        }
    }

    fn read_page(&mut self, key: KeyCode, at: Instant) {
        let Focus::Page(page) = &mut self.focus else { return };
        if let Some((.., command)) = page.keys.iter().find(|(letter, ..)| key == KeyCode::Char(*letter)).cloned() {
            // One that ends in a space is for the player to finish.
            return if command.ends_with(' ') { self.open_line(&command) } else { self.submit(&command, at) };
        }
        match (key, scroll_step(key), page.other) {
            (_, Some(step), _) => page.scroll.update(|row| row.saturating_add_signed(step)),
            (KeyCode::Tab | KeyCode::Left | KeyCode::Right, _, Some(by)) => {
                self.outbox.push(Request::Leaderboard { by: Some(by) });
            }
            (KeyCode::Char('/' | ':'), ..) => self.open_line(""),
            _ => {
                self.typing.pass(key);
                self.step_back();
            }
        }
    }

    fn fill_form(&mut self, key: KeyCode) {
        let Focus::Form(form) = &mut self.focus else { return };
        form.refusal = None;
        match key {
            KeyCode::Up | KeyCode::BackTab => form.select(-1),
            KeyCode::Down | KeyCode::Tab => form.select(1),
            KeyCode::Left => form.cycle(-1),
            KeyCode::Right => form.cycle(1),
            KeyCode::Char(typed) => form.edit(Some(typed)),
            KeyCode::Backspace => form.edit(None),
            KeyCode::Enter => match form.submit() {
                Ok(request) => self.outbox.push(request),
                Err(error) => form.refusal = Some(error.message),
            },
            _ => {}
        }
    }
}

/// The `c` of a typed `chart` opens the line with `say `, which leaves `say hart`.
fn typed_in_full((letter, start): (char, &str), line: &str) -> Option<String> {
    let whole = format!("{letter}{}", line.strip_prefix(start)?);
    whole.split(' ').next().is_some_and(|word| word.len() > 1 && words::is_command(word)).then_some(whole)
}

/// Ctrl-S is not `s`. Windows reports AltGr as Ctrl with Alt.
fn is_plain(key: KeyEvent) -> bool {
    key.modifiers.contains(KeyModifiers::CONTROL) == key.modifiers.contains(KeyModifiers::ALT)
}

fn scroll_step(key: KeyCode) -> Option<isize> {
    match key {
        KeyCode::Up | KeyCode::Char('k') => Some(-1),
        KeyCode::Down | KeyCode::Char('j') => Some(1),
        KeyCode::PageUp => Some(-PAGE_ROWS),
        KeyCode::PageDown | KeyCode::Char(' ') => Some(PAGE_ROWS),
        KeyCode::Home => Some(isize::MIN),
        KeyCode::End => Some(isize::MAX),
        _ => None,
    }
}
