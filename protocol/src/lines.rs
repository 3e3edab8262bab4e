//! Cuts what a terminal or a program sends into lines, and takes telnet's commands out.

use std::collections::VecDeque;
use std::mem::take;

use crate::{Code, Error, MAX_LINE};

const CTRL_C: u8 = 0x03;
const CTRL_D: u8 = 0x04;

// Telnet's commands, from RFC 854, 860 and 1184.
const EOF: u8 = 236;
const SE: u8 = 240;
const IP: u8 = 244;
const EC: u8 = 247;
const EL: u8 = 248;
const SB: u8 = 250;
const WILL: u8 = 251;
const WONT: u8 = 252;
const DO: u8 = 253;
const DONT: u8 = 254;
const IAC: u8 = 255;
const TIMING_MARK: u8 = 6;

/// Telnet shows nothing after Ctrl-C or Ctrl-Z until it has this.
const WILL_TIMING_MARK: Input = Input::Answer([IAC, WILL, TIMING_MARK]);

#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    /// Without its line end. It may be empty.
    Line(String),
    /// A line that is too long, or is not UTF-8.
    Bad(Error),
    /// Ctrl-C or Ctrl-D in telnet. Nothing follows it.
    Interrupt,
    /// Bytes to send back at once.
    Answer([u8; 3]),
}

/// Does no I/O, and holds no heap memory between lines.
#[derive(Debug, Default)]
pub struct LineDecoder {
    unread: VecDeque<u8>,
    line: Vec<u8>,
    state: State,
    /// The line was refused for its length, and the rest of it is dropped.
    overlong: bool,
    /// The last byte was a CR, which may yet turn out to start a line end.
    after_cr: bool,
    crlf: bool,
    finished: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum State {
    #[default]
    Text,
    Command,
    Option {
        verb: u8,
    },
    /// `room` runs out so that stray bytes cannot swallow all that follows.
    Subnegotiation {
        room: u8,
        after_iac: bool,
    },
    Interrupting,
    Interrupted,
}

/// Tells a negotiation from bytes that merely are not UTF-8, such as UTF-16's `ff fe`.
fn is_telnet_option(byte: u8) -> bool {
    matches!(byte, 0..=49 | 200 | 201) && !matches!(byte, b'\n' | b'\r')
}

/// Every option stays off. A refusal is not answered, or two sides could refuse each other for ever.
fn refuse_option(verb: u8, option: u8) -> Option<Input> {
    match verb {
        WILL => Some(Input::Answer([IAC, DONT, option])),
        DO => Some(Input::Answer([IAC, WONT, option])),
        _ => None,
    }
}

impl LineDecoder {
    /// Adds bytes. To keep memory bounded, call it only once [`LineDecoder::next_input`] has returned `None`.
    pub fn feed(&mut self, bytes: &[u8]) {
        self.unread.extend(bytes);
    }

    /// Marks the end of input, so that a last line without a line end counts.
    pub fn finish(&mut self) {
        self.finished = true;
    }

    pub fn next_input(&mut self) -> Option<Input> {
        if self.state == State::Interrupting {
            self.state = State::Interrupted;
            return Some(Input::Interrupt);
        }
        if self.overlong && self.state == State::Text && !self.after_cr {
            // The rest of a refused line may never end, so it is dropped in bulk.
            let plain = self.unread.iter().position(|&byte| matches!(byte, b'\n' | b'\r' | IAC));
            self.unread.drain(..plain.unwrap_or(self.unread.len()));
        }
        while let Some(byte) = self.unread.pop_front() {
            if let Some(input) = self.step(byte) {
                return Some(input);
            }
        }
        self.unread = VecDeque::new();
        if self.finished && !self.line.is_empty() { self.end_line() } else { None }
    }

    /// Whether the bytes decoded so far stop inside a line or a telnet command.
    pub fn has_partial_line(&self) -> bool {
        !self.line.is_empty() || self.overlong || !matches!(self.state, State::Text | State::Interrupted)
    }

