//! HTTP: the page, its WebSocket, the health check and the metrics.

mod assets;
mod socket;

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::http::{HeaderValue, header};
use axum::response::Response;
use axum::routing::get;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpListener;
use tracing::Span;

use crate::limits::Admission;
use crate::server::Server;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
                      base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
const LONGEST_HEAD: usize = 16 << 10;

/// One HTTP connection. A WebSocket made from it keeps its place under the caps.
#[derive(Clone)]
pub(crate) struct Visitor {
    pub(crate) admission: Arc<Admission>,
    pub(crate) span: Span,
}

pub(crate) fn page(server: &Arc<Server>) -> Router {
    let routes = Router::new().route("/ws", get(socket::upgrade)).route("/healthz", get("ok\n"));
    let with_files = assets::FILES.iter().fold(routes, |routes, &(path, content_type, body)| {
        routes.route(path, get(([(header::CONTENT_TYPE, content_type)], body)))
    });
    with_files.layer(axum::middleware::map_response(add_headers)).with_state(server.clone())
}

async fn add_headers(mut response: Response) -> Response {
    let headers = [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "no-referrer"),
        (header::CACHE_CONTROL, "no-cache"),
    ];
    response.headers_mut().extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

/// Answers one connection. It has `patience` for each request's head, and four times that in all.
pub(crate) async fn serve<S>(stream: S, router: Router, patience: Duration)
where
    S: AsyncRead + AsyncWrite + Unpin + Send + 'static,
{
    let connection = hyper::server::conn::http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(patience)
        .max_buf_size(LONGEST_HEAD)
        .serve_connection(TokioIo::new(stream), TowerToHyperService::new(router))
        .with_upgrades();
    let _ = tokio::time::timeout(4 * patience, connection).await;
}

/// The host's own address, which is outside the caps so that a full server can still be seen.
pub(crate) async fn serve_metrics(listener: TcpListener, server: Arc<Server>) {
    let patience = server.limits.config().line_seconds.0;
    let content_type = [(header::CONTENT_TYPE, "application/openmetrics-text; version=1.0.0; charset=utf-8")];
    let metrics = move || std::future::ready((content_type, server.metrics.text()));
    let router = Router::new().route("/metrics", get(metrics)).route("/healthz", get("ok\n"));
    loop {
        let (stream, _) = crate::net::next_connection(&listener).await;
        tokio::spawn(serve(stream, router.clone(), patience));
    }
}
