//! Connecting to NATS, and logging what goes wrong with the connection.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use async_nats::{Client, ConnectOptions, Event, ServerAddr};
use parking_lot::Mutex;
use percent_encoding::percent_decode_str;

use super::PACKETS_QUEUED;
use crate::config::Url;

/// No message is longer.
const LONGEST_MESSAGE: usize = 64 << 10;
/// Unanswered pings are how a connection that has been cut is found.
const PING: Duration = Duration::from_secs(2);
const CONNECTING: Duration = Duration::from_secs(3);
const RECONNECTING: Duration = Duration::from_millis(250);
/// NATS complains of every message that it refuses.
const BETWEEN_COMPLAINTS: Duration = Duration::from_secs(10);

/// Fails unless one of the URL's servers takes it. After that it reconnects for as long as the runtime lasts.
pub(super) async fn open(url: &Url, name: String) -> Result<Client> {
    let (addresses, options) = read(url)?;
    let last_complaint = Arc::new(Mutex::new(None));
    let options = options
        .name(name)
        .ping_interval(PING)
        .connection_timeout(CONNECTING)
        .subscription_capacity(PACKETS_QUEUED)
        .reconnect_delay_callback(|tries| if tries > 1 { RECONNECTING } else { Duration::ZERO })
        .event_callback(move |event| {
            log(&event, &mut last_complaint.lock());
            std::future::ready(())
        });
    let client = options.connect(addresses).await?;
    let most = client.max_payload();
    ensure!(most >= LONGEST_MESSAGE, "its max_payload is {most} bytes. Raise that to at least {LONGEST_MESSAGE}");
    Ok(client)
}

fn log(event: &Event, last_complaint: &mut Option<Instant>) {
    match event {
        Event::Connected => tracing::info!("connected to the bus"),
        Event::Disconnected => tracing::warn!("lost the bus, and connecting to it again"),
        Event::ServerError(_) | Event::ClientError(_) | Event::SlowConsumer(_) => {
            if last_complaint.is_none_or(|last| last.elapsed() > BETWEEN_COMPLAINTS) {
                *last_complaint = Some(Instant::now());
                tracing::error!(error = %event, "the bus is not carrying this server's messages");
            }
        }
        Event::LameDuckMode | Event::Draining | Event::Closed => {}
    }
}

/// The servers, without their user and password, since the client logs the addresses that it is given.
fn read(url: &Url) -> Result<(Vec<ServerAddr>, ConnectOptions)> {
    let (mut addresses, mut logins) = (Vec::new(), Vec::new());
    let decoded = |part: &str| percent_decode_str(part).decode_utf8_lossy().into_owned();
    for text in url.expose().split(',').map(str::trim).filter(|text| !text.is_empty()) {
        ensure!(
            text.starts_with("nats://") || text.starts_with("tls://"),
            "--bus takes a URL such as nats://USER:PASSWORD@HOST, or tls:// for TLS, with commas between several. \
             Write a comma in a password as %2C"
        );
        let address = text.parse::<ServerAddr>().ok();
        let mut address = address.context("--bus is not a valid URL. Write a comma in a password as %2C")?.into_inner();
        if !address.username().is_empty() || address.password().is_some() {
            logins.push((decoded(address.username()), address.password().map(decoded)));
        }
        let _ = (address.set_username(""), address.set_password(None));
        addresses.push(ServerAddr::from_url(address)?);
    }
    logins.dedup();
    ensure!(!addresses.is_empty(), "--bus takes a URL such as nats://HOST");
    ensure!(logins.len() <= 1, "the servers in --bus must share one user and password");
    let options = match logins.pop() {
        None => ConnectOptions::new(),
        Some((token, None)) => ConnectOptions::with_token(token),
        Some((user, Some(password))) => ConnectOptions::with_user_and_password(user, password),
    };
    Ok((addresses, options))
}
