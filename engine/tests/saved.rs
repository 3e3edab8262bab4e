//! A table that is saved and restored plays on as if it had not been.

use blackjack_engine::{BetLimits, Chips, Event, HashShuffler, Phase, Purse, Refusal, SeatNo, Shuffler, Table};

type Game = Table<HashShuffler>;

fn empty(game: &str, shuffler: HashShuffler) -> Game {
    Table::new(format!("{game} decks=1 penetration=90").parse().unwrap(), BetLimits::default(), 7, shuffler, Vec::new())
}

fn seat(number: u8) -> SeatNo {
    SeatNo::new(number).unwrap()
}

/// Makes the next move, and returns its events.
fn step(table: &mut Game, choice: u32) -> Vec<String> {
    let mut events = Vec::new();
    let sink = &mut |event: Event<'_>| events.push(format!("{event:?}"));
    let without_bet = table.taken_seats().find(|&seat| table.bet_on(seat).is_none());
    match (table.phase(), table.turn(), without_bet) {
        (Phase::Betting, _, Some(seat)) => table.bet(table.player_in(seat).unwrap(), Some(seat), 5 + choice, sink),
        (Phase::Betting, ..) => table.deal(sink),
        (_, Some(turn), _) => table.act(turn.seat, turn.actions.iter().cycle().nth(choice as usize).unwrap(), sink),
        _ => table.settle(sink),
    }
    .unwrap();
    events
}

#[test]
fn a_table_restored_before_every_move_deals_and_pays_the_same() {
    ["casino", "free-bet ls", "spanish-21 redouble=true"].into_iter().for_each(restore_before_every_move);
}

fn restore_before_every_move(game: &str) {
    let [mut kept, mut restored] = [(); 2].map(|()| {
        let mut table = empty(game, HashShuffler::from_number(4));
        for _ in 0..3 {
            let (player, _) = table.sit(Purse::new(Chips::whole(100_000)), None).unwrap();
            table.take_seat(player, None).unwrap();
        }
        table
    });
    let (mut choices, mut seen) = (HashShuffler::from_number(5), String::new());
    for _ in 0..3000 {
        restored = empty(game, restored.shuffler().clone()).restore(restored.save()).unwrap();
        let choice = choices.pick(12);
        let button = seat(1 + choices.pick(7) as u8);
        if choice == 0 {
            assert_eq!(kept.start_from(button), restored.start_from(button));
        }
        let events = step(&mut kept, choice);
        assert_eq!(step(&mut restored, choice), events);
        seen.extend(events);
    }
    assert!(["Split", "Insurance", "Surrender", "discards: true"].iter().all(|case| seen.contains(case)));
}

#[test]
fn each_seat_takes_its_own_bet_and_can_be_given_back() {
    let mut table = empty("casino", HashShuffler::from_number(1));
    let (player, _) = table.sit(Purse::new(Chips::whole(100)), None).unwrap();
    table.take_seat(player, Some(4)).unwrap();
    assert_eq!(table.bet_each(player, &[10], &mut ()), Err(Refusal::BetsNotForEachSeat { seats: 2 }));
    assert!(table.bet_each(player, &[10, 1], &mut ()).is_err() && table.bet_each(player, &[10, 91], &mut ()).is_err());
    assert!(!table.has_bet(player));

    table.bet_each(player, &[10, 50], &mut ()).unwrap();
    assert_eq!([1, 4].map(|number| table.bet_on(seat(number))), [10, 50].map(|chips| Some(Chips::whole(chips))));
    table.give_up_seat(player, seat(4), &mut ()).unwrap();
    assert_eq!((table.balance(player), table.player_in(seat(4))), (Chips::whole(90), None));
    assert_eq!(table.give_up_seat(player, seat(1), &mut ()), Err(Refusal::OnlySeat));
}
