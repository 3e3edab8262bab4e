//! Settings' values, each checked as it is read so that an error has its line.

use std::fmt;
use std::marker::PhantomData;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, ToSocketAddrs};
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use blackjack_engine::Chips;
use ipnet::IpNet;
use serde::de::value::SeqAccessDeserializer;
use serde::de::{SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use toml::Value;

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "Value")]
pub(crate) struct Address(pub(crate) SocketAddr);

impl Default for Address {
    fn default() -> Address {
        Address((Ipv4Addr::LOCALHOST, 2121).into())
    }
}

impl FromStr for Address {
    type Err = String;

    fn from_str(text: &str) -> Result<Address, String> {
        let look_up = |text: &str| text.to_socket_addrs().ok()?.min_by_key(SocketAddr::is_ipv6);
        // The names that a fuzzer makes up must not reach DNS.
        let found = if cfg!(fuzzing) { text.trim().parse().ok() } else { look_up(text.trim()) };
        found.map(Address).ok_or_else(|| "expected a host and a port, such as 127.0.0.1:2121 or 0.0.0.0:2121".into())
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "Value")]
pub(crate) struct AddressOrOff(pub(crate) Option<SocketAddr>);

impl FromStr for AddressOrOff {
    type Err = String;

    fn from_str(text: &str) -> Result<AddressOrOff, String> {
        if text.trim().eq_ignore_ascii_case("off") {
            return Ok(AddressOrOff(None));
        }
        let Address(address) = text.parse().map_err(|expected| format!("{expected}, or off"))?;
        Ok(AddressOrOff(Some(address)))
    }
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(try_from = "Value")]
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

/// Who may play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(try_from = "Value")]
pub(crate) enum Access {
    #[default]
    Open,
    Accounts,
    /// Clubs' members, and admins.
    Invited,
}

impl FromStr for Access {
    type Err = String;

    fn from_str(text: &str) -> Result<Access, String> {
        match text.trim().to_ascii_lowercase().as_str() {
            "open" => Ok(Access::Open),
            "accounts" => Ok(Access::Accounts),
            "invited" => Ok(Access::Invited),
            _ => Err("expected open, accounts or invited".into()),
        }
    }
}

/// One address, or a range of them.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "Value")]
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
#[serde(try_from = "Value")]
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
        impl TryFrom<Value> for $name {
            type Error = String;

            fn try_from(value: Value) -> Result<$name, String> {
                match value.as_str() {
                    Some(text) => text.parse(),
                    // Nothing here may be empty, so this is refused with what was expected.
                    None => "".parse().map_err(|expected| format!("{expected}, in quotes")),
                }
            }
        }
    )*};
}

read_from_string!(Access, Address, AddressOrOff, LogFormat, Network, HostName);

/// A number within `range`, or else what was `expected`.
fn number(value: &Value, range: RangeInclusive<f64>, expected: &str) -> Result<f64, String> {
    let number = value.as_float().or(value.as_integer().map(|whole| whole as f64));
    let hint = if value.is_str() { ", without quotes" } else { "" };
    number.filter(|number| range.contains(number)).ok_or_else(|| format!("expected {expected}{hint}"))
}

fn whole_number(value: &Value, range: RangeInclusive<f64>, expected: &str) -> Result<f64, String> {
    Some(number(value, range, expected)?).filter(|it| it.fract() == 0.0).ok_or_else(|| format!("expected {expected}"))
}

/// The most that there may be of something.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "Value")]
pub(crate) struct Cap(pub(crate) usize);

impl TryFrom<Value> for Cap {
    type Error = String;

    fn try_from(value: Value) -> Result<Cap, String> {
        whole_number(&value, 1.0..=f64::MAX, "a whole number, from 1 up").map(|cap| Cap(cap as usize))
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "Value")]
pub(crate) struct Seconds<const USUAL: u64>(pub(crate) Duration);

impl<const USUAL: u64> Default for Seconds<USUAL> {
    fn default() -> Self {
        Seconds(Duration::from_secs(USUAL))
    }
}

impl<const USUAL: u64> TryFrom<Value> for Seconds<USUAL> {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        number(&value, 0.001..=1e7, "seconds, from 0.001 to 10000000").map(Duration::from_secs_f64).map(Seconds)
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "Value")]
pub(crate) struct Days(pub(crate) Duration);

const DAY: Duration = Duration::from_secs(86_400);

impl Default for Days {
    fn default() -> Days {
        Days(30 * DAY)
    }
}

impl TryFrom<Value> for Days {
    type Error = String;

    fn try_from(value: Value) -> Result<Days, String> {
        number(&value, 0.0..=36_500.0, "days, from 0 to 36500").map(|days| Days(DAY.mul_f64(days)))
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "Value")]
pub(crate) struct StartingChips(pub(crate) Chips);

impl Default for StartingChips {
    fn default() -> StartingChips {
        StartingChips(Chips::whole(1000))
    }
}

impl TryFrom<Value> for StartingChips {
    type Error = String;

    fn try_from(value: Value) -> Result<StartingChips, String> {
        let chips = whole_number(&value, 5.0..=1e9, "whole chips, from 5 to 1000000000")?;
        Ok(StartingChips(Chips::whole(chips as u32)))
    }
}

pub(super) fn list<'de, D: Deserializer<'de>, T: Deserialize<'de>>(from: D) -> Result<Vec<T>, D::Error> {
    from.deserialize_seq(List("a list in square brackets, even of one", PhantomData))
}

pub(super) fn sections<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<toml::Table>, D::Error> {
    from.deserialize_seq(List("a heading in double brackets, such as [[tables]]", PhantomData))
}

/// Reads a `Vec`, and has words of its own for what it expects.
struct List<T>(&'static str, PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for List<T> {
    type Value = Vec<T>;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.0)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Vec<T>, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(items))
    }
}
