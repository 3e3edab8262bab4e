//! The player that a session acts for, and the token that the connection holds for them.

use std::sync::Arc;

use blackjack_protocol::request::Secret;

use crate::directory::{Control, Player};
use crate::model::Absence;

pub(super) struct Login {
    control: Control,
    token: Token,
    /// They came back to a table after so long that they may not expect to be there.
    is_overdue: bool,
}

enum Token {
    None,
    /// A code that was handed over unasked.
    Offered(Secret),
    Known(Secret),
}

impl Login {
    pub(super) fn guest(control: Control) -> Login {
        Login { control, token: Token::None, is_overdue: false }
    }

    pub(super) fn with_token(control: Control, token: Secret) -> Login {
        Login { control, token: Token::Known(token), is_overdue: false }
    }

    pub(super) fn player(&self) -> &Arc<Player> {
        &self.control
    }

    pub(super) fn token(&self) -> Option<&Secret> {
        if let Token::Offered(token) | Token::Known(token) = &self.token { Some(token) } else { None }
    }

    pub(super) fn set_token(&mut self, token: Secret, was_asked_for: bool) {
        self.token = if was_asked_for { Token::Known(token) } else { Token::Offered(token) };
    }

    pub(super) fn absence(&self) -> Absence {
        match self.token {
            Token::None => Absence::Final,
            Token::Offered(_) => Absence::Unsure,
            Token::Known(_) => Absence::Expected,
        }
    }

    pub(super) fn is_overdue(&self) -> bool {
        self.is_overdue
    }

    pub(super) fn set_overdue(&mut self, is_overdue: bool) {
        self.is_overdue = is_overdue;
    }
}
