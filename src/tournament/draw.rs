//! Drawing those who are still in among a stage's tables and seats.

use std::collections::BTreeMap;

use rand::Rng;
use rand::seq::SliceRandom;

use super::context::Context;
use crate::model::stored::Entrant;

/// Each table's players, by seat. Sizes differ by one at most, and someone who is alone has a bye.
pub(super) fn draw(cx: &Context<'_>, random: &mut impl Rng) -> Vec<BTreeMap<u8, Entrant>> {
    let mut players: Vec<_> = cx.entrants.still_in().cloned().collect();
    if cx.format.is_practice {
        // Practice leaves nothing to chance, so that its `cards` reach whom they are meant for.
        players.sort_by_key(|player| player.seat);
    } else {
        players.shuffle(random);
    }
    let tables = players.len().div_ceil(cx.spec.settings.seats.into());
    if players.len() < 2 * tables {
        // The last table has one player, who must be one of those with the fewest byes.
        let from_last = (0..players.len()).map(|step| (tables - 1 + step) % players.len());
        let lucky = from_last.min_by_key(|&index| players[index].byes).unwrap_or_default();
        players.swap(lucky, tables - 1);
    }
    (0..tables).map(|index| in_seats(players.iter().skip(index).step_by(tables).cloned())).collect()
}

/// Each in the seat that they were promised or, if another has that, in the lowest free one.
fn in_seats(players: impl Iterator<Item = Entrant>) -> BTreeMap<u8, Entrant> {
    let mut seats = BTreeMap::new();
    let displaced: Vec<_> = players.filter_map(|player| seats.insert(player.seat, player)).collect();
    let free: Vec<_> = (1..).filter(|seat| !seats.contains_key(seat)).take(displaced.len()).collect();
    seats.extend(free.into_iter().zip(displaced));
    seats
}
