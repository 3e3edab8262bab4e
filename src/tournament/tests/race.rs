use blackjack_engine::Chips;

use crate::model::Format;
use crate::tournament::race::Cause::{self, Beaten, Broke, BrokeWithLess, Lot, Lowest};
use crate::tournament::race::Race;

/// Each round's chips by seat, and who must go out after it, with their place. A lot favours the lowest seat.
type Rounds<'a> = &'a [(&'a [u32], &'a [(u8, usize, Cause)])];

#[track_caller]
fn check(rounds: u32, eliminate: &[u32], places: usize, played: Rounds<'_>) {
    let format = Format {
        rounds,
        eliminate: eliminate.to_vec(),
        advance: 2,
        raise: Vec::new(),
        late_entry: 0,
        is_practice: false,
        schedule: None,
        rematch: None,
    };
    let mut race = Race::new((1..=played[0].0.len() as u8).collect(), places, 1);
    for (round, (chips, expected)) in played.iter().enumerate() {
        assert!(!race.is_over());
        let chips = |seat: u8| Chips::whole(chips[usize::from(seat) - 1]);
        let before =
            |seat: u8| Chips::whole(round.checked_sub(1).map_or(10, |last| played[last].0[usize::from(seat) - 1]));
        let out = race.end_round(&format, Chips::whole(5), [&before, &chips], &[1, 2, 3, 4]);
        assert_eq!(out.iter().map(|out| (out.seat, out.place, out.cause)).collect::<Vec<_>>(), *expected);
    }
    assert!(race.is_over());
}

#[test]
fn the_most_chips_win_and_a_tie_that_does_not_matter_shares_a_place() {
    check(1, &[], 1, &[(&[10, 30, 10, 8], &[(1, 2, Beaten), (3, 2, Beaten), (4, 4, Beaten)])]);
}

#[test]
fn it_ends_early_when_only_the_winner_can_bet() {
    check(15, &[], 1, &[(&[4, 30, 10], &[(1, 3, Broke)]), (&[4, 30, 0], &[(3, 2, Broke)])]);
}

#[test]
fn those_who_all_go_broke_are_ranked_by_what_they_had_before_and_then_by_an_open_lot() {
    check(15, &[], 2, &[(&[5, 8, 20], &[]), (&[3, 0, 0], &[(2, 2, BrokeWithLess), (1, 3, BrokeWithLess)])]);
    check(15, &[], 1, &[(&[0, 0], &[(2, 2, Lot)])]);
}

#[test]
fn only_those_tied_for_the_last_place_play_it_off() {
    check(1, &[], 2, &[(&[50, 20, 20, 10], &[(4, 4, Beaten)]), (&[50, 60, 90, 10], &[(2, 3, Beaten)])]);
}

#[test]
fn a_playoff_lasts_three_rounds_at_most() {
    let level = (&[20, 20][..], &[][..]);
    check(1, &[], 1, &[level, level, level, (&[20, 20], &[(2, 2, Lot)])]);
}

#[test]
fn an_elimination_drops_the_lowest_stack_unless_someone_has_gone_broke() {
    let last = (&[0, 0, 30, 20][..], &[(4, 2, Beaten)][..]);
    check(3, &[1, 2], 1, &[(&[10, 20, 30, 20], &[(1, 4, Lowest)]), (&[10, 0, 30, 20], &[(2, 3, Broke)]), last]);
}

#[test]
fn a_tie_for_an_elimination_is_decided_among_the_tied_by_the_next_round() {
    let last = (&[20, 15, 9][..], &[(3, 2, Beaten)][..]);
    check(3, &[1], 1, &[(&[10, 10, 30], &[]), (&[20, 15, 9], &[(2, 3, Lowest)]), last]);
}
