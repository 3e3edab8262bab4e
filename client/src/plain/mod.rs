//! The game line by line, as the server tells it in words.

mod piped;
mod terminal;

use std::io;
use std::pin::pin;

use blackjack_protocol::words::{Dialogue, Heard, flashed_step};
use blackjack_protocol::{Message, Place, Request, printable};
use tokio::time::{Instant, sleep_until};

use crate::args::FirstCommand;
use crate::checks::Checks;
use crate::commands::Commands;
use crate::errand::Errand;
use crate::flash::{Flash, Showing};
use crate::session::{Session, Update};
use crate::{keyboard, leaving};

/// What kind of line is wanted next.
#[derive(Clone, Copy, PartialEq)]
enum Wanted {
    /// None yet: the last is unanswered, or there is no connection.
    Nothing,
    Command,
    Secret,
}

enum Input {
    Line(String),
    /// Why a line could not be read.
    Unreadable(String),
    End,
}

/// Where lines come from and text goes.
trait Console {
    /// Whether a new prompt takes the place of the last, so that cards can be flashed.
    const REDRAWS: bool = false;

    /// Loses nothing when cancelled.
    async fn read(&mut self, wanted: Wanted) -> io::Result<Input>;
    /// Text with no line end after it is a prompt.
    fn write(&mut self, text: &str) -> io::Result<()>;
    fn warn(&mut self, text: &str) -> io::Result<()>;

    fn ask(&mut self, question: &str, _is_secret: bool) -> io::Result<()> {
        self.write(question)
    }
}

