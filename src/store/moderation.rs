//! Admins, bans and silences, and the list of reports and of all that was done about them.

use blackjack_protocol::message::{self, ReportKind};
use blackjack_protocol::{Code, Error, Name};

use super::job::Locks;
use super::job::Urgency::NowOrNever;
use super::params::params;
use super::sql::{Db, Outcome, Row, to_json};
use super::{Pending, Store, accounts, names, players};
use crate::model::stored::{Player, Report};
use crate::model::{Origin, PlayerId, Timestamp};

/// Of players' reports. Acts of moderation are all kept.
const REPORTS_KEPT: u32 = 10_000;

/// A condition on a row of `players`, with the time as `?1`.
pub(super) const BAN_HAS_ENDED: &str = "banned AND banned_until <= ?1";

pub(super) fn named(db: &dyn Db, name: &Name) -> Outcome<Result<Player, Error>> {
    let found = match (players::account_named(db, name)?, PlayerId::of_guest(name)) {
        (Some(account), _) => Some(account),
        // An account's number is not its name.
        (None, Some(id)) => players::with_id(db, id)?.filter(|player| player.password_hash.is_none()),
        (None, None) => names::holder(db, name)?.map(|id| players::with_id(db, id)).transpose()?.flatten(),
    };
    let nobody = format!("There is no account {name}, and no guest of that name.");
    Ok(found.ok_or_else(|| Error::new(Code::NoSuchPlayer, nobody).name(name)))
}

/// A banned guest may since have lost their name to someone else.
pub(super) fn named_for(db: &dyn Db, kind: ReportKind, name: &Name) -> Outcome<Result<Player, Error>> {
    if kind == ReportKind::Unban {
        for row in db.rows("SELECT id, name FROM players WHERE banned ORDER BY banned_at DESC", &[])? {
            if row.parse(1, str::parse::<Name>)?.key() == name.key()
                && let Some(player) = players::with_id(db, PlayerId(row.get(0)?))?
            {
                return Ok(Ok(player));
            }
        }
    }
    named(db, name)
}

/// Does what a report says to the player that it is `about`, and lists it.
pub(super) fn apply(db: &dyn Db, report: &Report, about: Option<PlayerId>) -> Outcome<()> {
    about.map_or(Ok(()), |id| change(db, report, id))?;
    let insert = "INSERT INTO reports SELECT coalesce(max(number), 0) + 1, ?1, ?2 FROM reports";
    db.run(insert, params![report.kind == ReportKind::Report, to_json(report)?])?;
    let cut = "DELETE FROM reports WHERE by_player
               AND number <= (SELECT number FROM reports WHERE by_player ORDER BY number DESC LIMIT 1 OFFSET ?1)";
    db.run(cut, params![REPORTS_KEPT])
}

fn change(db: &dyn Db, report: &Report, id: PlayerId) -> Outcome<()> {
    match report.kind {
        ReportKind::Silence => {
            db.run("UPDATE players SET silenced_until = ?2 WHERE id = ?1", params![id.0, report.until().0])
        }
        ReportKind::Ban => {
            let ban = "UPDATE players SET banned = TRUE, banned_at = ?2, banned_until = ?3, barred_until = ?4,
                           ban_reason = ?5 WHERE id = ?1";
            db.run(
                ban,
                params![id.0, report.time.0, report.until().0, report.address_barred_until().0, report.reason],
            )?;
            accounts::evict(db, id)
        }
        ReportKind::Unban => {
            db.run(
                "DELETE FROM evictions WHERE player IN (SELECT id FROM players WHERE id = ?1 AND banned)",
                params![id.0],
            )?;
            db.run("UPDATE players SET banned = FALSE, silenced_until = 0 WHERE id = ?1", params![id.0])
        }
        ReportKind::MakeAdmin | ReportKind::UndoAdmin => {
            db.run("UPDATE players SET admin = ?2 WHERE id = ?1", params![id.0, report.kind == ReportKind::MakeAdmin])?;
            accounts::refresh(db, id)
        }
        ReportKind::Report | ReportKind::Kick | ReportKind::Unkick | ReportKind::Announce => Ok(()),
    }
}

pub(super) fn end_bans(db: &dyn Db, now: Timestamp) -> Outcome<()> {
    db.run(&format!("UPDATE players SET banned = FALSE WHERE {BAN_HAS_ENDED}"), params![now.0])
}

/// Newest first, with the `before` of the next page if there is one.
pub(super) fn page(db: &dyn Db, before: u64, count: usize) -> Outcome<(Vec<message::Report>, Option<u64>)> {
    let query = "SELECT number, record FROM reports WHERE number < ?1 ORDER BY number DESC LIMIT ?2";
    let rows = db.rows(query, params![before, count + 1])?;
    let read = |row: &Row| Ok(row.json::<Report>(1)?.numbered(row.get(0)?));
    let reports: Vec<_> = rows.iter().take(count).map(read).collect::<Outcome<_>>()?;
    let next = reports.last().filter(|_| rows.len() > count).map(|last| last.number);
    Ok((reports, next))
}

impl Store {
    /// Whom an act of this kind would be about: an account, or the guest who last had the name.
    pub(crate) fn player_named(&self, kind: ReportKind, name: Name) -> Pending<Result<Player, Error>> {
        self.read(move |db| named_for(db, kind, &name))
    }

    pub(crate) fn moderate(&self, report: Report, about: Option<PlayerId>) -> Pending<()> {
        let locks = Locks { players: about.into_iter().collect(), names: true };
        self.write(NowOrNever, locks, move |db| apply(db, &report, about))
    }

    pub(crate) fn reports(&self, before: u64, count: usize) -> Pending<(Vec<message::Report>, Option<u64>)> {
        self.read(move |db| page(db, before, count))
    }

    pub(crate) fn admins(&self) -> Pending<Vec<PlayerId>> {
        self.read(|db| {
            db.rows("SELECT id FROM players WHERE admin", &[])?.iter().map(|it| it.get(0).map(PlayerId)).collect()
        })
    }

    /// Lifts the bans that have run out.
    pub(crate) fn end_bans(&self, now: Timestamp) -> Pending<()> {
        self.write(NowOrNever, Locks::NAMES, move |db| end_bans(db, now))
    }

    /// Until when a ban that came before this player keeps them from their address, if one does.
    pub(crate) fn barred_until(&self, Origin { address, born }: Origin, now: Timestamp) -> Pending<Option<Timestamp>> {
        self.read(move |db| {
            let query = "SELECT barred_until FROM players WHERE banned AND address = ?1 AND banned_at < ?2
                         AND barred_until > ?3 ORDER BY barred_until DESC LIMIT 1";
            db.row(query, params![address.to_string(), born.0, now.0])?.map(|row| row.get(0).map(Timestamp)).transpose()
        })
    }
}
