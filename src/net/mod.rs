//! Listening sockets: who is let in, and what they are handed to.

mod entrance;
mod ssh;
pub(crate) mod tls;
mod ways;
pub(crate) mod web;

use std::io::Write;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use blackjack_protocol::Message;
use blackjack_protocol::message::Farewell;
use proxy_header::ParseConfig;
use proxy_header::io::ProxiedStream;
use socket2::{SockRef, TcpKeepalive};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::{TcpListener, TcpStream};
use tokio::time::timeout;
use tracing::Span;
use tracing::field::Empty;

pub(crate) use entrance::Entrance;
pub(crate) use ssh::Ssh;
use tls::Tls;
pub(crate) use ways::Ways;

use crate::limits::{Admission, Limits};
use crate::link::{Link, StreamTransport, opening_line};

/// After a failed accept, such as one with no file descriptor to give.
const BACK_OFF: Duration = Duration::from_millis(100);
/// Probes on a quiet connection keep a router from forgetting it, and find a peer that has vanished.
const KEEPALIVE: TcpKeepalive = TcpKeepalive::new().with_time(Duration::from_secs(60));

trait Stream: AsyncRead + AsyncWrite + Unpin + Send + 'static {}

impl<S: AsyncRead + AsyncWrite + Unpin + Send + 'static> Stream for S {}

#[derive(Clone)]
pub(crate) enum Service {
    Game,
    Web(Router),
    Ssh(Ssh),
}

#[derive(Clone)]
pub(crate) struct Listener {
    pub(crate) entrance: Arc<Entrance>,
    pub(crate) ways: Arc<Ways>,
    pub(crate) service: Service,
    pub(crate) tls: Option<Tls>,
    /// Trusted proxies begin with a PROXY header.
    pub(crate) has_proxy_header: bool,
}

/// The host's own address, which is outside the caps so that a full server can still be seen.
pub(crate) async fn serve_metrics(listener: TcpListener, entrance: Arc<Entrance>, hosts: Arc<web::Hosts>) {
    let (router, patience) = (web::metrics(entrance.clone(), hosts), entrance.limits.config().line_seconds.0);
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

/// A connection that has been let in. Whatever is made of it keeps its place under the caps.
#[derive(Clone)]
struct Arrival {
    peer: SocketAddr,
    admission: Arc<Admission>,
    span: Span,
    /// By this server, or by a trusted proxy.
    is_encrypted: bool,
}

impl Arrival {
    /// The error says why there is no room.
    fn admit(entrance: &Entrance, peer: SocketAddr, is_proxy: bool) -> Result<Arrival, &'static str> {
        let admit = if is_proxy { Limits::admit_proxy } else { Limits::admit };
        let admission = admit(&entrance.limits, peer.ip().into()).inspect_err(|reason| {
            tracing::debug!(%peer, reason, "connection refused");
            entrance.metrics.refused_connections.inc();
        })?;
        let span = tracing::info_span!(parent: None, "connection", %peer, client = Empty, player = Empty);
        Ok(Arrival { peer, admission: Arc::new(admission), span, is_encrypted: false })
    }
}

impl Listener {
    pub(crate) async fn accept_all(self, socket: TcpListener) {
        let is_web = matches!(self.service, Service::Web(_));
        loop {
            let (stream, peer) = next_connection(&socket).await;
            let is_proxy = (is_web || self.has_proxy_header)
                && self.entrance.trusted_proxies.iter().any(|network| network.contains(peer.ip()));
            let _ = stream.set_nodelay(true);
            let _ = SockRef::from(&stream).set_tcp_keepalive(&KEEPALIVE);
            match Arrival::admit(&self.entrance, peer, is_proxy) {
                Err(reason) => self.turn_away(stream, reason),
                Ok(arrival) if is_web && self.tls.is_some() => {
                    _ = tokio::spawn(self.clone().take_https(stream, arrival))
                }
                Ok(proxy) if is_proxy && !is_web => _ = tokio::spawn(self.clone().take_proxied(stream, proxy)),
                Ok(arrival) => self.take(stream, arrival),
            }
        }
    }

    fn patience(&self) -> Duration {
        self.entrance.limits.config().line_seconds.0
    }

    async fn take_https(self, stream: TcpStream, arrival: Arrival) {
        match timeout(self.patience(), is_plain_http(&stream)).await {
            Ok(true) => Listener { service: Service::Web(web::to_https()), ..self }.hand_on(stream, arrival),
            Ok(false) => self.take(stream, arrival),
            Err(_) => {}
        }
    }

    /// The player whom the header names takes the proxy's place under the limits.
    async fn take_proxied(self, stream: TcpStream, proxy: Arrival) {
        let reading = ProxiedStream::create_from_tokio(stream, ParseConfig::default());
        let Ok(Ok(stream)) = timeout(self.patience(), reading).await else {
            return proxy.span.in_scope(|| tracing::info!("a trusted proxy sent no PROXY header"));
        };
        // A proxy's own health check names nobody.
        let peer = stream.proxy_header().proxied_address().map_or(proxy.peer, |named| named.source);
        let is_encrypted = stream.proxy_header().ssl().is_some_and(|tls| tls.client_ssl());
        drop(proxy);
        match Arrival::admit(&self.entrance, peer, false) {
            Ok(arrival) => self.take(stream, Arrival { is_encrypted, ..arrival }),
            Err(reason) => self.turn_away(stream.into_inner(), reason),
        }
    }

    fn take(&self, stream: impl Stream, arrival: Arrival) {
        let Some(tls) = &self.tls else { return self.hand_on(stream, arrival) };
        let (handshake, listener) = (timeout(self.patience(), tls.acceptor().accept(stream)), self.clone());
        tokio::spawn(async move {
            match handshake.await {
                Ok(Ok(stream)) => listener.hand_on(stream, Arrival { is_encrypted: true, ..arrival }),
                _ => arrival.span.in_scope(|| tracing::debug!("TLS handshake failed")),
            }
        });
    }

    /// Says why in one write that never waits. An encrypted port can only close.
    fn turn_away(&self, stream: TcpStream, reason: &str) {
        let refusal = match self.service {
            _ if self.tls.is_some() => return,
            Service::Game => opening_line(&Message::Goodbye { reason: Farewell::Full, message: reason.into() }),
            Service::Ssh(_) => format!("{reason}\r\n").into_bytes(),
            Service::Web(_) => format!(
                "HTTP/1.1 503 Service Unavailable\r\nconnection: close\r\ncontent-length: {}\r\n\r\n{reason}",
                reason.len()
            )
            .into_bytes(),
        };
        let _ = stream.into_std().and_then(|mut stream| stream.write(&refusal));
    }

    fn hand_on(&self, stream: impl Stream, arrival: Arrival) {
        let Entrance { sessions, limits, .. } = &*self.entrance;
        match &self.service {
            Service::Game => {
                let mut link = Link::new(StreamTransport::new(stream), arrival.admission, limits);
                link.set_exposure(self.ways.refusal(arrival.peer.ip(), None).filter(|_| !arrival.is_encrypted));
                sessions.welcome(link, arrival.span);
            }
            Service::Web(router) => {
                tokio::spawn(web::serve(stream, router.clone().layer(axum::Extension(arrival)), self.patience()));
            }
            Service::Ssh(ssh) => _ = tokio::spawn(ssh.clone().serve(self.entrance.clone(), stream, arrival)),
        }
    }
}
