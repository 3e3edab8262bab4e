//! Bytes as terminals and programs send them.

use blackjack_protocol::{Code, Input, LineDecoder, MAX_LINE};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn decode<'a>(reads: impl IntoIterator<Item = &'a [u8]>) -> Vec<Input> {
    let (mut decoder, mut inputs) = (LineDecoder::default(), Vec::new());
    for read in reads {
        decoder.feed(read);
        inputs.extend(std::iter::from_fn(|| decoder.next_input()));
    }
    decoder.finish();
    inputs.extend(std::iter::from_fn(|| decoder.next_input()));
    inputs
}

/// Whole, and a byte at a time.
#[track_caller]
fn check(bytes: &[u8], expected: &[&str]) {
    let spell = |input| match input {
        Input::Line(line) => line,
        Input::Bad(error) if error.code == Code::LineTooLong => "<too long>".to_owned(),
        Input::Bad(_) => "<not UTF-8>".to_owned(),
        Input::Interrupt => "<interrupt>".to_owned(),
        Input::Answer(bytes) => format!("{bytes:x?}"),
    };
    for inputs in [decode([bytes]), decode(bytes.chunks(1))] {
        assert_eq!(inputs.into_iter().map(spell).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn every_line_end_ends_one_line() {
    check(b"\xef\xbb\xbfa\nb\r\nc\r\0\n\r\nd\re\nlast", &["a", "b", "c", "", "", "d\re", "last"]);
}

#[test]
fn lines_to_a_client_end_as_its_own_last_did() {
    let mut decoder = LineDecoder::default();
    assert_eq!(decoder.line_end(), "\n");
    decoder.feed(b"a\r\nb\nc\r\0d");
    for end in ["\r\n", "\n", "\r\n"] {
        assert!(decoder.next_input().is_some());
        assert_eq!((decoder.line_end(), decoder.has_partial_line()), (end, false));
    }
    assert_eq!(decoder.next_input(), None);
    assert!(decoder.has_partial_line());
}

#[test]
fn a_long_line_gets_one_error_without_waiting_for_its_end() {
    let longest = "x".repeat(MAX_LINE);
    check(
        format!("{longest}\r\n{longest}x\n{longest}{longest}{longest}\nok\n").as_bytes(),
        &[&longest, "<too long>", "<too long>", "ok"],
    );
    let mut decoder = LineDecoder::default();
    decoder.feed(&[b'x'; MAX_LINE + 1]);
    assert!(matches!(decoder.next_input(), Some(Input::Bad(_))));
}

#[test]
fn telnet_commands_never_reach_a_line() {
    let putty = b"\xff\xfb\x1f\xff\xfb\x20\xff\xfb\x18\xff\xfb\x27\xff\xfd\x01\xff\xfb\x03\xff\xfd\x03{}\n";
    let refusals = ["[ff, fe, 1f]", "[ff, fe, 20]", "[ff, fe, 18]", "[ff, fe, 27]", "[ff, fc, 1]", "[ff, fe, 3]"];
    check(putty, &[&refusals[..], &["[ff, fc, 3]", "{}"]].concat());
    check(b"\xff\xfc\x01\xff\xfe\x01ok\n", &["ok"]);
    check(b"pl\xff\xfa\x1f\x00\x0a\xff\xff\xf0\x18\xff\xf0ay\xff\xf1\r\n", &["play"]);
    check(b"hi\xff\xed\xff\xfd\x06t\r\n", &["[ff, fb, 6]", "hit"]);
}

#[test]
fn telnet_erases_a_character_or_the_line() {
    check(b"50\xff\xf7\r\n", &["5"]);
    check(b"one\n\xff\xf7caf\xc3\xa9\xff\xf7e\n", &["one", "cafe"]);
    check(b"bet 500\xff\xf8bet 5\r\n", &["bet 5"]);
    check(&[&[b'x'; MAX_LINE + 9][..], b"\xff\xf8hit\n"].concat(), &["<too long>", "hit"]);
}

#[test]
fn ctrl_c_and_ctrl_d_interrupt() {
    check(b"hal\xff\xf4\xff\xfd\x06more\n", &["[ff, fb, 6]", "<interrupt>"]);
    check(b"look\r\n\x04", &["look", "<interrupt>"]);
    check(b"say a\x04\x03b\n", &["say a\x04\x03b"]);
}

#[test]
fn the_last_line_counts_when_telnet_ends_its_input() {
    check(b"play\nstats\xff\xec", &["play", "stats", "<interrupt>"]);
}

#[test]
fn bytes_that_are_not_utf8_cost_one_line() {
    for bad in [&b"\xc3x"[..], b"\xff", b"\xff\xfe", b"\xff\xfe\xfd", b"\xff\xff", b"\xff\xfep\0l\0", b"say \x80"] {
        check(&[bad, b"\nok\n"].concat(), &["<not UTF-8>", "ok"]);
    }
}

#[test]
fn an_endless_subnegotiation_gives_the_connection_back() {
    check(&[&b"\xff\xfa"[..], &[b'x'; 300], b"\nok\n"].concat(), &["<not UTF-8>", "ok"]);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(21), failure_persistence: None, ..Default::default() })]

    #[test]
    fn where_reads_are_cut_changes_nothing(
        bytes in prop::collection::vec(prop_oneof![any::<u8>(), 0xf0..=0xffu8, 0..=13u8, Just(b'\n'), Just(0xff)], 0..200),
        size in 1..9usize,
    ) {
        prop_assert_eq!(decode([&bytes[..]]), decode(bytes.chunks(size)));
    }
}
