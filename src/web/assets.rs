//! The page's files, compiled in.

/// Each file's path, content type and text.
pub(super) const FILES: &[(&str, &str, &str)] =
    &[("/", "text/html; charset=utf-8", "<!doctype html><title>Blackjack</title>")];
