//! Clubs and their members.

use blackjack_protocol::message::{ClubInfo, Role};
use blackjack_protocol::{Code, Error, Name};

use super::job::Locks;
use super::job::Urgency::NowOrNever;
use super::params::{Param, params};
use super::sql::{Db, Outcome, Row};
use super::{Pending, Store, accounts, names};
use crate::club::{Change, Club, Command, MOST_CLUBS_EACH, Member, no_such_club};
use crate::model::{ClubId, ClubRef, PlayerId};

#[derive(Clone)]
pub(crate) enum ClubKey {
    Name(Name),
    Invitation(String),
}

fn role(row: &Row, column: usize) -> Outcome<Role> {
    let stored: String = row.get(column)?;
    Ok([Role::Owner, Role::Moderator].into_iter().find(|role| role.name() == stored).unwrap_or(Role::Member))
}

/// `is_connected` is a condition on a row of `players`.
fn find(db: &dyn Db, column: &str, value: impl Param, is_connected: &str) -> Outcome<Option<Club>> {
    let query = format!("SELECT id, name, invitation, season FROM clubs WHERE {column} = ?1");
    let Some(club) = db.row(&query, params![value])? else { return Ok(None) };
    let id = ClubId(club.get(0)?);
    let query = format!(
        "SELECT id, name, {}, role, password_hash IS NOT NULL, admin, {is_connected},
             (SELECT min(holdings.name) FROM holdings
              WHERE holdings.player = id AND kind = 'place' AND (is_public OR holdings.club = ?1))
         FROM members JOIN players ON id = player WHERE members.club = ?1 ORDER BY number",
        names::HAS_NAME
    );
    let member = |row: &Row| {
        let id = PlayerId(row.get(0)?);
        Ok(Member {
            id,
            name: if row.get(2)? { row.parse(1, str::parse)? } else { id.guest_name() },
            role: role(row, 3)?,
            is_account: row.get(4)?,
            is_admin: row.get(5)?,
            is_online: row.get(6)?,
            table: row.name(7)?,
        })
    };
    let members = db.rows(&query, params![id.0])?.iter().map(member).collect::<Outcome<_>>()?;
    Ok(Some(Club::new(ClubRef { id, name: club.parse(1, str::parse)? }, club.get(2)?, club.get(3)?, members)))
}

fn with_key(db: &dyn Db, key: &ClubKey, is_connected: &str) -> Outcome<Result<Club, Error>> {
    Ok(match key {
        ClubKey::Name(name) => find(db, "name_key", name.key(), is_connected)?.ok_or_else(|| no_such_club(name)),
        ClubKey::Invitation(code) => find(db, "invitation", code, is_connected)?.ok_or_else(|| {
            Error::new(Code::NoSuchClub, "No club has that invitation. It may have been replaced, so ask for it again.")
        }),
    })
}

fn ids_of(db: &dyn Db, player: PlayerId) -> Outcome<Vec<i64>> {
    db.rows("SELECT club FROM members WHERE player = ?1", params![player.0])?.iter().map(|row| row.get(0)).collect()
}

fn room_for_one_more(db: &dyn Db, player: PlayerId) -> Outcome<Result<(), Error>> {
    let full = || Error::new(Code::NotAllowed, format!("You are in {MOST_CLUBS_EACH} clubs. Leave one first."));
    Ok(if ids_of(db, player)?.len() < MOST_CLUBS_EACH { Ok(()) } else { Err(full()) })
}

fn apply(db: &dyn Db, ClubId(club): ClubId, change: &Change) -> Outcome<()> {
    match change {
        Change::Joined(id) => {
            let insert =
                "INSERT INTO members SELECT ?1, ?2, coalesce(max(number), 0) + 1, ?3 FROM members WHERE club = ?1";
            db.run(insert, params![club, id.0, Role::Member.name()])
        }
        Change::Left(id) => {
            accounts::refresh(db, *id)?;
            db.run("DELETE FROM members WHERE club = ?1 AND player = ?2", params![club, id.0])
        }
        Change::Role(id, role) => {
            db.run("UPDATE members SET role = ?3 WHERE club = ?1 AND player = ?2", params![club, id.0, role.name()])
        }
        Change::Invitation(code) => db.run("UPDATE clubs SET invitation = ?2 WHERE id = ?1", params![club, code]),
        Change::NextSeason => db.run("UPDATE clubs SET season = season + 1 WHERE id = ?1", params![club]),
        Change::Deleted => {
            for member in db.rows("SELECT player FROM members WHERE club = ?1 ORDER BY player", params![club])? {
                accounts::refresh(db, PlayerId(member.get(0)?))?;
            }
            db.run("DELETE FROM clubs WHERE id = ?1", params![club])
        }
    }
}

