//! NATS as the bus. Each server listens on a subject of its own.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use async_nats::{ConnectOptions, ServerAddr};
use futures_util::StreamExt;
use percent_encoding::percent_decode_str;
use tokio::sync::mpsc;

use super::{Bus, PACKETS_QUEUED};
use crate::config::Url;
use crate::model::ServerId;

/// Unanswered pings are how a connection that has been cut is found.
const PING: Duration = Duration::from_secs(2);
const CONNECTING: Duration = Duration::from_secs(3);
const RECONNECTING: Duration = Duration::from_millis(250);

fn subject(ServerId(server): ServerId) -> String {
    format!("blackjack.{server}")
}

/// Fails unless the first connection works. After that it reconnects for as long as the runtime lasts.
pub(crate) async fn connect(url: &Url, server: ServerId) -> Result<Bus> {
    let text = url.expose();
    ensure!(
        text.starts_with("nats://") || text.starts_with("tls://"),
        "--bus takes a URL such as nats://USER:PASSWORD@HOST, or tls:// for TLS"
    );
    let mut address = text.parse::<ServerAddr>().ok().context("--bus is not a valid URL")?.into_inner();
    let decoded = |part| percent_decode_str(part).decode_utf8_lossy().into_owned();
    let options = match (address.username(), address.password()) {
        ("", None) => ConnectOptions::new(),
        (token, None) => ConnectOptions::with_token(decoded(token)),
        (user, Some(password)) => ConnectOptions::with_user_and_password(decoded(user), decoded(password)),
    };
    // The client logs the address that it is given.
    let _ = (address.set_username(""), address.set_password(None));
    let options = options.ping_interval(PING).connection_timeout(CONNECTING).subscription_capacity(PACKETS_QUEUED);
    let options = options.reconnect_delay_callback(|tries| if tries > 1 { RECONNECTING } else { Duration::ZERO });
    let subscribe = async {
        let client = options.name(subject(server)).connect(ServerAddr::from_url(address)?).await?;
        anyhow::Ok((client.subscribe(subject(server)).await?, client))
    };
    let (mut messages, client) = subscribe.await.with_context(|| format!("cannot use the bus {url}"))?;

    let (outgoing, mut to_send) = mpsc::channel::<(ServerId, Vec<u8>)>(PACKETS_QUEUED);
    let (arrived, incoming) = mpsc::channel(PACKETS_QUEUED);
    tokio::spawn(async move {
        while let Some((to, packet)) = to_send.recv().await {
            let _ = client.publish(subject(to), packet.into()).await;
        }
    });
    tokio::spawn(async move {
        while let Some(message) = messages.next().await {
            let _ = arrived.try_send(message.payload.into());
        }
    });
    Ok(Bus { outgoing, incoming })
}
