//! The store's own promises, on a database in memory.

use std::task::{Context, Poll, Waker};

use blackjack_engine::Chips;
use blackjack_protocol::Hex32;

use super::{Cutoffs, MemoryDisk, Store};
use crate::model::stored::{Bankrolled, Holding, Profile, Round, Shoe, TableChange, TokenHash, Totals, Unfinished};
use crate::model::{Address, Claim, Kind, Spec, TableId, Timestamp};

const NOBODY: Cutoffs = Cutoffs { guests: 0, brief_guests: 0 };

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

fn profile(seen: u64) -> Profile {
    let (name, opening) = ("ann".parse().unwrap(), Chips::whole(100));
    Profile {
        name,
        opening,
        guest_token: None,
        is_brief: false,
        seen,
        born: Timestamp(0),
        unfinished: Unfinished::default(),
    }
}

fn guest(store: &Store) -> Claim {
    let claim = Claim { player: store.new_player_id(), number: 0 };
    store.save_player_soon(claim, Address::UNKNOWN, profile(0), Totals::default());
    claim
}

fn change(fill: impl FnOnce(&mut TableChange)) -> Box<TableChange> {
    let spec = Spec::new("t".parse().unwrap(), Kind::Made, &Default::default()).unwrap();
    let mut change = Box::new(TableChange::new(TableId(1), &spec));
    fill(&mut change);
    change
}

fn retire(store: &Store, shoes: Vec<Shoe>, expires: u64) {
    store.save_table_soon(change(|it| (it.retired, it.seeds_expire) = (shoes, expires)));
}

fn shoe(number: u8) -> Shoe {
    Shoe { seed: Hex32([number; 32]), version: 1, decks: 1, entropy: Vec::new(), without: Vec::new() }
}

#[test]
fn one_failing_operation_does_not_fail_its_commit_group() {
    let mut disk = MemoryDisk::new();
    let store = disk.start();
    let claim = guest(&store);
    let add =
        |chips| store.save_player(claim, Address::UNKNOWN, profile(0), Totals::of_rebuy(Chips::from_tenths(chips)));
    let outcomes = finish(&mut disk, futures_util::future::join_all([add(10), add(-1_000_000), add(20)]));
    assert_eq!(outcomes.iter().map(Result::is_ok).collect::<Vec<_>>(), [true, false, true]);
    assert_eq!(finish(&mut disk, store.player(claim.player)).unwrap().unwrap().totals.rebought, Chips::whole(3));
}

#[test]
fn what_a_full_disk_refused_is_stored_once_when_it_has_room() {
    let mut disk = MemoryDisk::new();
    let store = disk.start();
    let claim = guest(&store);
    for _ in 0..3 {
        store.save_player_soon(claim, Address::UNKNOWN, profile(0), Totals::of_game(70));
        retire(&store, vec![shoe(1)], 10);
        disk.work(true);
    }
    assert_eq!((disk.players(), store.is_up()), (vec![], false));
    (0..2).for_each(|_| disk.work(false));
    assert!(store.is_up());
    assert_eq!(finish(&mut disk, store.shoe(shoe(1).hash())).unwrap(), Some(shoe(1)));
    finish(&mut disk, store.flush()).unwrap();
    assert_eq!(finish(&mut disk, store.player(claim.player)).unwrap().unwrap().totals.games, 3);
}

#[test]
fn a_seed_is_kept_for_its_time_however_often_it_or_others_are_stored() {
    let mut disk = MemoryDisk::new();
    let store = disk.start();
    for _ in 0..2 {
        retire(&store, vec![shoe(0)], 100);
        retire(&store, (1..=255).map(shoe).collect(), 50);
        finish(&mut disk, store.flush()).unwrap();
    }
    for (now, kept) in [(50, [true, true]), (51, [true, false]), (101, [false, false])] {
        while finish(&mut disk, store.sweep(NOBODY, Timestamp(now * 1_000_000))) {}
        assert_eq!([0, 9].map(|number| finish(&mut disk, store.shoe(shoe(number).hash())).unwrap().is_some()), kept);
    }
}

#[test]
fn a_long_history_is_deleted_in_small_steps() {
    let mut disk = MemoryDisk::new();
    let store = disk.start();
    let (id, table) = (guest(&store).player, "t".parse().unwrap());
    let token = TokenHash([0; 32]);
    assert!(finish(&mut disk, store.register(id, "ann".parse().unwrap(), "hash".into(), token)).unwrap().is_some());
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
        store.save_table_soon(change(|it| it.rounds = vec![(id, round.clone()); 900]));
        disk.work(false);
    }
    finish(&mut disk, store.delete_account(id)).unwrap();
    assert!(finish(&mut disk, store.player_with(token)).unwrap().is_none());
    let steps = std::iter::from_fn(|| finish(&mut disk, store.sweep(NOBODY, Timestamp(0))).then_some(())).count();
    assert_eq!((steps, finish(&mut disk, store.rounds(id, Bankrolled::Own, u64::MAX, 10)).unwrap().len()), (5, 0));
}

#[test]
fn guests_expire_by_their_last_visit_unless_a_connection_or_a_table_has_them() {
    let mut disk = MemoryDisk::new();
    let store = disk.start();
    let [old, recent, connected, seated] = [(); 4].map(|()| guest(&store));
    [(old, 99), (recent, 100), (seated, 99)].into_iter().for_each(|(claim, seen)| store.release(claim, seen));
    store.save_table_soon(change(|it| it.holdings = vec![(seated.player, Some(Holding::Place))]));
    while finish(&mut disk, store.sweep(Cutoffs { guests: 100, brief_guests: 1000 }, Timestamp(0))) {}
    assert_eq!(disk.players(), [recent, connected, seated].map(|claim| claim.player));
}

#[test]
fn a_connection_that_another_has_replaced_changes_nothing() {
    let mut disk = MemoryDisk::new();
    let store = disk.start();
    let (first, token) = (guest(&store), TokenHash([1; 32]));
    store.save_player_soon(
        first,
        Address::UNKNOWN,
        Profile { guest_token: Some(token), ..profile(0) },
        Totals::default(),
    );
    let second = finish(&mut disk, store.claim(first.player, token, Address::UNKNOWN, 5)).unwrap().unwrap();
    let saved = [first, second].map(|claim| {
        finish(&mut disk, store.save_player(claim, Address::UNKNOWN, profile(6), Totals::of_game(70))).unwrap()
    });
    store.release(first, 7);
    let player = finish(&mut disk, store.player(first.player)).unwrap().unwrap();
    assert_eq!((saved, player.totals.games, player.is_connected), ([false, true], 1, true));
}
