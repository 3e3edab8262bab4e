//! Tells a key that is pressed once from one that is pressed twice, held down, or part of some text.
//!
//! A terminal sends all alike, and one without bracketed paste sends a paste as keys too. Only their times differ.

use std::time::Duration;

use blackjack_protocol::words::starts_command;
use crossterm::event::KeyCode;
use tokio::time::Instant;

use super::intent::Intent;

/// No finger presses two keys this close together.
const PASTED: Duration = Duration::from_millis(10);

/// A keyboard's later repeats come closer together than this.
const LATER_REPEATS: Duration = Duration::from_millis(120);

/// A key that comes again within this was pressed before its player could read what the first press brought.
const DOUBLE_PRESS: Duration = Duration::from_millis(300);

/// The first two letters of a word come closer together than this.
const NEXT_LETTER: Duration = Duration::from_millis(350);

/// A keyboard's first repeat comes 250 to 660 ms after the key goes down.
const FIRST_REPEAT: Duration = Duration::from_millis(750);

/// Text that is being ignored has ended after this long a pause.
const END_OF_TEXT: Duration = Duration::from_millis(750);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Press {
    Fresh,
    /// It is a decision unless a repeat follows within [`LATER_REPEATS`].
    Again,
    /// Held down, or pressed twice.
    Repeat,
}

/// What a key comes to, given the keys before it.
pub(super) enum Reading {
    Key(Press),
    /// These two letters start a command.
    Word(String),
    /// Text that is no command has begun, and the rest of it will be ignored.
    Text,
    Ignored,
}

/// What a key will do, unless the next one shows that it was not meant.
struct Pending {
    intent: Intent,
    pressed: Instant,
    due: Instant,
    may_be_repeat: bool,
}

#[derive(Default)]
pub(super) struct Typing {
    last: Option<(KeyCode, Instant)>,
    /// The last key, if it was a letter that could start a word.
    first_letter: Option<char>,
    pending: Option<Pending>,
    /// The last key went into a line or a form.
    was_text: bool,
    is_ignoring: bool,
}

impl Typing {
    /// Notes a key that goes into a line or a form.
    pub(super) fn note_text(&mut self, key: KeyCode, at: Instant) {
        *self = Typing { last: Some((key, at)), was_text: true, ..Typing::default() };
    }

    pub(super) fn read(&mut self, key: KeyCode, at: Instant) -> Reading {
        let (last, gap) =
            self.last.replace((key, at)).map_or((KeyCode::Null, Duration::MAX), |(last, then)| (last, at - then));
        let starts_afresh =
            key == KeyCode::Esc || last == KeyCode::Esc || (last, key) == (KeyCode::Enter, KeyCode::Char('/'));
        let is_pasted = gap < PASTED && !starts_afresh;
        let goes_on = std::mem::take(&mut self.was_text) && is_pasted;
        self.is_ignoring = goes_on || self.is_ignoring && gap < END_OF_TEXT && !starts_afresh;
        if self.is_ignoring {
            return Reading::Ignored;
        }
        if key == last && gap < DOUBLE_PRESS {
            self.pending.take_if(|pending| pending.may_be_repeat && gap < LATER_REPEATS);
            return Reading::Key(Press::Repeat);
        }
        let is_text = match (self.first_letter.take().filter(|_| gap < NEXT_LETTER && key != last), key) {
            (Some(first), KeyCode::Char(second)) if second.is_alphabetic() => {
                let letters = String::from_iter([first, second]);
                if starts_command(&letters) {
                    self.pending = None;
                    return Reading::Word(letters);
                }
                true
            }
            (Some(_), KeyCode::Char('/')) if self.pending.is_none() => false,
            (Some(_), KeyCode::Char(second)) => is_pasted || matches!(second, ' ' | '\''),
            // As in netcat, where `s` and Enter is one stand.
            (Some(_), KeyCode::Enter) if self.pending.is_some() => return Reading::Ignored,
            // An amount and its Enter may have been typed ahead.
            (_, KeyCode::Enter) => {
                is_pasted && last.as_char().is_some_and(|it| !it.is_ascii_digit() && !"+-".contains(it))
            }
            (_, KeyCode::Char(next)) => is_pasted && !next.is_ascii_digit() && !"+-./".contains(next),
            _ => false,
        };
        // What follows the key of a form is meant for its first field.
        let opens_form = self.pending.as_ref().is_some_and(|pending| matches!(pending.intent, Intent::Form(_)));
        if is_text && !opens_form {
            (self.pending, self.is_ignoring) = (None, true);
            return Reading::Text;
        }
        Reading::Key(if key == last && gap < FIRST_REPEAT { Press::Again } else { Press::Fresh })
    }

    /// Notes a key that has done nothing that matters, and may start a word.
    pub(super) fn pass(&mut self, key: KeyCode) {
        self.first_letter = key.as_char().filter(|letter| letter.is_alphabetic());
    }

    /// Returns the intent if it is to be done at once, and otherwise keeps it until [`Typing::due`].
    pub(super) fn admit(&mut self, intent: Intent, key: KeyCode, press: Press, at: Instant) -> Option<Intent> {
        let may_be_repeat =
            press == Press::Again && matches!(intent, Intent::Answer(_) | Intent::Stake(_) | Intent::Send(_));
        let wait = match intent {
            // What follows is meant for the line, which can tell a command when it is whole.
            Intent::Type(_) => return Some(intent),
            _ if key.as_char().is_some_and(char::is_alphabetic) => NEXT_LETTER,
            _ if may_be_repeat => LATER_REPEATS,
            _ => return Some(intent),
        };
        self.pending = Some(Pending { intent, pressed: at, due: at + wait, may_be_repeat });
        None
    }

    pub(super) fn due(&self) -> Option<Instant> {
        self.pending.as_ref().map(|pending| pending.due)
    }

    /// The intent that was kept, and when its key was pressed.
    pub(super) fn release(&mut self) -> Option<(Intent, Instant)> {
        self.pending.take().map(|pending| (pending.intent, pending.pressed))
    }
}
