//! The players in memory: all who are connected or at a table, and those who were a moment ago.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::Deref;
use std::sync::Arc;
use std::time::Duration;

use blackjack_engine::Chips;
use blackjack_protocol::{Error, Name};
use parking_lot::RwLock;
use tokio::sync::{Mutex, OwnedMutexGuard};

use super::names::{Names, check_unreserved, name_taken};
use super::{Order, Player};
use crate::clock::Clock;
use crate::mail::{self, Dismissal, Mailbox};
use crate::model::stored::{self, TokenHash};
use crate::model::{Absence, Command, Move, PlayerId, Time};
use crate::store::{ClubStore, Cutoffs, Store, Unavailable};

pub(crate) struct Players {
    registry: RwLock<Registry>,
    store: Store,
    clock: Clock,
}

#[derive(Default)]
struct Registry {
    all: BTreeMap<PlayerId, Entry>,
    names: Names,
    guest_tokens: HashMap<TokenHash, PlayerId>,
    /// Those with no connection, and since when.
    away: BTreeMap<PlayerId, Time>,
    /// Guests whom the store is deleting.
    expiring: HashSet<PlayerId>,
    /// Goes up whenever a record that was read before may have gone out of date.
    epoch: u64,
    is_stopping: bool,
    club: Option<ClubStore>,
}

#[derive(Clone)]
struct Entry {
    player: Arc<Player>,
    /// Held by the player's connection.
    control: Arc<Mutex<()>>,
    /// Held by the one connection that is taking over, so that each has someone to dismiss.
    turnstile: Arc<Mutex<()>>,
}

/// The right to act as a player, which one connection has at a time.
pub(crate) struct Control {
    player: Arc<Player>,
    players: Arc<Players>,
    _held: OwnedMutexGuard<()>,
}

impl Deref for Control {
    type Target = Arc<Player>;

    fn deref(&self) -> &Arc<Player> {
        &self.player
    }
}

impl Drop for Control {
    fn drop(&mut self) {
        let (player, mut registry) = (&self.player, self.players.registry.write());
        player.connect(None);
        if player.name() != player.id().guest_name() {
            registry.share_name(player);
        }
        if player.is_stored() || !player.is_idle() {
            registry.away.insert(player.id(), self.players.clock.now());
        } else {
            registry.remove(player.id());
        }
    }
}

impl Registry {
    fn insert(&mut self, player: Player) -> Entry {
        self.names.add(&player.name(), player.id());
        self.guest_tokens.extend(player.guest_token().map(|token| (token, player.id())));
        let entry = Entry { player: Arc::new(player), control: Arc::default(), turnstile: Arc::default() };
        self.all.insert(entry.player.id(), entry.clone());
        entry
    }

    fn remove(&mut self, id: PlayerId) {
        self.away.remove(&id);
        let Some(Entry { player, .. }) = self.all.remove(&id) else { return };
        self.names.remove(&player.name(), id);
        player.guest_token().map(|token| self.guest_tokens.remove(&token));
        let Some(club) = &self.club else { return };
        if player.name() != id.guest_name() {
            club.keep_name(id, None);
        }
        if player.is_stored() {
            club.release_player(id);
        }
    }

    /// Tells the club's other servers what a player goes by, and whether they are here.
    fn share_name(&self, player: &Player) {
        let kept = || Some((player.name(), player.mailbox().is_none()));
        self.club.iter().for_each(|club| club.keep_name(player.id(), kept()));
    }

    fn take_name_from(&mut self, id: PlayerId, is_forced: bool) -> bool {
        let Some(old) = self.all.get(&id).and_then(|entry| entry.player.give_up_name(is_forced)) else { return false };
        self.names.remove(&old, id);
        self.names.add(&id.guest_name(), id);
        self.club.iter().for_each(|club| club.keep_name(id, None));
        true
    }
}

impl Players {
    pub(crate) fn new(store: Store, clock: Clock) -> Players {
        Players { registry: RwLock::new(Registry { club: store.club(), ..Registry::default() }), store, clock }
    }

    pub(crate) fn get(&self, id: PlayerId) -> Option<Arc<Player>> {
        self.registry.read().all.get(&id).map(|entry| entry.player.clone())
    }

    pub(crate) fn chosen(&self, is_chosen: impl Fn(&Player) -> bool) -> Vec<Arc<Player>> {
        self.registry.read().all.values().map(|entry| &entry.player).filter(|it| is_chosen(it)).cloned().collect()
    }

    pub(super) fn guest_with(&self, token: TokenHash) -> Option<PlayerId> {
        self.registry.read().guest_tokens.get(&token).copied()
    }

