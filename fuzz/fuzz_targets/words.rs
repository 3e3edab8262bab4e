//! A typed line is a request that the server can read, or else gets an answer that is safe in a terminal.
#![no_main]

use blackjack_protocol::{Request, words};

libfuzzer_sys::fuzz_target!(|line: &str| {
    match words::parse(line) {
        Ok(Request::Help { topic }) => drop(words::help(words::Moment::Lobby, topic.as_deref())),
        Ok(request) => drop(Request::from_json(&request.to_json(None)).1.unwrap()),
        Err(error) => assert!(!error.message.contains(char::is_control), "{error:?}"),
    }
});
