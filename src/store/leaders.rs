//! The leaderboards. Those who tie share a rank.

use blackjack_protocol::message::Leader;
use blackjack_protocol::request::Ranking;

use super::params::params;
use super::players::RANKED_GAMES;
use super::sql::{Db, Outcome, Row};
use crate::model::PlayerId;

const LISTED: u32 = 20;

/// One ranking, as SQL on a row of `players`.
struct Board {
    /// The name, the value and how many were played.
    columns: &'static str,
    is_ranked: String,
    /// The highest is first.
    keys: Vec<String>,
    unit: f64,
}

impl Board {
    fn of(by: Ranking) -> Board {
        let (columns, has_played, keys, unit) = match by {
            Ranking::Tournaments => {
                ("name, ranked_beaten, ranked_tournaments", "ranked_tournaments > 0", vec!["ranked_beaten".into()], 1.0)
            }
            Ranking::Twentyone => {
                // One lucky game must not outrank twenty good ones.
                let keys = vec![format!("recent_games = {RANKED_GAMES}"), "recent_mean".into()];
                ("name, recent_mean, recent_games", "recent_mean IS NOT NULL", keys, 1.0)
            }
            Ranking::Net => {
                ("name, ranked_net, ranked_rounds", "ranked_net IS NOT NULL", vec!["ranked_net".into()], 10.0)
            }
        };
        Board { columns, is_ranked: format!("{has_played} AND NOT banned AND NOT deleted"), keys, unit }
    }

    /// Selects a leader's row. Its rank is one more than the number of `rivals` who are ahead.
    fn select(&self, rivals: &str) -> String {
        let Board { columns, is_ranked, keys, .. } = self;
        let own = keys.iter().map(|key| format!("own.{key}")).collect::<Vec<_>>().join(", ");
        let ahead = format!("SELECT count(*) FROM {rivals} WHERE {is_ranked} AND ({}) > ({own})", keys.join(", "));
        format!("SELECT {columns}, 1 + ({ahead}) AS place, admin FROM {rivals} AS own")
    }

    fn read(&self, row: &Row) -> Outcome<Leader> {
        let value = row.get::<f64>(1)? / self.unit;
        Ok(Leader {
            rank: row.get(3)?,
            name: row.parse(0, str::parse)?,
            admin: row.get(4)?,
            value,
            played: row.get(2)?,
        })
    }
}

pub(super) fn top(db: &dyn Db, by: Ranking) -> Outcome<Vec<Leader>> {
    let board = Board::of(by);
    let (is_ranked, order) = (&board.is_ranked, board.keys.join(" DESC, "));
    let best = format!("SELECT * FROM players WHERE {is_ranked} ORDER BY {order} DESC, id LIMIT {LISTED}");
    let query = format!("WITH best AS ({best}) {} ORDER BY place, id", board.select("best"));
    db.rows(&query, &[])?.iter().map(|row| board.read(row)).collect()
}

pub(super) fn rank_of(db: &dyn Db, id: PlayerId, by: Ranking) -> Outcome<Option<Leader>> {
    let board = Board::of(by);
    let query = format!("{} WHERE id = ?1 AND {}", board.select("players"), board.is_ranked);
    db.row(&query, params![id.0])?.map(|row| board.read(&row)).transpose()
}
