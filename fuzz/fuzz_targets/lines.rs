//! Bytes give the same lines however the network cuts them up.
#![no_main]

use blackjack_protocol::{Input, LineDecoder, MAX_LINE};

fn decode(bytes: &[u8], piece: usize) -> Vec<Input> {
    let (mut decoder, mut inputs) = (LineDecoder::default(), Vec::new());
    for piece in bytes.chunks(piece) {
        decoder.feed(piece);
        inputs.extend(std::iter::from_fn(|| decoder.next_input()));
    }
    decoder.finish();
    inputs.extend(std::iter::from_fn(|| decoder.next_input()));
    inputs
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let piece = 1 + usize::from(bytes.first().copied().unwrap_or_default());
    assert_eq!(decode(bytes, piece), decode(bytes, 16 * MAX_LINE));
});
