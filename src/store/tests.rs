//! The store's own promises, on a database in memory.

use std::task::{Context, Poll, Waker};

use blackjack_engine::Chips;
use blackjack_protocol::Hex32;

use super::{Cutoffs, MemoryDisk, Store};
use crate::model::stored::{Bankrolled, Profile, Round, Shoe, Totals, Unfinished};
use crate::model::{PlayerId, TableId};

/// Runs an operation to its end, with the disk working whenever it waits.
fn finish<T>(disk: &mut MemoryDisk, operation: impl Future<Output = T>) -> T {
    let mut operation = std::pin::pin!(operation);
    loop {
        match operation.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(outcome) => return outcome,
            Poll::Pending => disk.work(false),
        }
    }
}

fn guest(store: &Store, seen: u64) -> PlayerId {
    let (id, name, opening) = (store.new_player_id(), "ann".parse().unwrap(), Chips::whole(100));
    let unfinished = Unfinished::default();
    store.save_player(id, Profile { name, opening, guest_token: None, is_brief: false, seen, unfinished });
    id
}

fn shoe(number: u8) -> Shoe {
    Shoe { seed: Hex32([number; 32]), version: 1, decks: 1, entropy: Vec::new(), without: Vec::new() }
}

#[test]
fn one_failing_operation_does_not_fail_its_commit_group() {
    let mut disk = MemoryDisk::new();
    let store = disk.start();
    let id = guest(&store, 0);
    let add = |chips| store.add_now(id, Totals::of_rebuy(Chips::from_tenths(chips)));
    let outcomes = finish(&mut disk, futures_util::future::join_all([add(10), add(-1_000_000), add(20)]));
    assert_eq!(outcomes.iter().map(Result::is_ok).collect::<Vec<_>>(), [true, false, true]);
    assert_eq!(finish(&mut disk, store.find_players(vec![id])).unwrap()[0].totals.rebought, Chips::whole(3));
}

#[test]
fn what_a_full_disk_refused_is_stored_once_when_it_has_room() {
    let mut disk = MemoryDisk::new();
    let store = disk.start();
    let id = guest(&store, 0);
    for _ in 0..3 {
        store.add_soon(id, &Totals::of_game(70));
        store.save_table(TableId(1), None, vec![shoe(1)], 10);
        disk.work(true);
    }
    assert_eq!(disk.players(), []);
    assert_eq!(finish(&mut disk, store.find_shoe(shoe(1).hash())).unwrap(), Some(shoe(1)));
    finish(&mut disk, store.flush()).unwrap();
    assert_eq!(finish(&mut disk, store.find_players(vec![id])).unwrap()[0].totals.games, 3);
}

#[test]
fn a_seed_is_kept_for_its_time_however_often_it_or_others_are_stored() {
    let mut disk = MemoryDisk::new();
    let store = disk.start();
    for _ in 0..2 {
        store.save_table(TableId(1), None, vec![shoe(0)], 100);
        store.save_table(TableId(2), None, (1..=255).map(shoe).collect(), 50);
        finish(&mut disk, store.flush()).unwrap();
    }
    for (now, kept) in [(50, [true, true]), (51, [true, false]), (101, [false, false])] {
        while finish(&mut disk, store.sweep(now)).unwrap() {}
        assert_eq!(
            [0, 9].map(|number| finish(&mut disk, store.find_shoe(shoe(number).hash())).unwrap().is_some()),
            kept
        );
    }
}

#[test]
fn a_long_history_is_deleted_in_small_steps() {
    let mut disk = MemoryDisk::new();
    let store = disk.start();
    let (id, table) = (guest(&store, 0), "t".parse().unwrap());
    let token = crate::model::stored::TokenHash([0; 32]);
    assert!(finish(&mut disk, store.register(id, "ann".parse().unwrap(), "hash".into(), token)).unwrap());
    let round = Round {
        time: 0,
        table,
        dealer: Vec::new(),
        dealer_total: 0,
        hands: Vec::new(),
        insurance: None,
        net: Chips::ZERO,
        play: None,
    };
    for _ in 0..5 {
        store.0.defer(|backlog| (0..900).for_each(|_| backlog.add_round(id, round.clone())));
        disk.work(false);
    }
    finish(&mut disk, store.delete_players(vec![id])).unwrap();
    assert!(finish(&mut disk, store.find_player(token)).unwrap().is_none());
    let steps = std::iter::from_fn(|| finish(&mut disk, store.sweep(0)).unwrap().then_some(())).count();
    assert_eq!((steps, finish(&mut disk, store.rounds(id, Bankrolled::Own, u64::MAX, 10)).unwrap().len()), (5, 0));
}

#[test]
fn guests_expire_by_their_last_visit() {
    let mut disk = MemoryDisk::new();
    let store = disk.start();
    let [old, _recent] = [99, 100].map(|seen| guest(&store, seen));
    assert_eq!(finish(&mut disk, store.expired_guests(Cutoffs { guests: 100, brief_guests: 1000 })).unwrap(), [old]);
}
