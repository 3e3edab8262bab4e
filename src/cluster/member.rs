//! What a server does unasked to stay in its club, and to take up what others leave.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::sync::mpsc;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep};
use tokio_util::sync::CancellationToken;

use super::channel::{Channel, Packet};
use super::peer::{Peer, SILENT};
use super::watch::Watch;
use super::{Bus, PACKETS_QUEUED};
use crate::directory::Club;
use crate::mail::Mail;
use crate::model::ServerId;
use crate::runner::Runners;
use crate::store::{self, EXPIRY, Unavailable};

const RENEWAL: Duration = Duration::from_millis(500);
const SURVEY: Duration = Duration::from_millis(200);
/// A server that has made no commit for this long may be holding locks that the others need.
const STALLED: Duration = Duration::from_millis(2500);
/// A server that lacks the bus for this long, while another has it, leaves the club to them.
const CUT_OFF: Duration = Duration::from_secs(5);

const DATABASE_DOWN: &str = "The server cannot reach its records, so the tables have paused. Nothing is lost.";
const DATABASE_BACK: &str = "The server has its records again, and play goes on.";

/// Why a server must leave its club, and join it afresh.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Departure {
    /// The others have taken its place. Nothing that it has in memory counts.
    Expelled,
    /// It alone lacks the bus, and can still hand its tables over.
    CutOff,
}

/// Dropping it ends its tasks.
pub(crate) struct Member {
    shared: Arc<Shared>,
    watch: Watch,
    cut_off_since: Option<Instant>,
    surveys: u64,
    tasks: JoinSet<()>,
}

struct Shared {
    club: Arc<Club>,
    runners: Arc<Runners>,
    bus: Option<mpsc::Sender<(ServerId, Vec<u8>)>>,
    peers: Mutex<BTreeMap<ServerId, mpsc::Sender<Vec<u8>>>>,
    /// When a packet that this server sent to itself last came back.
    echoed: Mutex<Instant>,
}

impl Member {
    /// Returns once the server has its lease, and has taken up the tables that had no server.
    pub(crate) async fn start(club: Arc<Club>, runners: Arc<Runners>, bus: Option<Bus>) -> Result<Member, Unavailable> {
        let (outgoing, incoming) = bus.map(|bus| (bus.outgoing, bus.incoming)).unzip();
        club.store().renew_lease(outgoing.is_some()).await?;
        let (peers, echoed) = (Mutex::default(), Mutex::new(Instant::now()));
        let (shared, mut tasks) = (Arc::new(Shared { club, runners, bus: outgoing, peers, echoed }), JoinSet::new());
        tasks.spawn(shared.clone().renew());
        tasks.spawn(shared.clone().check_services());
        incoming.map(|incoming| tasks.spawn(shared.clone().route(incoming)));
        let mut member = Member { shared, watch: Watch::default(), cut_off_since: None, surveys: 0, tasks };
        member.survey().await?;
        Ok(member)
    }

    /// Runs until it is told to `stop`, or the server must leave.
    pub(crate) async fn run(&mut self, stop: &CancellationToken) -> Option<Departure> {
        let club = self.shared.club.clone();
        loop {
            stop.run_until_cancelled(sleep(SURVEY)).await?;
            // A stop waits for tables that are being taken up, but not for a database that is down.
            let given_up = async {
                while !stop.is_cancelled() || club.store().has_lease() {
                    sleep(SURVEY).await;
                }
            };
            tokio::select! {
                biased;
                _ = self.survey() => {}
                () = given_up => return None,
            }
            if club.store().has_lost_lease() {
                return Some(Departure::Expelled);
            } else if self.cut_off_since.is_some_and(|since| since.elapsed() >= CUT_OFF) {
                return Some(Departure::CutOff);
            }
        }
    }