/// Takes a player who is being deleted out of their clubs.
pub(super) fn forget(db: &dyn Db, player: PlayerId) -> Outcome<()> {
    for id in ids_of(db, player)? {
        let changes = find(db, "id", id, "FALSE")?.and_then(|club| club.handle(player, Command::Vanish).ok());
        changes.iter().flatten().try_for_each(|change| apply(db, ClubId(id), change))?;
    }
    Ok(())
}

impl Store {
    pub(crate) fn club(&self, key: ClubKey) -> Pending<Result<Club, Error>> {
        let is_connected = self.is_connected();
        self.read(move |db| with_key(db, &key, &is_connected))
    }

    /// In the order of their names.
    pub(crate) fn clubs_of(&self, player: PlayerId) -> Pending<Vec<(ClubId, ClubInfo)>> {
        let count = "SELECT count(*) FROM members AS other JOIN players ON players.id = other.player
                     WHERE other.club = clubs.id";
        let query = format!(
            "SELECT id, name, role, ({count}), ({count} AND {})
             FROM members JOIN clubs ON id = club WHERE player = ?1 ORDER BY name_key",
            self.is_connected()
        );
        let line = |row: &Row| {
            let (name, members, online) = (row.parse(1, str::parse)?, row.get(3)?, row.get(4)?);
            Ok((ClubId(row.get(0)?), ClubInfo { name, role: role(row, 2)?, members, online }))
        };
        self.read(move |db| db.rows(&query, params![player.0])?.iter().map(line).collect())
    }

    /// With no club: of any.
    pub(crate) fn is_member(&self, player: PlayerId, club: Option<ClubId>) -> Pending<bool> {
        self.read(move |db| Ok(ids_of(db, player)?.iter().any(|&id| club.is_none_or(|club| club == ClubId(id)))))
    }

    pub(crate) fn add_club(&self, club: ClubRef, invitation: String, owner: PlayerId) -> Pending<Result<(), Error>> {
        self.write(NowOrNever, Locks::of(owner).and_names(), move |db| {
            let (ClubRef { id, name }, room) = (&club, room_for_one_more(db, owner)?);
            let insert = "INSERT INTO clubs (id, name, name_key, invitation) VALUES (?1, ?2, ?3, ?4)
                          ON CONFLICT DO NOTHING RETURNING 1";
            if room.is_err() {
                return Ok(room);
            } else if !db.exists(insert, params![id.0, name.as_str(), name.key(), invitation])? {
                let taken = format!(
                    "A club is already called {name}. Ask a member for its invitation, or choose another name."
                );
                return Ok(Err(Error::new(Code::NameTaken, taken)));
            }
            [Change::Joined(owner), Change::Role(owner, Role::Owner)]
                .iter()
                .try_for_each(|it| apply(db, *id, it))
                .map(Ok)
        })
    }

    /// Returns the club as it was, and what has changed.
    pub(crate) fn change_club(
        &self,
        key: ClubKey,
        by: PlayerId,
        command: Command,
    ) -> Pending<Result<(Club, Vec<Change>), Error>> {
        let is_connected = self.is_connected();
        self.write(NowOrNever, Locks::of(by).and_names(), move |db| {
            let room = room_for_one_more(db, by)?;
            let decided = with_key(db, &key, &is_connected)?.and_then(|club| {
                let changes = club.handle(by, command.clone())?;
                if changes.contains(&Change::Joined(by)) { room.map(|()| (club, changes)) } else { Ok((club, changes)) }
            });
            if let Ok((club, changes)) = &decided {
                changes.iter().try_for_each(|change| apply(db, club.id(), change))?;
            }
            Ok(decided)
        })
    }
}
