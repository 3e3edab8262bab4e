//! Turns typed lines into requests, with care for the passwords among them.

use blackjack_protocol::Request;
use blackjack_protocol::request::SetPlan;
use blackjack_protocol::words::{self, Heard};

use crate::passwords::{FollowUp, Progress};
use crate::plan_file;
use crate::session::Privacy;

const IN_THE_CLEAR: &str = "Warning: this connection is not encrypted, so others on the network can read your \
    password. Use one that you use nowhere else, or connect with ssh or tls://.";

pub(crate) struct Commands {
    follow_up: Option<FollowUp>,
    privacy: Privacy,
    /// A person is typing, and can be asked to think again.
    is_attended: bool,
    /// Never for a player on SSH, whose client runs among the server's files.
    reads_files: bool,
}

impl Commands {
    pub(crate) fn new(is_attended: bool) -> Commands {
        Commands { follow_up: None, privacy: Privacy::Private, is_attended, reads_files: false }
    }

    /// For a client on the player's own machine.
    pub(crate) fn reading_files(self) -> Commands {
        Commands { reads_files: true, ..self }
    }

    pub(crate) fn set_privacy(&mut self, privacy: Privacy) {
        self.privacy = privacy;
    }

    /// What the next line will answer, if it is not a command.
    pub(crate) fn follow_up(&self) -> Option<&FollowUp> {
        self.follow_up.as_ref()
    }

    /// Holds the request back until a person has said yes. A script is never asked, and gets it back.
    pub(crate) fn confirm(&mut self, request: Request, question: &'static str) -> Option<Request> {
        if !self.is_attended {
            return Some(request);
        }
        self.follow_up = Some(FollowUp::to_confirm(request, question));
        None
    }

    pub(crate) fn cancel(&mut self) {
        self.follow_up = None;
    }

    /// A warning to show first, and what to do. `read` understands the lines that need no questions.
    pub(crate) fn hear(&mut self, line: &str, read: impl FnOnce(&str) -> Heard) -> (Option<&'static str>, Heard) {
        if let Some(follow_up) = self.follow_up.take() {
            return (None, self.answer(follow_up, line));
        }
        let warning = (self.privacy == Privacy::Exposed).then_some(IN_THE_CLEAR);
        self.follow_up = FollowUp::for_line(line);
        if let Privacy::GuestsOnly(why) = &self.privacy
            && (self.follow_up.take().is_some() || words::parse(line).is_ok_and(|request| request.has_password()))
        {
            return (None, Heard::Say(format!("{why}\n")));
        }
        if self.follow_up.is_some() {
            return (warning, Heard::Nothing);
        }
        match read(line) {
            Heard::Request(Request::Mode { .. }) => {
                (None, Heard::Say("The client always speaks JSON. For words, connect with nc or telnet.\n".into()))
            }
            Heard::Request(Request::Plan(SetPlan { text: Some(typed) })) if self.reads_files => {
                (None, plan_file::hear(typed))
            }
            Heard::Request(request) if warning.is_some() && self.is_attended && request.has_password() => {
                self.follow_up = Some(FollowUp::to_confirm(request, "Send it anyway? (y/n) "));
                (warning, Heard::Nothing)
            }
            Heard::Request(request) => (warning.filter(|_| request.has_password()), Heard::Request(request)),
            heard => (None, heard),
        }
    }

    fn answer(&mut self, follow_up: FollowUp, line: &str) -> Heard {
        match follow_up.answer(line) {
            Progress::Ask(next) if !self.is_attended && next.is_checking_for_typos() => self.answer(next, line),
            Progress::Ask(next) => {
                self.follow_up = Some(next);
                Heard::Nothing
            }
            Progress::Send(request) => Heard::Request(request),
            Progress::Abandon(why) => Heard::Say(format!("{why}\n")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// For each line: whether it brought the warning, and whether a request went.
    fn check(exposed: bool, is_attended: bool, lines: &[(&str, bool, bool)]) {
        let mut commands = Commands::new(is_attended);
        commands.set_privacy(if exposed { Privacy::Exposed } else { Privacy::Private });
        for &(line, warns, sends) in lines {
            let (warning, heard) = commands.hear(line, |line| Heard::Request(words::parse(line).unwrap()));
            assert_eq!((warning.is_some(), matches!(heard, Heard::Request(_))), (warns, sends), "{line}");
        }
    }

    #[test]
    fn a_password_goes_to_another_machine_in_the_clear_only_after_a_warning() {
        check(true, true, &[("login ann", true, false), ("open sesame", false, true), ("stats", false, true)]);
        check(true, true, &[("login ann open sesame", true, false), ("n", false, false)]);
        check(true, true, &[("register ann open sesame", true, false), (" Y ", false, true)]);
        check(true, false, &[("login ann open sesame", true, true)]);
        check(false, true, &[("login ann open sesame", false, true)]);
    }

    #[test]
    fn a_person_types_a_new_password_twice_and_a_script_once() {
        check(false, true, &[("register ann", false, false), ("one", false, false), ("one", false, true)]);
        check(false, true, &[("register ann", false, false), ("one", false, false), ("two", false, false)]);
        check(false, false, &[("register ann", false, false), ("one", false, true)]);
    }

    #[test]
    fn only_a_client_on_the_player_s_own_machine_reads_a_file() {
        let typed = Request::Plan(SetPlan { text: Some("Cargo.toml".into()) });
        let is_as_typed = |mut commands: Commands| {
            commands.hear("", |_| Heard::Request(typed.clone())).1 == Heard::Request(typed.clone())
        };
        assert!(is_as_typed(Commands::new(true)) && !is_as_typed(Commands::new(true).reading_files()));
    }
}
