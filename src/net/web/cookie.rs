//! `/cookie/players`: the page's copy of its tokens, in a cookie that only the server can set.
//!
//! Safari deletes what a script has stored after seven days without a visit, but keeps such a cookie. The server keeps
//! nothing of it. It has no `Path`, so a browser sends it to this folder alone.

use axum::extract::DefaultBodyLimit;
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderName, StatusCode, header};
use axum::routing::{MethodRouter, post};

use super::site;

/// The longest that browsers keep a cookie.
const LIFETIME_SECONDS: u32 = 400 * 24 * 60 * 60;
const LONGEST_VALUE: usize = 1 << 10;

type Refusal = (StatusCode, &'static str);

/// It is read with POST, whose answer no cache keeps.
pub(super) fn methods() -> MethodRouter {
    post(read).put(write).layer(DefaultBodyLimit::max(LONGEST_VALUE))
}

/// Browsers keep cookies by host alone, so the port in the name keeps two servers on one machine apart.
fn name(headers: &HeaderMap) -> Result<String, Refusal> {
    if !site::is_same_origin(headers) {
        return Err((StatusCode::FORBIDDEN, "Only this server's own page may use its cookie.\n"));
    }
    let port = headers.get(header::HOST).and_then(|host| Authority::try_from(host.as_bytes()).ok()?.port_u16());
    Ok(port.map_or_else(|| "blackjack".into(), |port| format!("blackjack-{port}")))
}

async fn read(headers: HeaderMap) -> Result<String, Refusal> {
    let start = name(&headers)? + "=";
    let mut cookies = headers.get_all(header::COOKIE).iter().flat_map(|all| all.as_bytes().split(|&byte| byte == b';'));
    let value = cookies.find_map(|cookie| cookie.trim_ascii().strip_prefix(start.as_bytes()));
    Ok(String::from_utf8_lossy(value.unwrap_or_default()).into_owned())
}

async fn write(headers: HeaderMap, value: String) -> Result<[(HeaderName, String); 1], Refusal> {
    let name = name(&headers)?;
    if !value.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"%&*+-.=_".contains(&byte)) {
        return Err((StatusCode::BAD_REQUEST, "The value must be form-encoded.\n"));
    }
    let is_https = headers.get(header::ORIGIN).is_some_and(|origin| origin.as_bytes().starts_with(b"https:"));
    let secure = if is_https { "; Secure" } else { "" };
    Ok([(header::SET_COOKIE, format!("{name}={value}; Max-Age={LIFETIME_SECONDS}; HttpOnly; SameSite=Strict{secure}"))])
}
