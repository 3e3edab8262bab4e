//! Names in the world's scripts.

use blackjack_protocol::Name;

fn look_alike(one: &str, other: &str) -> bool {
    let [one, other] = [one, other].map(|name| name.parse::<Name>().unwrap().likenesses());
    one.iter().any(|likeness| other.contains(likeness))
}

#[test]
fn a_joiner_that_shapes_a_word_is_accepted_and_dropped() {
    let (persian, sinhala, bengali) = ("علی\u{200C}رضا", "ශ්\u{200D}රී", "র\u{200D}্যাব");
    for typed in [persian, sinhala, bengali, "بِ\u{200C}ب", &"ب\u{200C}".repeat(20)] {
        let name: Name = typed.parse().unwrap();
        assert_eq!(name, typed.replace(['\u{200C}', '\u{200D}'], "").parse().unwrap());
    }
    for typed in ["al\u{200C}ice", "alice\u{200D}", "\u{200C}علی", "\u{200D}", "\u{200D}्"] {
        assert!(typed.parse::<Name>().is_err(), "{typed:?}");
    }
}

#[test]
fn names_that_look_alike_share_a_likeness() {
    let alike = [
        ("alice", "\u{430}lice"),
        ("dealer", "D\u{435}aler"),
        ("alice", "AIice"),
        ("alice", "ali\u{307}ce"),
        ("alice", "al\u{131}\u{307}ce"),
        ("jo", "j\u{307}o"),
        ("émile", "é\u{301}mile"),
        ("alice", "ALICE"),
        ("bob", "B0B"),
        ("Bob", "\u{412}ob"),
        ("TOM", "tom"),
        ("émile", "\u{435}\u{301}mile"),
        ("ann", "ａｎｎ"),
    ];
    for (one, other) in alike {
        assert!(look_alike(one, other), "{one} {other}");
    }
    for (one, other) in
        [("alice", "alicia"), ("ian", "lan"), ("émile", "emile"), ("guest1", "guest7"), ("анна", "anna")]
    {
        assert!(!look_alike(one, other), "{one} {other}");
    }
}
