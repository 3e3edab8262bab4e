//! The page's files. A release build holds them, and a debug build reads them from `web/page`.

use axum::http::{HeaderMap, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};

#[derive(rust_embed::Embed)]
#[folder = "web/page"]
struct Page;

pub(super) async fn file(uri: Uri, headers: HeaderMap) -> Response {
    let name = match uri.path() {
        "/" => "index.html",
        path => path.strip_prefix('/').unwrap_or(path),
    };
    // Given a path that is not in its list, a debug build can be led out of the folder.
    let listed = Page::iter().find(|listed| listed == name && !name.starts_with('.'));
    let Some(file) = listed.and_then(|name| Page::get(&name)) else { return StatusCode::NOT_FOUND.into_response() };

    let version = hex::encode(&file.metadata.sha256_hash()[..16]);
    // The tag is weak because it stands for the compressed bytes too.
    let tag = [(header::ETAG, format!("W/\"{version}\""))];
    let held = headers.get(header::IF_NONE_MATCH).and_then(|tags| tags.to_str().ok());
    if held.is_some_and(|tags| tags.contains(&version)) {
        return (StatusCode::NOT_MODIFIED, tag).into_response();
    }
    let kind = file.metadata.mimetype();
    let charset = if kind.starts_with("text/") { "; charset=utf-8" } else { "" };
    (tag, [(header::CONTENT_TYPE, format!("{kind}{charset}"))], file.data).into_response()
}
