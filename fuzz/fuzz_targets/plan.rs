//! A plan is stored as its spelling, so that must be readable and must not drift. An error is safe in a terminal.
#![no_main]

use blackjack_strategy::Plan;

libfuzzer_sys::fuzz_target!(|text: &str| {
    match text.parse::<Plan>().map(|plan| plan.to_string()) {
        Ok(spelled) => assert_eq!(spelled.parse::<Plan>().unwrap().to_string(), spelled),
        Err(error) => assert!(!error.to_string().contains(char::is_control), "{error:?}"),
    }
});
