//! HTTP: the page, its WebSocket, invitations, the health check and the metrics.

mod assets;
mod cookie;
mod frames;
mod hosts;
mod invite;
mod site;
mod socket;

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::extract::State;
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::{from_fn_with_state, map_response};
use axum::response::{Redirect, Response};
use axum::routing::get;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::io::{AsyncRead, AsyncWrite};
use tower_http::compression::CompressionLayer;

use super::{Entrance, Ways};
pub(crate) use hosts::Hosts;
use site::Site;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
                      manifest-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
const LONGEST_HEAD: usize = 16 << 10;

/// Where the page is served.
struct Endpoint {
    address: SocketAddr,
    ways: Arc<Ways>,
}

pub(crate) fn page(entrance: &Arc<Entrance>, hosts: Arc<Hosts>, address: SocketAddr, ways: Arc<Ways>) -> Router {
    Router::new()
        .route("/ws", get(socket::upgrade).with_state((entrance.clone(), ways.clone())))
        .route("/cookie/players", cookie::methods())
        .route("/invite", get(invite::invitation).with_state(Arc::new(Endpoint { address, ways })))
        .fallback_service(get(assets::file).layer(CompressionLayer::new()))
        .layer(from_fn_with_state(hosts, hosts::check))
        .route("/healthz", get(health).with_state(entrance.clone()))
        .layer(map_response(add_headers))
}

/// Answers plain HTTP on the encrypted port, which is what a browser sends when `https://` is left out.
pub(super) fn to_https() -> Router {
    // Only the page is redirected, since a balancer takes a redirect of `/healthz` for good health.
    let redirect = async |headers: HeaderMap| {
        Site::of(&headers).map(|site| Redirect::temporary(&format!("https://{site}/"))).ok_or(StatusCode::BAD_REQUEST)
    };
    Router::new().route("/", get(redirect)).fallback((StatusCode::BAD_REQUEST, "This port takes https:// only.\n"))
}

async fn health(State(entrance): State<Arc<Entrance>>) -> (StatusCode, String) {
    match entrance.sessions.trouble() {
        Some(trouble) => (StatusCode::SERVICE_UNAVAILABLE, format!("{trouble}\n")),
        None => (StatusCode::OK, "ok\n".into()),
    }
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

pub(super) fn metrics(entrance: Arc<Entrance>, hosts: Arc<Hosts>) -> Router {
    let metrics = entrance.metrics.clone();
    let content_type = [(header::CONTENT_TYPE, "application/openmetrics-text; version=1.0.0; charset=utf-8")];
    let text = move || std::future::ready((content_type, metrics.text()));
    Router::new()
        .route("/metrics", get(text).layer(from_fn_with_state(hosts, hosts::check)))
        .route("/healthz", get(health).with_state(entrance))
}
