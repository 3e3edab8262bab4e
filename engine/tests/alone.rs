//! The quick start of a round is the usual one.

use blackjack_engine::{BetLimits, Chips, Event, HashShuffler, Purse, Table};

/// All that happens in some rounds, in every third of which a second seat bets too.
fn events(is_quick: bool) -> Vec<String> {
    let rules = "1d es".parse().unwrap();
    let mut table = Table::new(rules, BetLimits::default(), 2, HashShuffler::from_number(1), Vec::new());
    let [(other, _), (player, seat)] = [(); 2].map(|()| table.sit(Purse::new(Chips::whole(10_000)), None).unwrap());
    let mut events = Vec::new();
    let sink = &mut |event: Event<'_>| events.push(format!("{event:?}"));
    for round in 0..300 {
        if round % 3 == 0 {
            table.bet(other, None, 5, sink).unwrap();
        }
        let mut start = |table: &mut Table<_>, chips| match is_quick {
            true => table.bet_and_deal(seat, chips, sink),
            false => table.bet(player, None, chips, sink).and_then(|()| table.deal(sink)),
        };
        assert!(start(&mut table, 1).is_err());
        start(&mut table, 10).unwrap();
        assert!(start(&mut table, 10).is_err());
        while let Some(turn) = table.turn() {
            table.act(turn.seat, turn.actions.iter().cycle().nth(round).unwrap(), sink).unwrap();
        }
        table.settle(sink).unwrap();
    }
    events
}

#[test]
fn to_bet_and_deal_at_once_is_to_bet_and_then_deal() {
    assert_eq!(events(true), events(false));
}