    /// In a club, for a player whom this server has just come to hold.
    pub(super) fn add_stored(&self, stored: stored::Player) -> Arc<Player> {
        self.load(&mut self.registry.write(), stored)
    }

    /// Ends a player's connection and drops them from memory, unless another here is about to take them.
    pub(super) async fn hand_over(self: &Arc<Self>, id: PlayerId) {
        let Some(player) = self.get(id) else {
            return self.store.club().map_or((), |club| club.release_player(id));
        };
        let was_connected = player.mailbox().is_some();
        let control = self.take_control(&player, mail::channel().0).await;
        if let Some(table) = player.place().table().filter(|_| was_connected) {
            table.send(Order::Command(Command::Move(id, Move::Drop(Absence::Expected))), None);
        }
        drop((control, player));
        let mut registry = self.registry.write();
        if registry.all.get(&id).is_some_and(|entry| Arc::strong_count(&entry.player) == 1) {
            registry.remove(id);
        }
    }

    /// Whoever in memory goes by this name.
    pub(crate) fn named(&self, name: &Name) -> Option<PlayerId> {
        self.registry.read().names.holders(name).first().copied()
    }

    /// Brings a token's player into memory.
    pub(crate) async fn find(&self, token: TokenHash) -> Result<Option<Arc<Player>>, Unavailable> {
        loop {
            let epoch = {
                let registry = self.registry.read();
                if let Some(entry) = registry.guest_tokens.get(&token).and_then(|id| registry.all.get(id)) {
                    return Ok(Some(entry.player.clone()));
                }
                registry.epoch
            };
            let Some(stored) = self.store.find_player(token).await? else { return Ok(None) };
            let mut registry = self.registry.write();
            if registry.expiring.contains(&stored.id) {
                return Ok(None);
            } else if registry.epoch == epoch {
                return Ok(Some(self.load(&mut registry, stored)));
            }
        }
    }

    /// Brings in the people of the stored tables, before anyone can connect.
    pub(crate) async fn restore(&self, ids: Vec<PlayerId>) -> Result<(), Unavailable> {
        let found = self.store.find_players(ids).await?;
        let mut registry = self.registry.write();
        found.into_iter().for_each(|stored| drop(self.load(&mut registry, stored)));
        Ok(())
    }

    fn load(&self, registry: &mut Registry, stored: stored::Player) -> Arc<Player> {
        if let Some(entry) = registry.all.get(&stored.id) {
            return entry.player.clone();
        }
        registry.away.insert(stored.id, self.clock.now());
        registry.insert(Player::load(stored, self.store.clone(), self.clock)).player
    }

    pub(crate) fn new_guest(self: &Arc<Self>, chips: Chips, mailbox: Mailbox) -> Control {
        let entry = self.registry.write().insert(Player::new_guest(chips, self.store.clone(), self.clock));
        let held = entry.control.try_lock_owned().expect("a new guest has no token or table to be found by");
        self.connect(entry.player, held, mailbox)
    }

    /// Takes control of a player who has no connection.
    pub(crate) fn try_control(self: &Arc<Self>, player: &Player, mailbox: Mailbox) -> Option<Control> {
        let entry = self.registry.read().all.get(&player.id())?.clone();
        let _turn = entry.turnstile.try_lock().ok()?;
        Some(self.connect(entry.player, entry.control.try_lock_owned().ok()?, mailbox))
    }

    /// Takes control, ending any connection that has it. The caller must control nobody whom another could be waiting
    /// for. `None` if the player has been deleted.
    pub(crate) async fn take_control(self: &Arc<Self>, player: &Player, mailbox: Mailbox) -> Option<Control> {
        let entry = self.registry.read().all.get(&player.id())?.clone();
        let _turn = entry.turnstile.lock().await;
        player.dismiss(Dismissal::TakenOver);
        Some(self.connect(entry.player, entry.control.lock_owned().await, mailbox))
    }

    fn connect(self: &Arc<Self>, player: Arc<Player>, held: OwnedMutexGuard<()>, mailbox: Mailbox) -> Control {
        let mut registry = self.registry.write();
        registry.away.remove(&player.id());
        player.connect(Some(mailbox));
        if registry.is_stopping {
            player.dismiss(Dismissal::Stopping);
        } else if player.is_stale() {
            player.dismiss(Dismissal::LostTouch);
        }
        Control { player, players: self.clone(), _held: held }
    }

    pub(crate) fn give_token(&self, guest: &Player, token: TokenHash) {
        guest.set_guest_token(token);
        self.registry.write().guest_tokens.insert(token, guest.id());
    }

