//! One player, guest or account, as the connection that has them knows them. Their chips, place and statistics are
//! not here: those are a table's, or the store's.

mod credentials;
mod learning;
mod names;
mod record;

pub(crate) use credentials::{Passwords, check_new_password, code_from, is_code, token_from};
pub(crate) use learning::{LastDecision, LiveDrill};
pub(crate) use names::{check_name, is_official, name_taken};
pub(crate) use record::Player;