    /// Whatever fails is tried again the next time.
    async fn survey(&mut self) -> Result<(), Unavailable> {
        let shared = self.shared.clone();
        let (store, runners) = (shared.club.store(), &shared.runners);
        let mut survey = store.survey().await?;
        survey.members.retain(|member| member.id != store.server());
        self.meet(&survey.members);
        let is_alone_in_trouble = !shared.has_bus() && survey.members.iter().any(|member| member.has_bus);
        self.cut_off_since = is_alone_in_trouble.then(|| self.cut_off_since.unwrap_or_else(Instant::now));
        if !store.has_lease() {
            self.watch.forget();
        }
        for (stalled, member) in self.watch.look(&survey.members, Instant::now()).into_iter().zip(survey.members) {
            if stalled >= STALLED {
                store.interrupt(member.id).await?;
            }
            if stalled >= EXPIRY {
                tracing::warn!(server = member.id.0, "another server's lease has run out");
                store.expel(member).await?;
            }
        }
        while self.tasks.try_join_next().is_some() {}
        if survey.has_wanted {
            for player in store.take_wanted_players().await? {
                let club = shared.club.clone();
                self.tasks.spawn(async move { club.give_up(player).await });
            }
        }
        if survey.has_orphans && !is_alone_in_trouble {
            while let Some(tables) = store.adopt_tables().await? {
                runners.adopt(tables);
            }
        }
        // Their names are freed only by a crash, since a table that closes opens again by itself.
        if self.surveys.is_multiple_of(10) || survey.has_orphans {
            runners.open_standing().await;
        }
        self.surveys += 1;
        Ok(())
    }

    /// Starts a task for each new server, and ends those of the ones that have gone.
    fn meet(&mut self, members: &[store::Member]) {
        let Shared { club, runners, bus: Some(bus), peers, .. } = &*self.shared else { return };
        let mut peers = peers.lock();
        peers.retain(|id, _| members.iter().any(|member| member.id == *id));
        for member in members {
            peers.entry(member.id).or_insert_with(|| {
                let (sender, packets) = mpsc::channel(PACKETS_QUEUED);
                self.tasks.spawn(Peer::new(member.id, club.clone(), runners.clone(), bus.clone()).run(packets));
                sender
            });
        }
        runners.parts().metrics.servers.set(peers.len() as i64 + 1);
    }
}

impl Shared {
    fn has_bus(&self) -> bool {
        self.bus.is_some() && self.echoed.lock().elapsed() < SILENT
    }

    async fn renew(self: Arc<Self>) {
        loop {
            sleep(RENEWAL).await;
            let _ = self.club.store().renew_lease(self.has_bus()).await;
        }
    }

    /// Tests the bus, and pauses the tables while the database is down.
    async fn check_services(self: Arc<Self>) {
        let (store, mut had_lease) = (self.club.store(), true);
        loop {
            sleep(RENEWAL).await;
            if let Some(bus) = &self.bus {
                let _ = bus.try_send((store.server(), Channel::new(store.server()).heartbeat()));
                self.club.set_cut_off(!self.has_bus());
            }
            if had_lease != store.has_lease() && !store.has_lost_lease() {
                had_lease = !had_lease;
                tracing::warn!("the tables {}", if had_lease { "go on" } else { "pause: the lease is not renewed" });
                let words = if had_lease { DATABASE_BACK } else { DATABASE_DOWN };
                let everyone = self.runners.parts().players.chosen(|_| true);
                everyone.iter().filter_map(|it| it.mailbox()).for_each(|mailbox| mailbox.send(Mail::Notice(words)));
                self.runners.check_all();
            }
        }
    }

    /// A packet from a server that is not known yet is sent again later.
    async fn route(self: Arc<Self>, mut incoming: mpsc::Receiver<Vec<u8>>) {
        while let Some(packet) = incoming.recv().await {
            match Packet::read(&packet).map(|packet| packet.from) {
                Some(from) if from == self.club.store().server() => *self.echoed.lock() = Instant::now(),
                Some(from) => _ = self.peers.lock().get(&from).map(|peer| peer.try_send(packet)),
                None => {}
            }
        }
    }
}
