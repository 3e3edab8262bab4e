//! Who saw which tournament end. They can go on talking, and enter its rematch.

use super::params::params;
use super::sql::{Db, Outcome, to_json};
use super::{Pending, Store};
use crate::model::stored::Podium;
use crate::model::{PlayerId, Spec, TableId};

pub(super) fn add(db: &dyn Db, id: PlayerId, podium: &Podium, (table, time): (TableId, u64)) -> Outcome<()> {
    let update = "UPDATE players SET rematch = ?2, podium = ?3, podium_time = ?4 WHERE id = ?1 AND NOT deleted";
    db.run(update, params![id.0, to_json(&podium.rematch)?, table.0, time])
}

impl Store {
    /// Those who saw the same tournament end as this player, since a time, and are now at no table but its `rematch`.
    /// After a club's tournament, they must still be members.
    pub(crate) fn podium_of(&self, player: PlayerId, since: u64, rematch: &Spec) -> Pending<Vec<PlayerId>> {
        let is_member = rematch.club.as_ref().map_or("TRUE".to_owned(), |club| {
            format!("EXISTS (SELECT 1 FROM members WHERE player = id AND club = {})", club.id.0)
        });
        let query = format!(
            "SELECT id FROM players WHERE podium = (SELECT podium FROM players WHERE id = ?1 AND podium_time >= ?2)
             AND {} AND {is_member}
             AND NOT EXISTS (SELECT 1 FROM holdings WHERE player = id AND kind = 'place' AND holdings.name != ?3)",
            self.is_connected()
        );
        let name = rematch.name.clone();
        self.read(move |db| {
            db.rows(&query, params![player.0, since, name.as_str()])?.iter().map(|it| it.get(0).map(PlayerId)).collect()
        })
    }
}