    /// Refuses a name that [`Players::claim_name`] would, and changes nothing.
    pub(crate) fn check_name(&self, player: &Player, name: &Name) -> Result<(), Error> {
        check_unreserved(name)?;
        let holders = self.registry.read().names.holders(name);
        let mut others = holders.into_iter().filter(|&id| id != player.id()).filter_map(|id| self.get(id));
        if others.any(|other| other.is_account() || other.mailbox().is_some()) { Err(name_taken(name)) } else { Ok(()) }
    }

    /// Holds a name for a player until [`Players::release_name`], taking it from a guest who is away.
    pub(crate) fn claim_name(&self, player: &Player, name: &Name) -> Result<(), Error> {
        check_unreserved(name)?;
        let mut registry = self.registry.write();
        while let Some(holder) = registry.names.holders(name).into_iter().find(|&holder| holder != player.id()) {
            if !registry.take_name_from(holder, false) {
                return Err(name_taken(name));
            }
            registry.names.remove(name, holder);
        }
        registry.names.add(name, player.id());
        Ok(())
    }

    /// Gives back a name that a player has claimed, unless they now go by it.
    pub(crate) fn release_name(&self, player: &Player, name: &Name) {
        let mut registry = self.registry.write();
        registry.names.remove(name, player.id());
        registry.names.add(&player.name(), player.id());
        registry.share_name(player);
    }

    /// Takes the name of a guest who is away, or of any guest if `is_forced`.
    pub(crate) fn take_name_from(&self, guest: PlayerId, is_forced: bool) {
        self.registry.write().take_name_from(guest, is_forced);
    }

    /// Gives a player a name that they have claimed. Becoming an account ends a guest's token.
    pub(crate) fn rename(&self, player: &Player, name: Name, makes_account: bool) {
        player.guest_token().filter(|_| makes_account).map(|token| self.registry.write().guest_tokens.remove(&token));
        self.release_name(player, &player.rename(name, makes_account));
    }

    /// Forgets an account that the store has deleted.
    pub(crate) fn forget(&self, id: PlayerId) {
        let mut registry = self.registry.write();
        registry.remove(id);
        registry.epoch += 1;
    }

    /// Drops from memory those who have been away for `linger` and whom nothing needs, once the store has all of
    /// them. Past `most` absentees, nobody lingers.
    pub(crate) async fn unload_absent(&self, linger: Duration, most: usize) {
        let (now, mut due) = (self.clock.now(), Vec::new());
        {
            let registry = self.registry.read();
            let linger = if registry.away.len() > most { Duration::ZERO } else { linger };
            let is_idle = |id| registry.all.get(id).is_none_or(|entry| entry.player.is_idle());
            due.extend(
                registry
                    .away
                    .iter()
                    .filter(|&(id, &since)| since + linger <= now && is_idle(id))
                    .map(|(&id, &at)| (id, at)),
            );
        }
        if due.is_empty() {
            return;
        }
        let is_written = self.store.flush().await.is_ok();
        let mut registry = self.registry.write();
        registry.epoch += 1;
        for (id, since) in due {
            let can_go =
                |Entry { player, .. }: &Entry| Arc::strong_count(player) == 1 && (is_written || !player.is_stored());
            if registry.away.get(&id) == Some(&since) && registry.all.get(&id).is_none_or(can_go) {
                registry.remove(id);
            }
        }
    }

    /// Deletes some of the guests who have stayed away for too long.
    pub(crate) async fn expire_guests(&self, cutoffs: Cutoffs) -> Result<(), Unavailable> {
        let epoch = self.registry.read().epoch;
        let mut ids = self.store.expired_guests(cutoffs).await?;
        {
            let mut registry = self.registry.write();
            ids.retain(|id| registry.all.get(id).inspect(|entry| entry.player.touch()).is_none());
            if ids.is_empty() || registry.epoch != epoch {
                return Ok(());
            }
            registry.expiring = ids.iter().copied().collect();
        }
        let deleted = self.store.delete_players(ids).await;
        let mut registry = self.registry.write();
        registry.expiring.clear();
        registry.epoch += 1;
        deleted
    }

    /// Ends every connection, and any that is yet to find its player.
    pub(crate) fn dismiss_all(&self) {
        let mut registry = self.registry.write();
        registry.is_stopping = true;
        registry.all.values().for_each(|entry| entry.player.dismiss(Dismissal::Stopping));
    }

    #[cfg(test)]
    pub(crate) fn in_memory(&self) -> usize {
        self.registry.read().all.len()
    }
}
