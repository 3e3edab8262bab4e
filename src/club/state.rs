//! A club's members, and what each may do.

use blackjack_protocol::message::Role;
use blackjack_protocol::{Code, Error, Name};

use crate::model::{ClubId, ClubRef, PlayerId};

const MOST_MEMBERS: usize = 200;
pub(crate) const MOST_CLUBS_EACH: usize = 20;

pub(crate) struct Club {
    id: ClubId,
    name: Name,
    invitation: String,
    season: u32,
    /// In the order that they joined.
    members: Vec<Member>,
}

pub(crate) struct Member {
    pub(crate) id: PlayerId,
    pub(crate) name: Name,
    pub(crate) role: Role,
    pub(crate) is_account: bool,
    pub(crate) is_admin: bool,
    pub(crate) is_online: bool,
    /// Where they sit or watch, if that is public or the club's own.
    pub(crate) table: Option<Name>,
}

#[derive(Clone)]
pub(crate) enum Command {
    /// By someone who has the invitation.
    Join,
    Leave,
    /// Their account is being deleted, so an owner cannot be asked to choose an heir.
    Vanish,
    NewInvitation(String),
    /// With the invitation that replaces the one they know.
    Remove(Name, String),
    SetRole(Name, Role),
    CloseSeason,
    Delete,
}

#[derive(Clone, PartialEq)]
pub(crate) enum Change {
    Joined(PlayerId),
    Left(PlayerId),
    Role(PlayerId, Role),
    Invitation(String),
    NextSeason,
    Deleted,
}

/// The same for a club that is not there and for one that is closed to the asker.
pub(crate) fn no_such_club(name: &Name) -> Error {
    Error::new(Code::NoSuchClub, format!("You are in no club called {name}.")).advise("clubs", "see yours")
}

fn not_allowed<T>(message: impl Into<String>) -> Result<T, Error> {
    Err(Error::new(Code::NotAllowed, message))
}

impl Club {
    pub(crate) fn new(ClubRef { id, name }: ClubRef, invitation: String, season: u32, members: Vec<Member>) -> Club {
        Club { id, name, invitation, season, members }
    }

    pub(crate) fn id(&self) -> ClubId {
        self.id
    }

    pub(crate) fn name(&self) -> &Name {
        &self.name
    }

    pub(crate) fn to_ref(&self) -> ClubRef {
        ClubRef { id: self.id, name: self.name.clone() }
    }

    pub(crate) fn invitation(&self) -> &str {
        &self.invitation
    }

    pub(crate) fn season(&self) -> u32 {
        self.season
    }

    pub(crate) fn members(&self) -> &[Member] {
        &self.members
    }

    pub(crate) fn online(&self) -> impl Iterator<Item = PlayerId> {
        self.members.iter().filter(|member| member.is_online).map(|member| member.id)
    }

    pub(crate) fn role_of(&self, id: PlayerId) -> Result<Role, Error> {
        let member = self.members.iter().find(|member| member.id == id);
        member.map(|member| member.role).ok_or_else(|| no_such_club(&self.name))
    }

