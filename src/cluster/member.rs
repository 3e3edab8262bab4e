//! What a server does unasked to stay in its cluster, and to take up what others leave.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, anyhow, ensure};
use futures_util::FutureExt;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep, timeout};
use tokio_util::sync::CancellationToken;

use super::Bus;
use super::peer::Peer;
use super::post::Post;
use super::watch::Watch;
use crate::mail::{Frame, Routes};
use crate::store::{self, ClusterStore, EXPIRY, Pending, Survey, Unavailable};
use crate::table::Tables;

/// Each renewal brings back who else is in the cluster, so an idle server asks its database nothing else.
const RENEWAL: Duration = Duration::from_secs(1);
const SLOW_RENEWAL: Duration = Duration::from_millis(500);
/// The least time between two surveys, however often the bus tells of a change.
const PAUSE: Duration = Duration::from_millis(50);
/// A server that has made no commit for this long may be holding locks that the others need.
const STALLED: Duration = Duration::from_millis(2500);
/// How long the bus must be lacking, or every other server unheard, before that is acted on.
const CUT_OFF: Duration = Duration::from_secs(5);

const NO_BUS: &str = "the bus cannot be reached";
const OTHER_BUS: &str = "the other servers are running, but cannot be heard: they must all use the same --bus";

/// Why a server must leave its cluster, and join it afresh.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Departure {
    /// The others have taken its place. Nothing that it has in memory counts.
    Expelled,
    /// It alone lacks the bus, and can still hand its tables over.
    CutOff,
}

/// Dropping it ends its tasks.
pub(crate) struct Member {
    store: ClusterStore,
    tables: Arc<Tables>,
    post: Option<Arc<Post>>,
    watch: Watch,
    /// One that has not been answered yet.
    renewal: Option<Pending<Survey>>,
    /// Since when it has lacked the bus, while another has it.
    cut_off_since: Option<Instant>,
    /// Since when it has had the bus, and heard none of the others that have.
    unheard_since: Option<Instant>,
    tasks: JoinSet<()>,
}

/// Keeps the time at which something began to be so.
fn note_since(since: &mut Option<Instant>, is_so: bool) {
    *since = is_so.then(|| since.unwrap_or_else(Instant::now));
}

fn is_lasting(since: Option<Instant>) -> bool {
    since.is_some_and(|since| since.elapsed() >= CUT_OFF)
}

impl Member {
    /// Returns once the server has its lease, hears the others, and has taken up the tables that had no server.
    pub(crate) async fn start(store: ClusterStore, tables: Arc<Tables>, bus: Option<Bus>) -> Result<Member> {
        let unavailable = |Unavailable| anyhow!("the database cannot be used");
        let (mut tasks, mut post) = (JoinSet::new(), None);
        if let Some(Bus { outgoing, incoming }) = bus {
            let secret = store.bus_key(tables.parts().random.draw()).await.map_err(unavailable)?;
            let post = post.insert(Post::new(store.server(), &secret, outgoing));
            tasks.spawn(post.clone().sort(incoming));
            tasks.spawn(post.clone().send_echoes());
        }
        let (watch, renewal, cut_off_since, unheard_since) = Default::default();
        let mut member = Member { store, tables, post, watch, renewal, cut_off_since, unheard_since, tasks };
        while member.look().await.is_err() || member.unheard_since.is_some() || member.renewal.is_some() {
            ensure!(!member.store.has_lost_lease(), "the other servers have taken its place");
            if is_lasting(member.unheard_since) {
                let _ = member.store.leave().await;
                return Err(anyhow!(OTHER_BUS));
            }
            sleep(PAUSE).await;
        }
        member.adopt().await.map_err(unavailable)?;
        Ok(member)
    }

    /// Runs until it is told to `stop`, or the server must leave. It calls `evict` when the host has asked for that.
    pub(crate) async fn run<F: Future<Output = ()>>(
        &mut self,
        stop: &CancellationToken,
        evict: impl Fn() -> F,
    ) -> Option<Departure> {
        let store = self.store.clone();
        loop {
            stop.run_until_cancelled(self.pause()).await?;
            // A stop waits for tables that are being taken up, but not for a database that is down.
            let given_up = async {
                while !stop.is_cancelled() || store.has_lease() {
                    sleep(SLOW_RENEWAL).await;
                }
            };
            let turn = async {
                let survey = self.look().await?;
                if survey.has_orphans && self.cut_off_since.is_none() {
                    self.adopt().await?;
                }
                if survey.has_evictions {
                    evict().await;
                }
                Ok::<_, Unavailable>(())
            };
            tokio::select! {
                biased;
                _ = turn => {}
                () = given_up => return None,
            }
            self.report_trouble();
            if store.has_lost_lease() {
                return Some(Departure::Expelled);
            } else if is_lasting(self.cut_off_since) {
                return Some(Departure::CutOff);
            }
        }
    }

