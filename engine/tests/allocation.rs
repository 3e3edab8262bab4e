//! Play allocates nothing.

use blackjack_engine::{BetLimits, Chips, Event, HashShuffler, Purse, Shuffler, Table};

#[test]
fn a_thousand_rounds_at_a_full_table_allocate_nothing() {
    let rules = "casino decks=1 penetration=90".parse().unwrap();
    let mut table = Table::new(rules, BetLimits::default(), 7, HashShuffler::from_number(1), Vec::new());
    let players = [(); 7].map(|()| table.sit(Purse::new(Chips::whole(1_000_000)), None).unwrap().0);
    let mut dice = HashShuffler::from_number(2);
    let mut refills = 0;
    let mut sink = |event: Event<'_>| refills += u32::from(matches!(event, Event::Shuffle { discards: true, .. }));

    let allocations = allocation_counter::measure(|| {
        for _ in 0..1000 {
            players.iter().for_each(|&player| table.bet(player, None, 5, &mut sink).unwrap());
            table.deal(&mut sink).unwrap();
            while let Some(turn) = table.turn() {
                let choice = dice.pick(turn.actions.iter().count() as u32) as usize;
                table.act(turn.seat, turn.actions.iter().nth(choice).unwrap(), &mut sink).unwrap();
            }
            table.settle(&mut sink).unwrap();
        }
    });
    assert_eq!(allocations.count_total, 0);
    assert!(refills > 0);
    assert_eq!(allocation_counter::measure(|| drop(std::hint::black_box(vec![1]))).count_total, 1);
}
