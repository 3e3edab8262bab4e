//! NATS as the bus. Each server listens on a subject of its own.

use anyhow::{Context, Result};
use futures_util::StreamExt;
use tokio::sync::mpsc;

use super::nats_client::open;
use super::{Bus, PACKETS_QUEUED};
use crate::config::Url;
use crate::model::ServerId;

fn subject(ServerId(server): ServerId) -> String {
    format!("blackjack.{server}")
}

/// Fails unless the first connection works. After that it reconnects for as long as the runtime lasts.
pub(crate) async fn connect(url: &Url, server: ServerId) -> Result<Bus> {
    let subscribe = async {
        let client = open(url, subject(server)).await?;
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
