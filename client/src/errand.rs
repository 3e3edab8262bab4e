//! The command given on the command line: when it is run, and whether the client ends with it.

use blackjack_protocol::{Message, Name, Picture, Place, Request};

use crate::args::FirstCommand;

#[derive(Default)]
pub(crate) struct Errand {
    line: Option<String>,
    /// The line was meant for an account whose login has ended.
    awaits_login: bool,
    ends_with_twentyone: bool,
}

impl Errand {
    pub(crate) fn new(first: Option<FirstCommand>) -> Errand {
        let ends_with_twentyone = first.as_ref().is_some_and(|first| first.is_twentyone);
        Errand { line: first.map(|first| first.line), awaits_login: false, ends_with_twentyone }
    }

    /// The line to run on signing in. `logged_out` is an account that the player must be asked to log in to.
    pub(crate) fn on_connecting(&mut self, logged_out: Option<Name>, picture: &Picture) -> Option<String> {
        let signs_in = self.line.as_deref().is_some_and(crate::passwords::signs_in);
        if let Some(name) = logged_out.filter(|_| !signs_in) {
            self.awaits_login = true;
            return Some(format!("login {name}"));
        }
        if self.awaits_login { None } else { self.take_line(picture) }
    }

    /// The line to run now that this request has been answered.
    pub(crate) fn after(&mut self, request: &Request, reply: &Message, picture: &Picture) -> Option<String> {
        let has_logged_in = matches!((request, reply), (Request::Login { .. }, Message::Welcome { .. }));
        self.awaits_login &= !has_logged_in;
        if has_logged_in { self.take_line(picture) } else { None }
    }

    /// A game that the player has come back to goes on.
    fn take_line(&mut self, picture: &Picture) -> Option<String> {
        self.line.take().filter(|_| !(self.ends_with_twentyone && matches!(picture.place, Place::TwentyOne(_))))
    }

    /// A player who has gone to do something else has no errand.
    pub(crate) fn follow(&mut self, picture: &Picture) {
        let is_elsewhere = !picture.is_in_lobby() && !matches!(picture.place, Place::TwentyOne(_));
        if is_elsewhere && (self.line.is_none() || self.awaits_login) {
            *self = Errand::default();
        }
    }

    pub(crate) fn is_ended_by(&self, request: &Request, reply: &Message) -> bool {
        self.ends_with_twentyone
            && matches!((request, reply), (Request::Leave {} | Request::Cancel {}, Message::Ok { .. }))
    }
}
