//! What is stored, held against what the clients have seen.

use blackjack_engine::Chips;
use parking_lot::Mutex;

use super::witness::Evidence;
use crate::model::PlayerId;
use crate::model::stored::Bankrolled;
use crate::store::Store;

/// Each balance follows from its history, and the history holds every result that anyone saw.
pub(super) async fn check_books(store: &Store, players: Vec<PlayerId>, evidence: &Mutex<Evidence>) {
    let mut rounds = Vec::new();
    for id in players {
        let player = store.player(id).await.unwrap().unwrap();
        if player.totals.rounds == 0 {
            continue;
        }
        let stored = store.rounds(player.id, Bankrolled::Own, u64::MAX, 1 << 30).await.unwrap();
        let history: Vec<_> = stored.into_iter().map(|(number, round)| round.numbered(number)).collect();
        // A guest's history is cut once it is long.
        if history.len() < 1000 {
            let net: Chips = history.iter().map(|round| round.net).sum();
            assert_eq!((history.len() as u64, net), (player.totals.rounds, player.totals.net), "{player:?}");
        }
        rounds.extend(history);
    }
    evidence.lock().check_history(&rounds);
}

/// Every shoe that anyone was dealt from can be checked, once it is no longer in use.
pub(super) async fn check_seeds(store: &Store, evidence: &Mutex<Evidence>) {
    let mut stored = store.tables(None).await.unwrap();
    let tables = stored.iter_mut().flat_map(|(_, checkpoint)| checkpoint.tables_mut());
    let in_use = tables.flat_map(|table| table.seeds.take()).flat_map(|seeds| seeds.opened);
    let (in_use, owed): (Vec<_>, _) = (in_use.map(|shoe| shoe.hash()).collect(), evidence.lock().shoes_owed());
    for hash in owed.into_iter().filter(|hash| !in_use.contains(hash)) {
        assert!(store.shoe(hash).await.unwrap().is_some(), "the seed of {hash} is lost");
    }
}
