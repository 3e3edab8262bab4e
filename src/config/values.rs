//! Settings' values, each checked as it is read so that an error has its line.

use std::net::{IpAddr, Ipv4Addr, SocketAddr, ToSocketAddrs};
use std::str::FromStr;
use std::time::Duration;

use blackjack_engine::Chips;
use ipnet::IpNet;
use serde::Deserialize;

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Address(pub(crate) SocketAddr);

impl Default for Address {
    fn default() -> Address {
        Address((Ipv4Addr::LOCALHOST, 2121).into())
    }
}

impl FromStr for Address {
    type Err = String;

    fn from_str(text: &str) -> Result<Address, String> {
        let found = text.trim().to_socket_addrs().ok().and_then(|all| all.min_by_key(SocketAddr::is_ipv6));
        found.map(Address).ok_or_else(|| "expected a host and a port, such as 127.0.0.1:2121 or 0.0.0.0:2121".into())
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "String")]
pub(crate) enum Web {
    Off,
    At(Address),
}

impl FromStr for Web {
    type Err = String;

    fn from_str(text: &str) -> Result<Web, String> {
        if text.trim().eq_ignore_ascii_case("off") {
            return Ok(Web::Off);
        }
        text.parse().map(Web::At).map_err(|expected| format!("{expected}, or off"))
    }
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(try_from = "String")]
pub(crate) enum LogFormat {
    #[default]
    Text,
    Json,
}

impl FromStr for LogFormat {
    type Err = String;

    fn from_str(text: &str) -> Result<LogFormat, String> {
        match text.trim().to_ascii_lowercase().as_str() {
            "text" => Ok(LogFormat::Text),
            "json" => Ok(LogFormat::Json),
            _ => Err("expected text or json".into()),
        }
    }
}

/// One address, or a range of them.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Network(IpNet);

impl Network {
    pub(crate) fn contains(self, ip: IpAddr) -> bool {
        self.0.contains(&ip.to_canonical())
    }
}

impl FromStr for Network {
    type Err = String;

    fn from_str(text: &str) -> Result<Network, String> {
        let network = text.trim().parse().or_else(|_| text.trim().parse::<IpAddr>().map(IpNet::from));
        network.map(Network).map_err(|_| "expected an address or a range, such as 127.0.0.1 or 10.0.0.0/8".into())
    }
}

/// A name in DNS, in lower case.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct HostName(String);

impl HostName {
    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }
}

impl FromStr for HostName {
    type Err = String;

    fn from_str(text: &str) -> Result<HostName, String> {
        let name = text.trim().trim_end_matches('.').to_ascii_lowercase();
        if name.is_empty() || !name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-._".contains(&byte)) {
            return Err("expected a name such as cards.example.com, in ASCII, with no scheme, port or *".into());
        }
        Ok(HostName(name))
    }
}

macro_rules! read_from_string {
    ($($name:ident),*) => {$(
        impl TryFrom<String> for $name {
            type Error = String;

            fn try_from(text: String) -> Result<$name, String> {
                text.parse()
            }
        }
    )*};
}

read_from_string!(Address, Web, LogFormat, Network, HostName);

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "f64")]
pub(crate) struct Seconds<const USUAL: u64>(pub(crate) Duration);

impl<const USUAL: u64> Default for Seconds<USUAL> {
    fn default() -> Self {
        Seconds(Duration::from_secs(USUAL))
    }
}

impl<const USUAL: u64> TryFrom<f64> for Seconds<USUAL> {
    type Error = &'static str;

    fn try_from(seconds: f64) -> Result<Self, &'static str> {
        let time = (0.001..=1e7).contains(&seconds).then(|| Seconds(Duration::from_secs_f64(seconds)));
        time.ok_or("expected seconds, from 0.001 to 10000000")
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "f64")]
pub(crate) struct Days(pub(crate) Duration);

const DAY: Duration = Duration::from_secs(86_400);

impl Default for Days {
    fn default() -> Days {
        Days(30 * DAY)
    }
}

impl TryFrom<f64> for Days {
    type Error = &'static str;

    fn try_from(days: f64) -> Result<Days, &'static str> {
        (0.0..=36_500.0).contains(&days).then(|| Days(DAY.mul_f64(days))).ok_or("expected days, from 0 to 36500")
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "f64")]
pub(crate) struct StartingChips(pub(crate) Chips);

impl Default for StartingChips {
    fn default() -> StartingChips {
        StartingChips(Chips::whole(1000))
    }
}

impl TryFrom<f64> for StartingChips {
    type Error = &'static str;

    fn try_from(chips: f64) -> Result<StartingChips, &'static str> {
        let is_sound = chips.fract() == 0.0 && (5.0..=1e9).contains(&chips);
        is_sound.then(|| StartingChips(Chips::whole(chips as u32))).ok_or("expected whole chips, from 5 to 1000000000")
    }
}
