//! The shuffle that players verify: its exact output, and its fairness.
//!
//! The pinned vectors come from a separate implementation in Python.

use blackjack_engine::{Card, HashShuffler, Shuffler, commitment, shoe_order};

const NO_ENTROPY: &[&str] = &[];

fn seed() -> [u8; 32] {
    std::array::from_fn(|index| index as u8)
}

fn cards(text: &str) -> Vec<Card> {
    text.split_whitespace().map(|card| card.parse().unwrap()).collect()
}

#[test]
fn a_seed_gives_its_pinned_deck() {
    let pinned = "Jh Ac 4c 4d 9d 2c Kh 2h 8h Jc 4h 6s 5h As 5d Js Qd Qs 9c 9s 8s 8d 6d 2s 4s 3d
                  Th 2d 7h 7d 3h 7s 5c 7c 5s 8c 9h Ad Kd Ts 3s Tc Td Qh Qc Ah Jd 6h Ks Kc 3c 6c";
    assert_eq!(shoe_order(1, &[], HashShuffler::new(&seed(), NO_ENTROPY)), Some(cards(pinned)));
}

#[test]
fn contributions_and_missing_cards_give_their_pinned_shoe() {
    let order = shoe_order(6, &cards("As As Td"), HashShuffler::new(&seed(), &["ann", "", "é"])).unwrap();
    assert_eq!(order[..12], cards("9s Ad 7d 3c 6c 2d 8c As Kc 7d 6c Ts"));
    assert_eq!(order[303..], cards("Ks Qh Th 8h 5d Ks"));
    assert_eq!(shoe_order(1, &cards("As As"), HashShuffler::from_number(0)), None);
}

#[test]
fn a_practice_seed_gives_its_pinned_shoe() {
    let order = shoe_order(2, &[], HashShuffler::from_number(7)).unwrap();
    assert_eq!(order[..12], cards("9c 9c 8c Ah 2c 3d Kd 8h Jd 3s 2d 9d"));
}

#[test]
fn words_that_would_favour_low_numbers_are_passed_over() {
    let mut shuffler = HashShuffler::new(&seed(), NO_ENTROPY);
    let picks = [(); 6].map(|()| shuffler.pick((1 << 31) + 1));
    assert_eq!(picks, [1812205187, 385304513, 329248878, 848654468, 582473387, 123203277]);
}

#[test]
fn a_commitment_is_the_hash_of_the_seed() {
    let hex = commitment(&seed()).map(|byte| format!("{byte:02x}")).concat();
    assert_eq!(hex, "630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd");
}

/// Spoils each pick of a fair shuffler.
struct Biased(HashShuffler, fn(&mut HashShuffler, u32) -> u32);

impl Shuffler for Biased {
    fn pick(&mut self, count: u32) -> u32 {
        self.1(&mut self.0, count)
    }
}

/// How many standard deviations the chi-squared of "which card lands where" lies from its mean.
fn unevenness<S: Shuffler>(shuffler: impl Fn(HashShuffler) -> S) -> f64 {
    const SHUFFLES: u32 = 10_000;
    let deck: Vec<_> = Card::deck().collect();
    let mut landed = [[0u32; 52]; 52];
    for seed in 0..SHUFFLES {
        let order = shoe_order(1, &[], shuffler(HashShuffler::from_number(seed.into()))).unwrap();
        for (place, card) in order.iter().enumerate() {
            landed[deck.binary_search(card).unwrap()][place] += 1;
        }
    }
    let expected = f64::from(SHUFFLES) / 52.0;
    let sum: f64 = landed.as_flattened().iter().map(|&seen| (f64::from(seen) - expected).powi(2) / expected).sum();
    let freedom = 51.0 * 51.0;
    (sum * 51.0 / 52.0 - freedom) / f64::sqrt(2.0 * freedom)
}

#[test]
fn every_card_lands_everywhere_equally_often() {
    let deviations = unevenness(|fair| fair);
    assert!(deviations.abs() < 4.0, "{deviations}");
}

#[test]
fn the_usual_faults_fail_that_test() {
    let one_byte_modulo = unevenness(|fair| Biased(fair, |fair, count| fair.pick(256) % count));
    let off_by_one = unevenness(|fair| Biased(fair, |fair, count| fair.pick((count - 1).max(1))));
    assert!(one_byte_modulo > 4.0 && off_by_one > 4.0, "{one_byte_modulo} {off_by_one}");
}
