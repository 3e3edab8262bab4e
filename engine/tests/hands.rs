//! Cards, hand totals and Twenty-One's scoring.

use blackjack_engine::twentyone::{self, Choice, Game};
use blackjack_engine::{Card, Hand, HashShuffler, Rank, Suit, WantedCard};

fn wanted(ranks: &str) -> Vec<WantedCard> {
    ranks.split_whitespace().map(|rank| rank.parse().unwrap()).collect()
}

fn hand(ranks: &str) -> Hand {
    Hand::of(&wanted(ranks).iter().map(|card| Card::new(card.rank(), Suit::Clubs)).collect::<Vec<_>>()).unwrap()
}

#[test]
fn hands_count_as_the_rules_say() {
    let hard = [("10 5", 15), ("2 2 3", 7), ("7 7 7 7", 28), ("J 7", 17), ("K Q", 20), ("K A A", 12)];
    let hard_with_aces = [("A 4 10 K", 25), ("A 3 4 A 5", 14)];
    for (cards, total) in hard.into_iter().chain(hard_with_aces) {
        assert_eq!((hand(cards).total(), hand(cards).is_soft(), hand(cards).is_bust()), (total, false, total > 21));
    }
    for (cards, total) in [("A J", 21), ("A A", 12), ("A 3 A", 15)] {
        assert_eq!((hand(cards).total(), hand(cards).is_soft()), (total, true), "{cards}");
    }
}

#[test]
fn a_pair_is_two_cards_of_equal_value() {
    assert_eq!(
        ["K 10", "A A", "9 10", "4 2 2", "8"].map(|cards| hand(cards).is_pair()),
        [true, true, false, false, false]
    );
}

#[test]
fn every_card_keeps_its_rank_suit_order_and_spelling() {
    for (rank, suit) in Rank::ALL.into_iter().flat_map(|rank| Suit::ALL.map(|suit| (rank, suit))) {
        let card = Card::new(rank, suit);
        assert_eq!((card.rank(), card.suit(), card.value()), (rank, suit, rank.value()));
        assert_eq!(card.to_string().parse(), Ok(card));
    }
    assert!(Card::deck().is_sorted_by(|earlier, later| earlier < later));
}

#[test]
fn twenty_one_ranks_change_at_their_bounds() {
    let bands = [(95, 100, "Ace!"), (85, 94, "King"), (75, 84, "Queen"), (50, 74, "Jack"), (25, 49, "Commoner")];
    for (lowest, highest, rank) in bands.into_iter().chain([(-5, 24, "Noob")]) {
        assert_eq!([lowest, highest].map(twentyone::get_rank), [rank; 2]);
    }
}

#[test]
fn twenty_one_charges_the_shortfall_or_the_bust() {
    let mut game = Game::new(HashShuffler::from_number(1), wanted("K Q  A K  K 6 K  2 3 K 4  9 9"));
    let choose = |hand: &Hand| Some(if hand.total() < 17 { Choice::Hit } else { Choice::Stand });
    assert_eq!(twentyone::play(&mut game, choose, |_| {}), Some(100 - 1 - 21 - 2 - 3));
}