    /// How the client's last line ended, which is how lines to it should end.
    pub fn line_end(&self) -> &'static str {
        if self.crlf { "\r\n" } else { "\n" }
    }

    fn step(&mut self, byte: u8) -> Option<Input> {
        match (take(&mut self.state), byte) {
            (State::Text, IAC) => self.state = State::Command,
            // Inside a line these are pasted text, not a key that was pressed.
            (State::Text, CTRL_C | CTRL_D) if !self.has_partial_line() => return self.interrupt_after(None),
            (State::Text, _) => return self.text(byte),

            (State::Command, EOF) => {
                // It ends piped input too, whose last line may lack its line end.
                let last = if self.line.is_empty() { None } else { self.end_line() };
                return self.interrupt_after(last);
            }
            // The request for a timing mark is right behind, but maybe in a read that will not be made.
            (State::Command, IP) => return self.interrupt_after(Some(WILL_TIMING_MARK)),
            (State::Command, EC) => self.erase_character(),
            (State::Command, EL) => (self.line, self.overlong, self.after_cr) = (Vec::new(), false, false),
            (State::Command, SB) => self.state = State::Subnegotiation { room: u8::MAX, after_iac: false },
            (State::Command, WILL..=DONT) => self.state = State::Option { verb: byte },
            (State::Command, IAC) => return self.text(IAC),
            (State::Command, EOF..) => {}

            (State::Option { verb: DO }, TIMING_MARK) => return Some(WILL_TIMING_MARK),
            (State::Option { verb }, _) if is_telnet_option(byte) => return refuse_option(verb, byte),

            (State::Subnegotiation { after_iac: true, .. }, SE) => {}
            (State::Subnegotiation { room: room @ 1.., after_iac }, _) => {
                self.state = State::Subnegotiation { room: room - 1, after_iac: byte == IAC && !after_iac };
            }

            // Not telnet after all. The IAC stays in the line, which is then refused as not UTF-8.
            (State::Command | State::Option { .. } | State::Subnegotiation { .. }, _) => {
                self.unread.push_front(byte);
                return self.text(IAC);
            }
            (State::Interrupting | State::Interrupted, _) => self.state = State::Interrupted,
        }
        None
    }

    fn erase_character(&mut self) {
        // A character in UTF-8 is one byte and the continuation bytes that follow it.
        while let Some(0x80..=0xBF) = self.line.pop() {}
        self.after_cr = false;
    }

    fn interrupt_after(&mut self, last: Option<Input>) -> Option<Input> {
        *self = LineDecoder { state: State::Interrupting, crlf: self.crlf, ..LineDecoder::default() };
        last.or_else(|| self.next_input())
    }

    fn text(&mut self, byte: u8) -> Option<Input> {
        let after_cr = std::mem::replace(&mut self.after_cr, byte == b'\r');
        if byte == b'\n' || (byte == 0 && after_cr) {
            self.crlf = after_cr;
            return self.end_line();
        }
        if self.overlong {
            return None;
        }
        self.line.push(byte);
        if self.line.len() <= MAX_LINE + usize::from(self.after_cr) {
            return None;
        }
        (self.line, self.overlong) = (Vec::new(), true);
        let message = format!("That line is too long. A line may have up to {MAX_LINE} bytes.");
        Some(Input::Bad(Error::new(Code::LineTooLong, message)))
    }

    fn end_line(&mut self) -> Option<Input> {
        if take(&mut self.overlong) {
            return None;
        }
        Some(match str::from_utf8(&take(&mut self.line)) {
            Ok(line) => Input::Line(line.trim_start_matches('\u{FEFF}').trim_end_matches('\r').to_owned()),
            Err(_) => Input::Bad(Error::new(Code::BadRequest, "That line is not UTF-8 text. Send it again as UTF-8.")),
        })
    }
}
