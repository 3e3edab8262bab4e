//! The players who are connected to this server, and the way to those who are connected to another.

use std::collections::BTreeMap;
use std::sync::Arc;

use parking_lot::Mutex;

use super::{Dismissal, Frame, Mail, Mailbox, Routes};
use crate::model::{Claim, PlayerId};

#[derive(Default)]
pub(crate) struct Online {
    state: Mutex<State>,
    routes: Routes,
}

#[derive(Default)]
struct State {
    players: BTreeMap<PlayerId, (Claim, Mailbox)>,
    is_stopping: bool,
}

/// A player's entry in [`Online`], for as long as it is held and no later claim replaces it.
pub(crate) struct Presence {
    online: Arc<Online>,
    claim: Claim,
}

impl Presence {
    pub(crate) fn claim(&self) -> Claim {
        self.claim
    }
}

impl Drop for Presence {
    fn drop(&mut self) {
        let players = &mut self.online.state.lock().players;
        if players.get(&self.claim.player).is_some_and(|(claim, _)| *claim == self.claim) {
            players.remove(&self.claim.player);
        }
    }
}

impl Online {
    pub(crate) fn routes(&self) -> &Routes {
        &self.routes
    }

    /// Of two connections with the same player, the one with the earlier claim is ended.
    pub(crate) fn enter(self: &Arc<Self>, claim: Claim, mailbox: Mailbox) -> Presence {
        let mut state = self.state.lock();
        if state.is_stopping {
            mailbox.send(Mail::Dismiss(Dismissal::Stopping));
        }
        match state.players.get(&claim.player) {
            Some(&(later, _)) if later.number > claim.number => mailbox.send(Mail::Replaced(later)),
            _ => {
                let earlier = state.players.insert(claim.player, (claim, mailbox));
                earlier.into_iter().for_each(|(_, mailbox)| mailbox.send(Mail::Replaced(claim)));
            }
        }
        Presence { online: self.clone(), claim }
    }

    /// Says whether the player is connected to this server.
    pub(crate) fn tell_here(&self, player: PlayerId, mail: Mail) -> bool {
        self.state.lock().players.get(&player).map(|(_, mailbox)| mailbox.send(mail)).is_some()
    }

    pub(crate) fn tell_elsewhere(&self, player: PlayerId, mail: &Mail) {
        self.routes.broadcast(|| Frame::ToPlayers(vec![player], mail.clone()));
    }

    /// It is lost if the player is connected nowhere, so the store must have whatever they need to know.
    pub(crate) fn tell(&self, player: PlayerId, mail: Mail) {
        self.tell_each(vec![player], &mail);
    }

    pub(crate) fn tell_each(&self, mut players: Vec<PlayerId>, mail: &Mail) {
        players.retain(|&player| !self.tell_here(player, mail.clone()));
        if !players.is_empty() {
            self.routes.broadcast(|| Frame::ToPlayers(players.clone(), mail.clone()));
        }
    }

    /// To every connection of every server's.
    pub(crate) fn tell_everywhere(&self, mail: &Mail) {
        self.tell_all(mail);
        self.routes.broadcast(|| Frame::ToAll(mail.clone()));
    }

    /// To every connection of this server's.
    pub(crate) fn tell_all(&self, mail: &Mail) {
        self.state.lock().players.values().for_each(|(_, mailbox)| mailbox.send(mail.clone()));
    }

    /// Ends every connection, and any that is yet to come.
    pub(crate) fn dismiss_all(&self) {
        self.state.lock().is_stopping = true;
        self.tell_all(&Mail::Dismiss(Dismissal::Stopping));
    }

    #[cfg(test)]
    pub(crate) fn count(&self) -> usize {
        self.state.lock().players.len()
    }
}
