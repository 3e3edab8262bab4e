//! The words form: what a person types, and what they read, in netcat, telnet or the client.
//!
//! All text is plain, at most 80 columns wide, and ASCII apart from names and chat.

mod arguments;
mod club;
mod coach;
mod commands;
mod create;
mod drill;
mod exam;
mod hands;
mod help;
mod moderation;
mod narration;
mod news;
mod page;
mod parse;
mod people;
mod progress;
mod prompt;
mod replies;
mod round;
mod rules;
mod sevens;
mod side_bets;
mod standings;
mod study;
mod table;
mod tournament;
mod twentyone;

use blackjack_engine::Actions;

pub use club::season_verdict;
pub use coach::about_hand;
pub use commands::{is_command, spellings, starts_command};
pub use drill::{drill_name, flashed_step};
pub use hands::{is_even_money, is_surrender_unsafe};
pub use help::{Moment, command_groups, help};
pub use moderation::report_summary;
pub use narration::narrate;
pub use page::{chat_label, date, marked, ordinal, span};
pub use parse::{parse, parse_for};
pub use replies::reply;
pub use rules::{EDGE_NOTE, felt_rules, game_name, rules_in_full, rules_summary};
pub use side_bets::side_edge_heading;
pub use tournament::{tournament_format, tournament_start};
pub use twentyone::{display_hand, ranks};

use crate::message::{DrillKind, TournamentView};
use crate::{Code, Message, Picture, Place, Request};
use page::Page;
use prompt::Times;
use sevens::Sevens;

/// What a typed line comes to.
#[derive(Clone, Debug, PartialEq)]
pub enum Heard {
    Request(Request),
    /// It is answered on the spot, with these words.
    Say(String),
    /// A blank line.
    Nothing,
}

/// One person's side of a connection. Hear a line only once the reply to the one before has been told.
#[derive(Clone, Debug, Default)]
pub struct Dialogue {
    picture: Picture,
    /// The actions whose meaning this person has been told.
    explained: Actions,
    /// The last words were a prompt with no line end, and nothing has been typed since.
    mid_line: bool,
    /// The `table` that follows a `renamed` has nothing more to tell.
    after_rename: bool,
    asked: Asked,
    cards: drill::Cards,
    sevens: Sevens,
}

/// The request that awaits its reply, where that changes how events are told.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Asked {
    /// A seed is shown only to someone who has asked for it.
    Seed,
    /// The lobby is only on the way, and needs no prompt.
    Move,
    /// The same, and the maker of the tournament that follows is this person.
    Host,
    /// The table is sent again, though nothing at it has changed.
    Register,
    /// One's own seat is freed, and no `lobby` follows to tell of it.
    Unseat,
    /// The reply to coming back will bring the prompt.
    Return,
    /// A tournament's table may hold the bet until its turn, with no event.
    Bet,
    /// Only someone who was sitting out gets an event.
    Back,
    /// A waiting room or a question is told again, though nothing has changed.
    Look,

    #[default]
    Other,
}

impl Dialogue {
    /// For a client that shows a count's cards one after another. The words then leave them out.
    pub fn with_flashed_cards() -> Dialogue {
        Dialogue { cards: drill::Cards::Flashed, ..Dialogue::default() }
    }

    pub fn picture(&self) -> &Picture {
        &self.picture
    }

    pub fn hear(&mut self, line: &str) -> Heard {
        let line = parse::apply_edits(line);
        let heard = match &self.picture.place {
            Place::TwentyOne(game) => twentyone::hear(game, &line),
            _ if line.trim().is_empty() => Heard::Nothing,
            _ => match parse_for(&self.picture, &line) {
                Ok(request) => Heard::Request(request),
                Err(error) => Heard::Say(self.tell(&Message::Error(error))),
            },
        };
        self.mid_line = matches!(&heard, Heard::Say(words) if !words.ends_with('\n'));
        match &heard {
            Heard::Request(request) => self.await_reply(request),
            _ => self.asked = Asked::Other,
        }
        heard
    }

    /// Notes a request that is being sent and did not come from [`Dialogue::hear`].
    pub fn await_reply(&mut self, request: &Request) {
        self.asked = match request {
            Request::Shoe { .. } => Asked::Seed,
            Request::Join { .. }
            | Request::Create(_)
            | Request::Watch { .. }
            | Request::Wait { table: Some(_) }
            | Request::Twentyone { .. }
            | Request::Exam(_)
            | Request::Drill(_) => Asked::Move,
            Request::Again {} if !matches!(self.picture.place, Place::TwentyOne(_)) => Asked::Move,
            Request::Tournament(_) => Asked::Host,
            Request::Register { .. } => Asked::Register,
            Request::Unseat { .. } => Asked::Unseat,
            Request::Resume { .. } | Request::Login { .. } => Asked::Return,
            Request::Bet { .. } | Request::Bets { .. } | Request::Deal {} | Request::Rebet {} => Asked::Bet,
            Request::Back {} if !self.picture.am_sitting_out() => Asked::Back,
            Request::Look {} => Asked::Look,

            _ => Asked::Other,
        };
    }

