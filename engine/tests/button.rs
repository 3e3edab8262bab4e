//! Dealing, insurance and play go round the table from the seat that is named.

use blackjack_engine::{
    Action, BetLimits, Chips, Event, HashShuffler, Purse, Rank, Refusal, Rules, SeatNo, Table, WantedCard,
};

fn seat(number: u8) -> SeatNo {
    SeatNo::new(number).unwrap()
}

/// A table with a bet on each of these seats, whose next round gives them all 5 5 against an ace.
fn table(size: u8, seats: &[u8]) -> Table<HashShuffler> {
    let fives = vec![Rank::Five; seats.len()];
    let cards = [&fives[..], &[Rank::Ace], &fives, &[Rank::Nine]].concat().into_iter().map(WantedCard::from);
    let mut table =
        Table::new(Rules::default(), BetLimits::default(), size, HashShuffler::from_number(1), cards.collect());
    for &number in seats {
        let (player, _) = table.sit(Purse::new(Chips::whole(100)), Some(number)).unwrap();
        table.bet(player, None, 10, &mut ()).unwrap();
    }
    table
}

#[test]
fn every_set_of_seats_is_served_in_turn_from_every_button() {
    for (set, button) in (1..128).flat_map(|set| (1..=7).map(move |button| (set, button))) {
        let seats: Vec<u8> = (button..=7).chain(1..button).filter(|number| set >> (number - 1) & 1 == 1).collect();
        let mut table = table(7, &seats);
        table.start_from(seat(button)).unwrap();
        assert!(table.seats_in_turn().map(SeatNo::get).eq(seats.iter().copied()));

        let mut served = Vec::new();
        let sink = &mut |event: Event<'_>| match event {
            Event::Card { seat, .. } => served.push(seat.get()),
            Event::Turn(turn) => served.push(turn.seat.get()),
            _ => {}
        };
        table.deal(sink).unwrap();
        assert_eq!(table.turn().unwrap().seat.get(), seats[0]);
        while let Some(turn) = table.turn() {
            table.act(turn.seat, turn.default_action(), sink).unwrap();
        }
        // Two cards each, then insurance, then play.
        assert_eq!(served, seats.repeat(4));
    }
}

#[test]
fn the_button_moves_only_between_rounds_and_to_a_seat_that_exists() {
    let mut table = table(3, &[2]);
    assert_eq!(table.start_from(seat(4)), Err(Refusal::NoSuchSeat { seats: 3 }));
    table.deal(&mut ()).unwrap();
    table.act(seat(2), Action::Decline, &mut ()).unwrap();
    assert_eq!(table.start_from(seat(2)), Err(Refusal::RoundInProgress));
    assert_eq!(table.first_seat(), seat(1));
}
