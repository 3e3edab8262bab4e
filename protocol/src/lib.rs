//! The blackjack server's requests and events, in JSON and in words.
//!
//! A client sends a [`Request`] and receives [`Message`]s: events, and one reply for each request.
//! [`Picture`] folds them into what a player sees.

pub mod audit;
mod error;
mod hash;
pub mod lines;
pub mod message;
mod name;
mod picture;
pub mod request;
mod text;
pub mod words;

pub use audit::{Audit, Finding, Verdict};
pub use error::{Advice, Code, Error, Facts};
pub use hash::Hex32;
pub use lines::{Input, LineDecoder};
pub use message::{Envelope, Message};
pub use name::Name;
pub use picture::{Drill, Picture, Place, TwentyOne};
pub use request::{Id, Request};
pub use text::printable;

/// The version that `hello` announces.
pub const VERSION: u32 = 1;

/// The longest line that a client may send, in bytes, without its line end.
pub const MAX_LINE: usize = 4096;

/// The most characters in one `say`.
pub const MAX_CHAT: usize = 200;
