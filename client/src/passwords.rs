//! Asks for the passwords that a command needs, so that they never show.

use blackjack_protocol::request::Secret;
use blackjack_protocol::{Name, Request};

const AGAIN: &str = "The same again: ";

/// A command that lacks only its passwords.
enum Purpose {
    Login(Name),
    Register(Name),
    Change,
    Delete,
    /// It lacks nothing but a yes to this question.
    Confirm(Box<Request>, &'static str),
}

impl Purpose {
    fn of(line: &str) -> Option<Purpose> {
        let mut words = line.split_whitespace().skip(1);
        match (command(line).as_str(), words.next(), words.next()) {
            ("login", Some(name), None) => name.parse().ok().map(Purpose::Login),
            ("register", Some(name), None) => name.parse().ok().map(Purpose::Register),
            ("password", None, None) => Some(Purpose::Change),
            ("delete" | "delete_account", None, None) => Some(Purpose::Delete),
            _ => None,
        }
    }

    fn questions(&self) -> &[&'static str] {
        match self {
            Purpose::Login(_) => &["Password: "],
            Purpose::Register(_) => &["Choose a password: ", AGAIN],
            Purpose::Change => &["Current password: ", "New password: ", AGAIN],
            Purpose::Delete => &["Password, to delete your account for good: "],
            Purpose::Confirm(_, question) => std::slice::from_ref(question),
        }
    }
}

fn command(line: &str) -> String {
    line.split_whitespace().next().unwrap_or_default().trim_start_matches('/').to_ascii_lowercase()
}

pub(crate) fn needs_asking(line: &str) -> bool {
    Purpose::of(line).is_some()
}

pub(crate) fn signs_in(line: &str) -> bool {
    matches!(command(line).as_str(), "login" | "register" | "resume")
}

/// The line as it may be shown: a password or token typed after its command becomes stars.
pub(crate) fn masked(line: &str) -> String {
    let open_words = match command(line).as_str() {
        "login" | "register" => 2,
        "password" | "delete" | "delete_account" | "resume" => 1,
        _ => return line.to_owned(),
    };
    let (mut words, mut after_space) = (0, true);
    let mask = |c: char| {
        words += usize::from(after_space && !c.is_whitespace());
        after_space = c.is_whitespace();
        if words > open_words { '*' } else { c }
    };
    line.chars().map(mask).collect()
}

/// The questions that a command still needs answered.
pub(crate) struct FollowUp {
    purpose: Purpose,
    answers: Vec<Secret>,
}

pub(crate) enum Progress {
    Ask(FollowUp),
    Send(Request),
    Abandon(&'static str),
}

impl FollowUp {
    pub(crate) fn for_line(line: &str) -> Option<FollowUp> {
        Purpose::of(line).map(|purpose| FollowUp { purpose, answers: Vec::new() })
    }

    pub(crate) fn to_confirm(request: Request, question: &'static str) -> FollowUp {
        FollowUp { purpose: Purpose::Confirm(Box::new(request), question), answers: Vec::new() }
    }

    pub(crate) fn question(&self) -> &'static str {
        self.purpose.questions()[self.answers.len()]
    }

    pub(crate) fn is_secret(&self) -> bool {
        !matches!(self.purpose, Purpose::Confirm(..))
    }

    pub(crate) fn is_checking_for_typos(&self) -> bool {
        self.question() == AGAIN
    }

    /// An empty answer gives up.
    pub(crate) fn answer(mut self, answer: &str) -> Progress {
        const CANCELLED: Progress = Progress::Abandon("Cancelled. Nothing was sent.");
        if answer.is_empty() {
            return CANCELLED;
        }
        self.answers.push(Secret::new(answer));
        if self.answers.len() < self.purpose.questions().len() {
            return Progress::Ask(self);
        }
        let password = self.answers[0].clone();
        Progress::Send(match (self.purpose, self.answers.as_slice()) {
            (_, [.., chosen, again]) if chosen != again => {
                return Progress::Abandon("The two passwords differ. Nothing was sent.");
            }
            (Purpose::Login(name), _) => Request::Login { name, password },
            (Purpose::Register(name), _) => Request::Register { name, password },
            (Purpose::Change, _) => Request::Password { password, new_password: Secret::new(answer) },
            (Purpose::Delete, _) => Request::DeleteAccount { password },
            (Purpose::Confirm(request, _), _) if matches!(answer.trim().to_lowercase().as_str(), "y" | "yes") => {
                *request
            }
            (Purpose::Confirm(..), _) => return CANCELLED,
        })
    }
}
