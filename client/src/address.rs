//! Where a server is.

use std::fmt;
use std::net::Ipv6Addr;
use std::str::FromStr;

const USUAL_PORT: u16 = 2121;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Address {
    pub(crate) tls: bool,
    pub(crate) host: String,
    pub(crate) port: u16,
}

impl Default for Address {
    fn default() -> Address {
        Address { tls: false, host: "127.0.0.1".into(), port: USUAL_PORT }
    }
}

impl Address {
    /// Whether one of the two is encrypted and the other is not, on the same host.
    pub(crate) fn is_twin_of(&self, other: &str) -> bool {
        other.parse().is_ok_and(|other: Address| other.host == self.host && other.tls != self.tls)
    }
}

impl FromStr for Address {
    type Err = &'static str;

    fn from_str(typed: &str) -> Result<Address, Self::Err> {
        let text = typed.trim().trim_end_matches('/').to_lowercase();
        let (tls, place) = match text.split_once("://") {
            Some(("tls", place)) => (true, place),
            Some(("tcp", place)) => (false, place),
            Some(("http" | "https", _)) => return Err("that is a web page; give the game's port, as HOST:PORT"),
            Some(_) => return Err("write HOST:PORT or tls://HOST:PORT"),
            None => (false, text.as_str()),
        };
        let (host, port) = match place.rsplit_once(':') {
            Some((host, port)) if !place.ends_with(']') && place.parse::<Ipv6Addr>().is_err() => {
                (host, port.parse().ok().filter(|&port| port != 0).ok_or("a port is a number from 1 to 65535")?)
            }
            _ => (place, USUAL_PORT),
        };
        let host = host.trim_matches(['[', ']']);
        // The resolver would take a lone number for an IPv4 address.
        if host.chars().all(|c| c.is_ascii_digit()) || host.contains(char::is_whitespace) {
            return Err("write a host and its port, as in localhost:2121");
        }
        Ok(Address { tls, host: host.to_owned(), port })
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Address { tls, host, port } = self;
        let scheme = if *tls { "tls://" } else { "" };
        if host.contains(':') { write!(f, "{scheme}[{host}]:{port}") } else { write!(f, "{scheme}{host}:{port}") }
    }
}

#[cfg(test)]
mod tests {
    use super::Address;

    #[test]
    fn each_address_has_one_spelling() {
        for (typed, spelled) in [
            (" Example.ORG ", "example.org:2121"),
            ("tcp://example.org:7/", "example.org:7"),
            ("TLS://example.org:2123", "tls://example.org:2123"),
            ("::1", "[::1]:2121"),
            ("[::1]", "[::1]:2121"),
            ("tls://[::1]:9", "tls://[::1]:9"),
        ] {
            assert_eq!(typed.parse::<Address>().unwrap().to_string(), spelled);
        }
    }

    #[test]
    fn what_is_no_address_is_refused() {
        for typed in ["", "2121", ":2121", "host:", "host:0", "host:65536", "host 2121", "http://host:2122"] {
            assert!(typed.parse::<Address>().is_err(), "{typed}");
        }
    }
}
