//! What the keys do.

use std::time::Duration;

use blackjack_engine::{BetLimits, Phase};
use blackjack_protocol::words::Heard;
use blackjack_protocol::{Place, Request, words};
use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};
use tokio::time::Instant;

use super::app::{App, Focus};
use super::bindings::Deed;
use super::form::Form;
use super::journal::Kind;
use super::page::Page;
use crate::keyboard::is_control;

/// The same key again within this time is a key held down, not a decision.
const HELD_DOWN: Duration = Duration::from_millis(100);

const PAGE_ROWS: isize = 12;

impl App {
    pub(super) fn handle(&mut self, event: &Event, at: Instant) {
        self.is_stale = true;
        let is_typing = matches!(self.focus, Focus::Line);
        match *event {
            Event::Key(key) if is_control(key, 'c') => self.is_done = true,
            Event::Key(key) if is_control(key, 'd') && !is_typing => self.leave(Request::Quit {}),
            Event::Key(key) if key.code == KeyCode::Esc => {
                self.pace.finish_by(at);
                self.commands.cancel();
                (self.focus, self.sitting.next_bet) = (Focus::Game, None);
            }
            Event::Key(_) | Event::Paste(_) if is_typing => self.edit_line(event, at),
            Event::Key(key) if is_plain(key) => match &self.focus {
                Focus::Page(_) => self.read_page(key.code),
                Focus::Form(_) => self.fill_form(key.code),
                Focus::Confirm(request) => {
                    self.outbox.extend(matches!(key.code, KeyCode::Char('y' | 'Y')).then(|| request.clone()));
                    self.focus = Focus::Game;
                }
                Focus::Game | Focus::Line => self.play(key.code, at),
            },
            Event::Paste(ref text) if matches!(self.focus, Focus::Form(_)) => {
                text.trim().chars().filter(|c| !c.is_control()).for_each(|c| self.fill_form(KeyCode::Char(c)));
            }
            _ => {}
        }
    }

    fn play(&mut self, key: KeyCode, at: Instant) {
        let key = match key {
            KeyCode::Char(':') => KeyCode::Char('/'),
            KeyCode::F(1) => KeyCode::Char('?'),
            KeyCode::Char(letter) => KeyCode::Char(letter.to_ascii_lowercase()),
            other => other,
        };
        let is_held = self.last_key.replace((key, at)).is_some_and(|(last, then)| last == key && at - then < HELD_DOWN);
        let is_skipping = self.pace.is_moving();
        if is_skipping {
            self.pace.finish_by(at);
            self.advance(Instant::now());
        }
        let Some(binding) = self.moves().into_iter().chain(self.tools()).find(|binding| binding.key == key) else {
            return self.adjust(key);
        };
        match binding.deed {
            Deed::Answer(_) | Deed::Stake(_) if is_skipping || is_held => {}
            Deed::Answer(request) => self.outbox.extend(self.prompt.accept(at).then_some(request)),
            Deed::Stake(request) | Deed::Send(request) => {
                self.sitting.is_typing_bet = false;
                self.outbox.push(request);
            }
            Deed::Type(start) => {
                self.editor.set(start);
                self.focus = Focus::Line;
            }
            Deed::Leave(request) => self.leave(request),
            Deed::Help => self.focus = Focus::Page(Page::help(&self.picture.place)),
            Deed::Log => self.focus = Focus::Page(Page::log()),
            Deed::NewTable => self.focus = Focus::Form(Form::new()),
            Deed::MoreTables => self.lobby.turn_page(),
        }
    }

    /// Moves the lobby's selection, or changes the amount to bet.
    fn adjust(&mut self, key: KeyCode) {
        let table = match (&self.picture.place, scroll_step(key)) {
            (Place::Lobby, Some(step)) => return self.lobby.select(step),
            (Place::Table(table), _) if table.phase == Phase::Betting && table.rules.betting() => table,
            _ => return,
        };
        let (min, max, amount) = (table.settings.min_bet, table.settings.max_bet, self.amount_to_bet(table));
        let typed = self.sitting.next_bet.filter(|_| self.sitting.is_typing_bet).unwrap_or(0);
        (self.sitting.next_bet, self.sitting.is_typing_bet) = match key {
            KeyCode::Char('+' | '=') | KeyCode::Up | KeyCode::Right => {
                (Some(amount.saturating_add(min).min(max)), false)
            }
            KeyCode::Char('-') | KeyCode::Down | KeyCode::Left => (Some(amount.saturating_sub(min).max(min)), false),
            KeyCode::Char(digit @ '0'..='9') if typed <= BetLimits::HIGHEST => {
                (digit.to_digit(10).map(|digit| typed * 10 + digit), true)
            }
            KeyCode::Backspace => (Some(amount / 10).filter(|&rest| rest > 0), true),
            _ => return,
        };
    }

    fn leave(&mut self, request: Request) {
        let has_much_to_lose = match &self.picture.place {
            Place::Lobby => false,
            Place::Table(table) => {
                let mut mine = table.you.iter().filter_map(|&seat| table.seat(seat));
                table.phase != Phase::Betting && mine.any(|seat| !seat.hands.is_empty())
            }
            Place::TwentyOne(game) => game.rank.is_none(),
        };
        if has_much_to_lose && self.is_connected {
            self.focus = Focus::Confirm(request);
        } else if request == (Request::Quit {}) {
            self.is_done = true;
        } else {
            self.outbox.push(request);
        }
    }

    fn edit_line(&mut self, event: &Event, at: Instant) {
        let interview = self.commands.interview();
        let is_backspace = event.as_key_event().is_some_and(|key| key.code == KeyCode::Backspace);
        if is_backspace && self.editor.is_empty() && interview.is_none() {
            self.focus = Focus::Game;
        } else if let Some(line) = self.editor.handle(event, interview.is_some_and(|asking| asking.is_secret())) {
            self.submit(&line, at);
        }
    }

    pub(super) fn submit(&mut self, line: &str, at: Instant) {
        let (warning, heard) = self.commands.hear(line, |line| match words::parse(line) {
            _ if line.trim().is_empty() => Heard::Nothing,
            Ok(request) => Heard::Request(request),
            Err(error) => Heard::Say(error.message),
        });
        if let Some(warning) = warning {
            self.journal.add(Kind::Trouble, warning);
        }
        self.focus = if self.commands.interview().is_some() { Focus::Line } else { Focus::Game };
        match heard {
            Heard::Request(request) => match request.action() {
                Some((action, None)) if self.prompt.accept(at) => {
                    self.outbox.push(Request::act(action, self.prompt.turn()))
                }
                Some((_, None)) => self.journal.add(Kind::Trouble, "It is not your turn."),
                _ => self.outbox.push(request),
            },
            Heard::Say(text) => self.journal.add(Kind::Trouble, &text),
            Heard::Nothing => {}
        }
    }

    fn read_page(&mut self, key: KeyCode) {
        let Focus::Page(page) = &mut self.focus else { return };
        match (key, scroll_step(key), page.other) {
            (_, Some(step), _) => page.scroll.update(|row| row.saturating_add_signed(step)),
            (KeyCode::Tab | KeyCode::Left | KeyCode::Right, _, Some(by)) => {
                self.outbox.push(Request::Leaderboard { by: Some(by) });
            }
            (KeyCode::Char('/' | ':'), ..) => {
                self.editor.set("");
                self.focus = Focus::Line;
            }
            _ => self.focus = Focus::Game,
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
            KeyCode::Enter => match form.request() {
                Ok(request) => self.outbox.push(request),
                Err(error) => form.refusal = Some(error.message),
            },
            _ => {}
        }
    }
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
