//! What a key does.

use blackjack_protocol::Request;

use super::form::Form;

pub(super) enum Intent {
    /// Answers the open question, which the player must have seen.
    Answer(Request),
    /// Commits the player to a round, so it is never done by a key that skips an animation.
    Stake(Request),
    Send(Request),
    /// Opens the command line with these words on it.
    Type(&'static str),
    /// Does as if these words had been typed.
    Run(&'static str),
    Help,
    Log,
    Form(fn() -> Form),
    /// Puts the podium away.
    Dismiss,
    MoreTables,
}
