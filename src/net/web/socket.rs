//! `GET /ws`: who may open the page's WebSocket.

use std::sync::Arc;

use axum::Extension;
use axum::extract::State;
use axum::extract::ws::WebSocketUpgrade;
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use blackjack_protocol::MAX_LINE;

use super::frames::Frames;
use super::site::{self, Site};
use crate::link::Link;
use crate::net::{Arrival, Entrance, Ways};

/// A message must be held whole to be refused. Past this size the connection is closed instead.
const LONGEST_MESSAGE: usize = 64 << 10;
const WRITE_BUFFER: usize = 8 << 10;
const MOST_WRITE_BUFFER: usize = 1 << 20;

pub(super) async fn upgrade(
    State((entrance, ways)): State<(Arc<Entrance>, Arc<Ways>)>,
    Extension(Arrival { peer, mut admission, span, mut is_encrypted }): Extension<Arrival>,
    headers: HeaderMap,
    upgrade: WebSocketUpgrade,
) -> Response {
    if !site::is_same_origin(&headers) {
        return (StatusCode::FORBIDDEN, "Only this server's own page may open its WebSocket.\n").into_response();
    }
    let client = site::client(peer.ip(), &headers, &entrance.trusted_proxies);
    if admission.is_proxy() {
        is_encrypted |= site::is_forwarded_https(&headers);
        span.record("client", tracing::field::display(client));
        admission = match entrance.limits.admit(client.into()) {
            Ok(own) => Arc::new(own),
            Err(reason) => {
                entrance.metrics.refused_connections.inc();
                return (StatusCode::SERVICE_UNAVAILABLE, reason).into_response();
            }
        };
    }
    let exposure =
        ways.refusal(client, Site::of(&headers).map(|site| site.name()).as_deref()).filter(|_| !is_encrypted);
    upgrade
        .read_buffer_size(MAX_LINE)
        .write_buffer_size(WRITE_BUFFER)
        .max_write_buffer_size(MOST_WRITE_BUFFER)
        .max_message_size(LONGEST_MESSAGE)
        .max_frame_size(LONGEST_MESSAGE)
        .on_upgrade(async move |socket| {
            let frames = Frames::new(socket, entrance.limits.config().ping_seconds.0);
            let mut link = Link::new(frames, admission, &entrance.limits);
            link.set_exposure(exposure);
            entrance.sessions.welcome(link, span);
        })
}