    /// The words for a message, which may be none. Lines end in `\n`, except Twenty-One's prompts.
    pub fn tell(&mut self, message: &Message) -> String {
        let mut page = Page::default();
        let news = news::News::of(message, &self.picture);
        let follows_rename = std::mem::replace(&mut self.after_rename, matches!(message, Message::Renamed { .. }));
        let in_script = twentyone::tell(&mut page, message, &self.picture.place);
        let is_compared = matches!(message, Message::Tournament(_)) && self.asked != Asked::Look;
        let before = self.picture.tournament().filter(|_| is_compared).cloned();
        let was_drilled =
            self.picture.drill().is_some_and(|it| it.last().is_some() && it.view().kind != DrillKind::Learn);
        self.picture.apply(message);
        if let (Message::Tournament(view), Asked::Host) = (message, self.asked)
            && before.as_ref().is_none_or(|old| old.name != view.name)
        {
            self.picture.recognise(view.maker.clone());
        }
        if matches!(message, Message::Bet { seat, .. } if self.picture.table().is_some_and(|it| it.you.contains(seat)))
        {
            self.asked = Asked::Other;
        }
        let is_resent = follows_rename || self.asked == Asked::Register && news == news::News::Known;
        if !(in_script || is_resent && matches!(message, Message::Table(_))) {
            self.narrate(&mut page, message, news, before.as_ref());
        }
        if was_drilled && self.picture.is_in_lobby() {
            page.say("Type progress for your weak spots.");
        }
        self.sevens.tell(&mut page, message, &self.picture);
        let mut words = page.into_text();
        if !words.is_empty() {
            if self.mid_line && !in_script {
                words.insert(0, '\n');
            }
            self.mid_line = !words.ends_with('\n');
        }
        words
    }

    fn narrate(&mut self, page: &mut Page, message: &Message, news: news::News, before: Option<&TournamentView>) {
        let place = &self.picture.place;
        let asks = match message {
            Message::Hello { message, .. } => return page.say(message),
            Message::Chat(line) => return page.chat(line),
            Message::Invited(_) | Message::Admin { .. } => {
                people::tell(page, message);
                matches!(place, Place::TwentyOne(_))
            }
            Message::Goodbye { message, .. } => {
                page.say(message);
                return page.say("The connection is closed. (In netcat, press Enter to get out.)");
            }
            Message::Notice { message } => {
                page.say(format!("Notice: {message}"));
                matches!(place, Place::TwentyOne(_))
            }
            Message::RoundVoid { round, reason } => {
                round::void(page, *round, reason);
                matches!(place, Place::TwentyOne(_))
            }

            Message::Left { seat, .. } if self.asked == Asked::Unseat && news == news::News::Known => {
                page.say(format!("You give seat {seat} back."));
                true
            }
            Message::Lobby { message, .. } => {
                page.say(message);
                !matches!(self.asked, Asked::Move | Asked::Host | Asked::Return)
            }
            Message::Balance { balance, practice: false } if self.picture.is_in_lobby() => {
                return page.say(format!("You have {balance} chips."));
            }
            Message::Tournament(view) => {
                tournament::tell(page, view, before, &self.picture) && self.asked != Asked::Return
            }
            Message::TournamentOver(over) => return tournament::places(page, over, &self.picture),

            Message::Ok { message: None, .. } if self.asked == Asked::Bet && self.picture.tournament().is_some() => {
                return page.say("Your bet is held until your turn.");
            }
            Message::Ok { message: None, .. } if self.asked == Asked::Back => {
                page.say("You are in the game. To go to the lobby, type leave.");
                true
            }
            Message::Drill(view) => return drill::introduce(page, view, self.cards),
            Message::Question(_) if self.asked == Asked::Look => true,
            Message::Question(_) if let Some(open) = self.picture.drill() => {
                return match self.asked {
                    Asked::Return => {}
                    _ => drill::question(page, open, self.cards),
                };
            }
            Message::Graded(graded) if let Some(open) = self.picture.drill() => {
                return drill::grade(page, graded, open.view());
            }
            Message::Correction(correction) => {
                coach::correction(page, correction, &self.picture);
                true
            }
            Message::Shoe(_) if self.asked != Asked::Seed => false,
            // The prompt says whose turn it is.
            Message::Error(error)
                if error.code == Code::NotYourTurn
                    && self.picture.table().is_some_and(|view| !view.turns.is_empty()) =>
            {
                page.say("It is not your turn.");
                true
            }
            Message::Help { text } => {
                page.text(text);
                self.explained = Actions::NONE;
                true
            }
            _ if replies::tell(page, message, &self.picture) => true,
            _ => self.picture.table().is_some_and(|view| table::tell(page, message, view, &self.picture, news)),
        };
        if asks {
            self.asked = Asked::Other;
            if let Some(open) = self.picture.drill() {
                return open
                    .question()
                    .into_iter()
                    .for_each(|question| drill::ask(page, question, open.view(), self.cards));
            }
            prompt::what_next(page, &self.picture, Times::after(message), &mut self.explained);
        }
    }
}
