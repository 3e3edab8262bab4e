//! A service's URL. It may hold a password, which nothing may print.

use std::fmt;

use serde::Deserialize;

/// As an option, or in a string of `key=value` pairs.
const PASSWORD: &str = "password=";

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
        if self.0.contains("://") { out.write_str(&clean(&self.0)) } else { out.write_str("(not a URL)") }
    }
}

/// Takes the user, the password and the options out of any URL in the text, well formed or not.
pub(super) fn without_secrets(text: &str) -> String {
    text.lines().map(clean).collect::<Vec<_>>().join("\n")
}

fn clean(text: &str) -> String {
    let before_options = |text: &str| text.split('?').next().unwrap_or_default().to_owned();
    let shown = match text.split_once("://") {
        None => text.to_owned(),
        Some((scheme, rest)) => match rest.rsplit_once('@') {
            // This @ may end a password or be inside one, so neither side of it is safe.
            Some((user, _)) if user.contains('?') || user.contains(PASSWORD) => format!("{scheme}://"),
            Some((_, host)) => format!("{scheme}://{}", before_options(host)),
            None => format!("{scheme}://{}", before_options(rest)),
        },
    };
    shown.split_inclusive(PASSWORD).next().unwrap_or_default().to_owned()
}
