//! Tells a key that is pressed once from one that is held down, or that starts a word. A terminal sends all alike.

use std::time::Duration;

use blackjack_protocol::words::starts_command;
use crossterm::event::KeyCode;
use tokio::time::Instant;

use super::bindings::Intent;

/// A keyboard's first repeat comes 250 to 660 ms after the key goes down.
const FIRST_REPEAT: Duration = Duration::from_millis(750);

/// Its later repeats come closer together than this.
const LATER_REPEATS: Duration = Duration::from_millis(120);

/// The first two letters of a word come closer together than this.
const NEXT_LETTER: Duration = Duration::from_millis(350);

/// A word that is being ignored has ended after this long a pause.
const END_OF_WORDS: Duration = Duration::from_secs(1);

/// Someone who has used this many letters as keys knows the keys, and is no longer kept waiting.
const KEYS_TO_TRUST: u8 = 3;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Press {
    Fresh,
    /// It is a decision unless a repeat follows within [`LATER_REPEATS`].
    Again,
    Held,
}

/// What a key comes to, given the keys before it.
pub(super) enum Reading {
    Key(Press),
    /// These two letters start a command, and the first has done nothing.
    Word(String),
    /// The same, but the first has acted. Running the command could play twice, so the rest will be ignored.
    WordTooLate,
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
    /// The last key, if it was a letter that could start a word, and whether it has acted.
    first_letter: Option<(char, bool)>,
    pending: Option<Pending>,
    is_ignoring: bool,
    keys_used: u8,
}

impl Typing {
    pub(super) fn read(&mut self, key: KeyCode, at: Instant) -> Reading {
        let last = self.last.replace((key, at));
        let gap = last.map_or(Duration::MAX, |(_, then)| at - then);
        if self.is_ignoring && gap < END_OF_WORDS && key != KeyCode::Esc {
            self.is_ignoring = key != KeyCode::Enter;
            return Reading::Ignored;
        }
        self.is_ignoring = false;
        if let (Some((first, has_acted)), KeyCode::Char(second)) = (self.first_letter.take(), key)
            && let letters = String::from_iter([first, second])
            && gap < NEXT_LETTER
            && second.is_alphabetic()
            && starts_command(&letters)
        {
            (self.pending, self.keys_used, self.is_ignoring) = (None, 0, has_acted);
            return if has_acted { Reading::WordTooLate } else { Reading::Word(letters) };
        }
        Reading::Key(match gap {
            _ if last.is_none_or(|(last, _)| last != key) => Press::Fresh,
            gap if gap < LATER_REPEATS => {
                self.pending.take_if(|pending| pending.may_be_repeat);
                Press::Held
            }
            gap if gap < FIRST_REPEAT => Press::Again,
            _ => Press::Fresh,
        })
    }

    /// Notes a key that did nothing that matters, though it may start a word.
    pub(super) fn pass(&mut self, key: KeyCode) {
        self.first_letter = key.as_char().map(|letter| (letter, false));
    }

    /// Returns the intent if it is to be done at once, and otherwise keeps it until [`Typing::due`].
    pub(super) fn admit(&mut self, intent: Intent, key: KeyCode, press: Press, at: Instant) -> Option<Intent> {
        let letter = key.as_char().filter(char::is_ascii_alphabetic);
        let may_be_repeat =
            press == Press::Again && matches!(intent, Intent::Answer(_) | Intent::Stake(_) | Intent::Send(_));
        let wait = if letter.is_some() && self.keys_used < KEYS_TO_TRUST {
            self.keys_used += 1;
            NEXT_LETTER
        } else if may_be_repeat {
            LATER_REPEATS
        } else {
            // What follows a key that opens a line or a form is meant for it.
            let takes_text = matches!(intent, Intent::Type(_) | Intent::Form(_));
            self.first_letter = letter.filter(|_| !takes_text).map(|letter| (letter, true));
            return Some(intent);
        };
        self.pass(key);
        self.pending = Some(Pending { intent, pressed: at, due: at + wait, may_be_repeat });
        None
    }

    pub(super) fn due(&self) -> Option<Instant> {
        self.pending.as_ref().map(|pending| pending.due)
    }

    /// The intent that was kept, and when its key was pressed.
    pub(super) fn release(&mut self) -> Option<(Intent, Instant)> {
        let Pending { intent, pressed, .. } = self.pending.take()?;
        self.first_letter = self.first_letter.map(|(letter, _)| (letter, true));
        Some((intent, pressed))
    }
}