    /// Tells the others that it has left, so that they take up its tables at once.
    pub(crate) async fn say_goodbye(self) {
        self.routes().broadcast(|| Frame::Leaving);
        sleep(PAUSE).await;
    }

    fn routes(&self) -> &Routes {
        self.tables.parts().online.routes()
    }

    fn has_bus(&self) -> bool {
        self.post.as_ref().is_some_and(|post| post.has_bus())
    }

    async fn pause(&self) {
        sleep(PAUSE).await;
        match &self.post {
            Some(post) => _ = timeout(RENEWAL - PAUSE, post.changed()).await,
            None => sleep(RENEWAL - PAUSE).await,
        }
    }

    async fn survey(&mut self) -> Result<Survey, Unavailable> {
        self.renewal.take_if(|renewal| renewal.now_or_never().is_some());
        if self.renewal.is_none() {
            let mut renewal = self.store.renew_lease(self.has_bus());
            match timeout(SLOW_RENEWAL, &mut renewal).await {
                Ok(survey) => return survey,
                Err(_) => self.renewal = Some(renewal),
            }
        }
        // It may be waiting for the locks of a server that has frozen.
        self.store.survey().await
    }

    /// Renews the lease, meets the other servers, and clears away any that has stopped. Whatever fails is tried again
    /// the next time.
    async fn look(&mut self) -> Result<Survey, Unavailable> {
        let mut survey = self.survey().await?;
        survey.members.retain(|member| member.id != self.store.server());
        if !self.store.has_lease() {
            self.watch.forget();
        }
        let stalls = self.watch.look(&survey.members, Instant::now());
        let running = survey.members.iter().zip(&stalls).filter(|&(member, &stall)| member.has_bus && stall < STALLED);
        let running: Vec<_> = running.map(|(member, _)| member.id).collect();
        let (has_bus, hears_none) = (self.has_bus(), running.iter().all(|&id| self.routes().to(id).is_none()));
        note_since(&mut self.cut_off_since, !has_bus && survey.members.iter().any(|member| member.has_bus));
        note_since(&mut self.unheard_since, has_bus && !running.is_empty() && hears_none);
        survey.has_orphans |= self.meet(&survey.members);
        for (member, stall) in survey.members.iter().zip(stalls) {
            if stall >= STALLED {
                self.store.interrupt(member.id).await?;
            }
            if stall >= EXPIRY {
                tracing::warn!(server = member.id.0, "another server's lease has run out");
                self.store.expel(member.clone()).await?;
                self.post.iter().for_each(|post| post.note_change());
            }
        }
        self.store.reserve_ids().await;
        Ok(survey)
    }

    /// Starts a task for each new server, and ends those of the ones that have gone. Says whether there are fewer.
    fn meet(&mut self, members: &[store::Member]) -> bool {
        let Some(post) = &self.post else { return false };
        for (id, messages) in post.set_peers(&members.iter().map(|member| member.id).collect::<Vec<_>>()) {
            self.tasks.spawn(Peer::new(id, self.tables.clone(), post.clone()).run(messages));
        }
        while self.tasks.try_join_next().is_some() {}
        let count = members.len() as i64 + 1;
        self.tables.parts().metrics.servers.set(count) > count
    }

    async fn adopt(&self) -> Result<(), Unavailable> {
        while let Some(tables) = self.store.adopt_tables().await? {
            self.tables.restore(tables);
        }
        // Their names are freed only by a crash, since a table that closes opens again by itself.
        self.tables.open_permanent().await;
        Ok(())
    }

    fn report_trouble(&self) {
        let lacks_bus = self.post.is_some() && !self.has_bus();
        let trouble = lacks_bus.then_some(NO_BUS).or(is_lasting(self.unheard_since).then_some(OTHER_BUS));
        match (self.routes().set_trouble(trouble), trouble) {
            (false, _) => {}
            (true, Some(trouble)) => tracing::error!("{trouble}"),
            (true, None) => tracing::info!("the bus works again"),
        }
    }
}