    /// What a command changes. A club always has one owner, who has an account.
    pub(crate) fn handle(&self, by: PlayerId, command: Command) -> Result<Vec<Change>, Error> {
        Ok(match command {
            Command::Join if self.role_of(by).is_ok() => Vec::new(),
            Command::Join if self.members.len() >= MOST_MEMBERS => {
                return not_allowed(format!("That club has all its {MOST_MEMBERS} members."));
            }
            Command::Join => vec![Change::Joined(by)],
            Command::Leave | Command::Vanish if self.role_of(by)? != Role::Owner => vec![Change::Left(by)],
            Command::Leave => {
                return not_allowed(format!("You own {}. Hand it over to another member, or delete it.", self.name));
            }
            Command::Vanish => {
                let others = self.members.iter().filter(|member| member.id != by && member.is_account);
                match others.rev().max_by_key(|member| member.role) {
                    Some(heir) => vec![Change::Left(by), Change::Role(heir.id, Role::Owner)],
                    None => vec![Change::Deleted],
                }
            }
            Command::NewInvitation(invitation) => {
                self.require(by, Role::Moderator, "replace the invitation")?;
                vec![Change::Invitation(invitation)]
            }
            Command::Remove(name, invitation) => {
                let role = self.require(by, Role::Moderator, "remove a member")?;
                let member = self.other_member(by, &name)?;
                if member.role >= role {
                    return not_allowed("A moderator can remove only ordinary members.");
                }
                vec![Change::Left(member.id), Change::Invitation(invitation)]
            }
            Command::SetRole(name, role) => {
                self.require(by, Role::Owner, "give out roles")?;
                let member = self.other_member(by, &name)?;
                if role > Role::Member && !member.is_account {
                    return not_allowed(format!("{} is a guest, and must register first.", member.name));
                }
                let steps_down = (role == Role::Owner).then_some(Change::Role(by, Role::Moderator));
                steps_down.into_iter().chain([Change::Role(member.id, role)]).collect()
            }
            Command::CloseSeason => {
                self.require(by, Role::Owner, "close a season").map(|_| vec![Change::NextSeason])?
            }
            Command::Delete => self.require(by, Role::Owner, "delete the club").map(|_| vec![Change::Deleted])?,
        })
    }

    fn require(&self, id: PlayerId, least: Role, to: &str) -> Result<Role, Error> {
        let who = if least == Role::Owner { "The owner" } else { "The owner and the moderators" };
        match self.role_of(id)? {
            role if role >= least => Ok(role),
            _ => not_allowed(format!("{who} can {to}, and nobody else.")),
        }
    }

    fn other_member(&self, by: PlayerId, name: &Name) -> Result<&Member, Error> {
        match self.members.iter().find(|member| member.name.key() == name.key()) {
            Some(member) if member.id == by => not_allowed("That is you. Name another member."),
            Some(member) => Ok(member),
            None => {
                Err(Error::new(Code::NoSuchPlayer, format!("No member of {} is called {name}.", self.name)).name(name))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::ChaCha20Rng;
    use rand::{RngExt, SeedableRng};

    use super::*;

    fn member(id: PlayerId, role: Role) -> Member {
        let (name, is_account) = (id.guest_name(), id.0 % 2 == 0);
        Member { id, name, role, is_account, is_admin: false, is_online: true, table: None }
    }

    #[test]
    fn whatever_anyone_asks_a_club_keeps_one_owner_with_an_account_and_strangers_change_nothing() {
        let (mut random, mut accepted) = (ChaCha20Rng::seed_from_u64(1), 0);
        let founded = || {
            let name = ClubRef { id: ClubId(1), name: "friday".parse().unwrap() };
            Club::new(name, String::new(), 1, vec![member(PlayerId(0), Role::Owner)])
        };
        let mut club = founded();
        for _ in 0..20_000 {
            let [by, other] = [(); 2].map(|()| PlayerId(random.random_range(0..6)));
            let command = match random.random_range(0..9) {
                0..3 => Command::Join,
                3 => Command::Leave,
                4 => Command::Vanish,
                5 => Command::Remove(other.guest_name(), String::new()),
                role => Command::SetRole(other.guest_name(), [Role::Member, Role::Moderator, Role::Owner][role - 6]),
            };
            let is_stranger = club.role_of(by).is_err();
            for change in club.handle(by, command).unwrap_or_default() {
                assert!(!is_stranger || change == Change::Joined(by));
                accepted += 1;
                match change {
                    Change::Joined(id) => club.members.push(member(id, Role::Member)),
                    Change::Left(id) => club.members.retain(|member| member.id != id),
                    Change::Role(id, role) => club.members.iter_mut().find(|it| it.id == id).unwrap().role = role,
                    Change::Deleted => club = founded(),
                    Change::Invitation(_) | Change::NextSeason => {}
                }
            }
            assert_eq!(club.members.iter().filter(|member| member.role == Role::Owner).count(), 1);
            assert!(club.members.iter().all(|member| member.is_account || member.role == Role::Member));
        }
        assert!(accepted > 5000);
    }
}
