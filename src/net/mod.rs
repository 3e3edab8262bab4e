//! Listening sockets: who is let in, and what they are handed to.

mod entrance;
pub(crate) mod tls;
pub(crate) mod web;

use std::io::Write;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use blackjack_protocol::Message;
use blackjack_protocol::message::Farewell;
use socket2::{SockRef, TcpKeepalive};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::{TcpListener, TcpStream};
use tokio::time::{Instant, timeout_at};
use tokio_rustls::TlsAcceptor;
use tracing::Span;
use tracing::field::Empty;

pub(crate) use entrance::Entrance;

use crate::limits::{Admission, Limits};
use crate::link::{Link, StreamTransport, opening_line};

/// After a failed accept, such as one with no file descriptor to give.
const BACK_OFF: Duration = Duration::from_millis(100);
/// Probes on a quiet connection keep a router from forgetting it, and find a peer that has vanished.
const KEEPALIVE: TcpKeepalive = TcpKeepalive::new().with_time(Duration::from_secs(60));

#[derive(Clone)]
pub(crate) enum Service {
    Game,
    Web(Router),
}

pub(crate) struct Listener {
    pub(crate) socket: TcpListener,
    pub(crate) service: Service,
    pub(crate) tls: Option<TlsAcceptor>,
}

/// The host's own address, which is outside the caps so that a full server can still be seen.
pub(crate) async fn serve_metrics(listener: TcpListener, entrance: Arc<Entrance>) {
    let (router, patience) = (web::metrics(entrance.clone()), entrance.limits.config().line_seconds.0);
    loop {
        let (stream, _) = next_connection(&listener).await;
        tokio::spawn(web::serve(stream, router.clone(), patience));
    }
}

async fn next_connection(listener: &TcpListener) -> (TcpStream, SocketAddr) {
    loop {
        match listener.accept().await {
            Ok(accepted) => return accepted,
            Err(error) => {
                tracing::warn!(%error, "cannot accept a connection");
                tokio::time::sleep(BACK_OFF).await;
            }
        }
    }
}

/// HTTP begins with a method in capitals, and TLS with a control character.
async fn is_plain_http(stream: &TcpStream) -> bool {
    let mut first = [0];
    stream.peek(&mut first).await.is_ok() && first[0].is_ascii_uppercase()
}

impl Listener {
    pub(crate) async fn accept_all(self, entrance: Arc<Entrance>) {
        loop {
            let (stream, peer) = next_connection(&self.socket).await;
            let is_proxy = matches!(self.service, Service::Web(_))
                && entrance.trusted_proxies.iter().any(|network| network.contains(peer.ip()));
            let admit = if is_proxy { Limits::admit_proxy } else { Limits::admit };
            let admission = match admit(&entrance.limits, peer.ip().into()) {
                Ok(admission) => admission,
                Err(reason) => {
                    tracing::debug!(%peer, reason, "connection refused");
                    entrance.metrics.refused_connections.inc();
                    self.turn_away(stream, reason);
                    continue;
                }
            };
            let _ = stream.set_nodelay(true);
            let _ = SockRef::from(&stream).set_tcp_keepalive(&KEEPALIVE);
            let span = tracing::info_span!(parent: None, "connection", %peer, client = Empty, player = Empty);
            let (entrance, service) = (entrance.clone(), self.service.clone());
            let Some(tls) = &self.tls else {
                service.take(entrance, stream, peer, admission, span);
                continue;
            };
            let (tls, deadline) = (tls.clone(), Instant::now() + entrance.limits.config().line_seconds.0);
            tokio::spawn(async move {
                if matches!(service, Service::Web(_)) && timeout_at(deadline, is_plain_http(&stream)).await == Ok(true)
                {
                    return Service::Web(web::to_https()).take(entrance, stream, peer, admission, span);
                }
                match timeout_at(deadline, tls.accept(stream)).await {
                    Ok(Ok(stream)) => service.take(entrance, stream, peer, admission, span),
                    _ => span.in_scope(|| tracing::debug!("TLS handshake failed")),
                }
            });
        }
    }

    /// Says why in one write that never waits. An encrypted port can only close.
    fn turn_away(&self, stream: TcpStream, reason: &str) {
        let refusal = match self.service {
            _ if self.tls.is_some() => return,
            Service::Game => opening_line(&Message::Goodbye { reason: Farewell::Full, message: reason.into() }),
            Service::Web(_) => format!(
                "HTTP/1.1 503 Service Unavailable\r\nconnection: close\r\ncontent-length: {}\r\n\r\n{reason}",
                reason.len()
            )
            .into_bytes(),
        };
        let _ = stream.into_std().and_then(|mut stream| stream.write(&refusal));
    }
}

impl Service {
    fn take<S>(self, entrance: Arc<Entrance>, stream: S, peer: SocketAddr, admission: Admission, span: Span)
    where
        S: AsyncRead + AsyncWrite + Unpin + Send + 'static,
    {
        match self {
            Service::Game => {
                let link = Link::new(StreamTransport::new(stream), Arc::new(admission), &entrance.limits);
                entrance.sessions.welcome(link, span);
            }
            Service::Web(router) => {
                let visitor = web::Visitor::new(peer.ip(), admission, span);
                let patience = entrance.limits.config().line_seconds.0;
                tokio::spawn(web::serve(stream, router.layer(axum::Extension(visitor)), patience));
            }
        }
    }
}
