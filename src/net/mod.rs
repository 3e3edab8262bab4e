//! Listening sockets: who is let in, and what they are handed to.

pub(crate) mod tls;

use std::io::Write;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use blackjack_protocol::Message;
use blackjack_protocol::message::Farewell;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::{TcpListener, TcpStream};
use tokio_rustls::TlsAcceptor;
use tracing::Span;

use crate::limits::Admission;
use crate::link::{Link, StreamTransport, json_line};
use crate::server::Server;
use crate::{session, web};

/// After a failed accept, such as one with no file descriptor to give.
const BACK_OFF: Duration = Duration::from_millis(100);

#[derive(Clone)]
pub(crate) enum Service {
    Game,
    Web(Router),
}

pub(crate) struct Door {
    pub(crate) listener: TcpListener,
    pub(crate) service: Service,
    pub(crate) tls: Option<TlsAcceptor>,
}

pub(crate) async fn next_connection(listener: &TcpListener) -> (TcpStream, std::net::SocketAddr) {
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

impl Door {
    pub(crate) async fn admit_all(self, server: Arc<Server>) {
        loop {
            let (stream, peer) = next_connection(&self.listener).await;
            let admission = match server.limits.admit(peer.ip().into()) {
                Ok(admission) => admission,
                Err(reason) => {
                    tracing::debug!(%peer, reason, "connection refused");
                    server.metrics.refused_connections.inc();
                    self.turn_away(stream, reason);
                    continue;
                }
            };
            let _ = stream.set_nodelay(true);
            let span = tracing::info_span!(parent: None, "connection", %peer, player = tracing::field::Empty);
            let (server, service) = (server.clone(), self.service.clone());
            let Some(tls) = &self.tls else {
                service.take(server, stream, admission, span);
                continue;
            };
            let handshake = tokio::time::timeout(server.limits.config().line_seconds.0, tls.accept(stream));
            tokio::spawn(async move {
                match handshake.await {
                    Ok(Ok(stream)) => service.take(server, stream, admission, span),
                    _ => span.in_scope(|| tracing::debug!("TLS handshake failed")),
                }
            });
        }
    }

    /// Says why in one write that never waits. An encrypted door can only close.
    fn turn_away(&self, stream: TcpStream, reason: &str) {
        let refusal = match self.service {
            _ if self.tls.is_some() => return,
            Service::Game => json_line(&Message::Goodbye { reason: Farewell::Full, message: reason.into() }),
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
    fn take<S>(self, server: Arc<Server>, stream: S, admission: Admission, span: Span)
    where
        S: AsyncRead + AsyncWrite + Unpin + Send + 'static,
    {
        match self {
            Service::Game => {
                let link = Link::new(StreamTransport::new(stream), Arc::new(admission), &server.limits);
                session::welcome(&server, link, span);
            }
            Service::Web(router) => {
                let visitor = web::Visitor { admission: Arc::new(admission), span };
                let patience = server.limits.config().line_seconds.0;
                tokio::spawn(web::serve(stream, router.layer(axum::Extension(visitor)), patience));
            }
        }
    }
}
