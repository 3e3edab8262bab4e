//! SSH: the full-screen client for someone with a terminal, and the game's lines for anyone without.

mod gate;
mod visit;

use std::sync::Arc;
use std::time::Duration;

use russh::keys::ssh_key::private::Ed25519Keypair;
use russh::keys::{HashAlg, PrivateKey};
use russh::server::{Config, start_stream};
use russh::{MethodKind, SshId};
use tokio::sync::oneshot;
use tokio::time::{Instant, sleep, timeout_at};

use super::{Arrival, Entrance, Stream};
use gate::Gate;
use visit::Visit;

/// The most input that waits for one connection.
const WINDOW: u32 = 32 << 10;
/// How long a client has to hang up once its visit is over.
const LINGER: Duration = Duration::from_secs(2);

#[derive(Clone)]
pub(crate) struct Ssh(Arc<Config>);

impl Ssh {
    pub(crate) fn new(host_key: &[u8; 32]) -> Ssh {
        let mut config = Config::default();
        config.server_id = SshId::Standard("SSH-2.0-blackjack".into());
        config.keys = vec![PrivateKey::from(Ed25519Keypair::from_seed(host_key))];
        config.methods = [MethodKind::PublicKey, MethodKind::KeyboardInteractive][..].into();
        // Every client begins by being refused, and there is no secret whose guessing a wait would slow.
        config.auth_rejection_time = Duration::ZERO;
        (config.window_size, config.maximum_packet_size) = (WINDOW, WINDOW / 2);
        (config.max_channels, config.channel_buffer_size, config.event_buffer_size) = (1, 16, 2);
        // The game has its own limit on silence.
        config.inactivity_timeout = None;
        Ssh(Arc::new(config))
    }

    /// As `ssh` shows it on a first visit.
    pub(crate) fn fingerprint(&self) -> String {
        self.0.keys.iter().map(|key| key.fingerprint(HashAlg::Sha256).to_string()).collect()
    }

    /// A connection is one visit. If it ends first, the game sees a drop, and keeps the player's seat.
    pub(super) async fn serve(self, entrance: Arc<Entrance>, stream: impl Stream, arrival: Arrival) {
        // A person may have a fingerprint to check and a passphrase to type.
        let patience = 4 * entrance.limits.config().line_seconds.0;
        let (deadline, (opened, channel)) = (Instant::now() + patience, oneshot::channel());
        let Ok(Ok((_, connection))) = timeout_at(deadline, start_stream(self.0, stream, Gate::new(opened))).await
        else {
            return;
        };
        let visit = async {
            let beginning = async { Visit::begin(channel.await.ok()?, patience).await };
            if let Ok(Some(visit)) = timeout_at(deadline, beginning).await {
                let _counted = entrance.visits.token();
                visit.play(&entrance, &arrival).await;
                sleep(LINGER).await;
            }
        };
        tokio::select! {
            _ = connection => {}
            () = visit => {}
        }
    }
}
