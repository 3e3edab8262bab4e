//! A request that is read can be written and read again.
#![no_main]

use blackjack_protocol::Request;

libfuzzer_sys::fuzz_target!(|line: &str| {
    if let (id, Ok(request)) = Request::from_json(line) {
        let again = Request::from_json(&request.to_json(id.as_ref())).1.unwrap();
        assert_eq!(std::mem::discriminant(&again), std::mem::discriminant(&request));
        if let Request::Create(create) = request {
            let _ = (create.rules(), create.settings(), create.lent_chips());
        }
    }
});