pub(crate) async fn run(session: Session, first: Option<FirstCommand>, on_terminal: bool) -> anyhow::Result<()> {
    if on_terminal {
        Game::new(session, terminal::Terminal::open()?, first).play().await
    } else {
        Game::new(session, piped::Piped::open(), first).play().await
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Link {
    Starting,
    Up,
    Down,
}

struct Game<C> {
    session: Session,
    console: C,
    dialogue: Dialogue,
    commands: Commands,
    link: Link,
    is_waiting: bool,
    /// To be heard as soon as there is a connection.
    held: Option<String>,
    errand: Errand,
    is_done: bool,
    checks: Checks,
    flash: Option<Flash>,
}

impl<C: Console> Game<C> {
    fn new(session: Session, console: C, first: Option<FirstCommand>) -> Game<C> {
        Game {
            session,
            console,
            dialogue: if C::REDRAWS { Dialogue::with_flashed_cards() } else { Dialogue::default() },
            flash: None,
            commands: Commands::new(io::IsTerminal::is_terminal(&io::stdin())).reading_files(),
            link: Link::Starting,
            is_waiting: false,
            held: None,
            errand: Errand::new(first),
            is_done: false,
            checks: Checks::default(),
        }
    }

    async fn play(mut self) -> anyhow::Result<()> {
        let outcome = self.converse().await;
        for verdict in self.session.quit().await.iter().filter(|verdict| verdict.is_failure()) {
            self.console.write(&format!("{verdict}\n"))?;
        }
        outcome
    }

    async fn converse(&mut self) -> anyhow::Result<()> {
        let mut stop = pin!(keyboard::stop()?);
        loop {
            if let Some(line) = self.held.take_if(|_| self.link == Link::Up) {
                self.hear(&line)?;
            }
            let wanted = self.wanted();
            if self.is_done {
                return Ok(());
            }
            let next_card = self.flash.and_then(|flash| flash.due());
            tokio::select! {
                biased;
                () = &mut stop => return Ok(()),
                update = self.session.next() => match update {
                    Update::Closed(outcome) => return outcome,
                    update => self.show(update)?,
                },
                input = self.console.read(wanted) => match input? {
                    Input::Line(line) => self.held = Some(line),
                    Input::Unreadable(why) => self.console.write(&format!("{why}\n"))?,
                    Input::End => return Ok(()),
                },
                () = sleep_until(next_card.unwrap_or_else(Instant::now)), if next_card.is_some() => self.flash_on()?,
            }
        }
    }

    /// Shows a count's next cards as the prompt, where they take the place of the last.
    fn flash_on(&mut self) -> io::Result<()> {
        let question = self.dialogue.picture().drill().and_then(|drill| Some((drill.question()?, drill.view())));
        let showing = self.flash.as_mut().map(|flash| {
            flash.advance(Instant::now());
            flash.showing()
        });
        match (question, showing) {
            (Some((question, view)), Some(Showing::Group(index))) => {
                self.console.write(&format!("{}  > ", flashed_step(question, index, view)))
            }
            _ => {
                self.flash = None;
                self.console.write("> ")
            }
        }
    }

    fn wanted(&self) -> Wanted {
        match self.commands.follow_up() {
            _ if self.is_waiting || self.held.is_some() || self.link == Link::Starting => Wanted::Nothing,
            Some(follow_up) if follow_up.is_secret() => Wanted::Secret,
            _ => Wanted::Command,
        }
    }

    fn hear(&mut self, line: &str) -> io::Result<()> {
        self.flash = None;
        let is_answer = self.commands.follow_up().is_some();
        let (warning, heard) = match self.dialogue.picture().place {
            // Its answers are strict, and `login ann` is just one more wrong one.
            Place::TwentyOne(_) if !is_answer => (None, self.dialogue.hear(line)),
            _ if !is_answer && let Some(report) = self.checks.answer(line) => (None, Heard::Say(report + "\n")),
            _ => self.commands.hear(line, |line| self.dialogue.hear(line)),
        };
        warning.map(|warning| self.console.warn(warning)).transpose()?;
        match heard {
            Heard::Request(request) if !is_answer && self.leaves_a_hand(&request) => {
                let question = match self.dialogue.picture().tournament() {
                    Some(_) => "You will bet the minimum until you join again. Leave now? (y/n) ",
                    None => "Your hands will stand. Leave now? (y/n) ",
                };
                let unasked = self.commands.confirm(request, question);
                unasked.into_iter().for_each(|request| self.send(request));
            }
            Heard::Request(request) => self.send(request),
            Heard::Say(text) => self.say(&text)?,
            Heard::Nothing => {}
        }
        self.commands.follow_up().map_or(Ok(()), |asking| self.console.ask(asking.question(), asking.is_secret()))
    }

    /// Twenty-One's script has no room for the question.
    fn leaves_a_hand(&self, request: &Request) -> bool {
        let picture = self.dialogue.picture();
        picture.table().is_some() && leaving::leaves(request, picture) && leaving::cost(picture).is_some()
    }

    fn send(&mut self, request: Request) {
        self.dialogue.await_reply(&request);
        let open_turn = self.dialogue.picture().table().and_then(|table| table.my_turn());
        self.is_waiting = true;
        self.session.send(match request.action() {
            Some((action, None)) => Request::act(action, open_turn.map(|open| open.turn)),
            _ => request,
        });
    }

    fn show(&mut self, update: Update) -> io::Result<()> {
        match update {
            Update::Connected { welcome, privacy, logged_out } => {
                self.held = self.errand.on_connecting(logged_out, self.dialogue.picture()).or(self.held.take());
                self.commands.set_privacy(privacy);
                let greeting = self.dialogue.tell(&welcome);
                match std::mem::replace(&mut self.link, Link::Up) {
                    Link::Starting if self.held.is_some() => Ok(()),
                    Link::Starting if !self.dialogue.picture().is_in_lobby() => self.say(&greeting),
                    Link::Starting => self.say(&format!("Welcome to blackjack.\n{greeting}")),
                    _ => self.console.warn("Connected again."),
                }
            }
            Update::Reconnecting => {
                self.link = Link::Down;
                self.console.warn("The connection is lost. Reconnecting...")
            }
            Update::Slow(true) => self.console.warn("The server has not answered. Waiting..."),
            Update::Slow(false) => Ok(()),
            Update::Event(Message::Goodbye { message, .. }) => self.say(&format!("{message}\n")),
            Update::Event(message) => self.tell(&message),
            Update::Verdict(verdict) => self.checks.note(verdict).map_or(Ok(()), |failure| self.say(&(failure + "\n"))),
            Update::Warning(text) | Update::Note(text) => self.console.warn(&text),
            Update::Reply(request, reply) => {
                self.is_waiting = false;
                self.is_done = self.errand.is_ended_by(&request, &reply);
                self.held = self.errand.after(&request, &reply, self.dialogue.picture()).or(self.held.take());
                if let Message::Shoe(shoe) = &reply
                    && let Some(verdict) = self.checks.of(shoe.shoe)
                {
                    self.say(&(verdict + "\n"))?;
                }
                self.tell(&reply)
            }
            Update::Closed(_) => Ok(()),
        }
    }

    fn tell(&mut self, message: &Message) -> io::Result<()> {
        if let Message::Question(question) = message {
            self.flash = Flash::of(question, Instant::now()).filter(|_| C::REDRAWS);
        }
        let text = self.dialogue.tell(message);
        self.errand.follow(self.dialogue.picture());
        self.say(&text)
    }

    /// The server is trusted with the game, not with the terminal.
    fn say(&mut self, text: &str) -> io::Result<()> {
        self.console.write(&text.split('\n').map(printable).collect::<Vec<_>>().join("\n"))
    }
}
