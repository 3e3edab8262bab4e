//! A service's URL. It may hold a password, which nothing may print.

use std::fmt;

use serde::Deserialize;

#[derive(Clone, Deserialize)]
#[serde(transparent)]
pub(crate) struct Url(String);

impl Url {
    pub(crate) fn expose(&self) -> &str {
        &self.0
    }
}

impl From<String> for Url {
    fn from(text: String) -> Url {
        Url(text)
    }
}

impl fmt::Display for Url {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.contains("://") { out.write_str(&without_secrets(&self.0)) } else { out.write_str("(not a URL)") }
    }
}

/// Takes the user, the password and the options out of any URL in the text, well formed or not.
pub(crate) fn without_secrets(text: &str) -> String {
    let clean = |line: &str| match line.split_once("://") {
        Some((before, url)) => {
            let url = url.split("password=").next().unwrap_or_default();
            format!("{before}://{}", url.rsplit('@').next().and_then(|rest| rest.split('?').next()).unwrap_or_default())
        }
        None => line.into(),
    };
    text.lines().map(clean).collect::<Vec<_>>().join("\n")
}
