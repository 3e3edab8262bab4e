//! The server's settings: a TOML file, with flags laid over it.

mod limits;
mod standing;
mod url;
mod values;

use std::fs::File;
use std::io::Read;
use std::net::SocketAddr;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use blackjack_protocol::{Message, VERSION, printable};
use etcetera::BaseStrategy;
use serde::Deserialize;

pub(crate) use limits::{LimitsConfig, Rate};
pub(crate) use url::Url;
pub(crate) use values::{Access, HostName, LogFormat, Network};

use standing::Section;
use url::without_secrets;
use values::{Address, AddressOrOff, Days, Seconds, StartingChips};

use crate::model::Spec;

/// Netcat shows this inside the JSON of `hello`, which leaves it 38 of 80 columns.
const GREETING: &str = "Type play, learn, twentyone or help.";

/// Reads a file of settings or keys. A wrong path may name something endless, such as `/dev/zero`.
pub(crate) fn read_small_file(path: &Path) -> Result<Vec<u8>> {
    const MOST_MIB: u64 = 4;
    let mut bytes = Vec::new();
    let length = File::open(path).and_then(|file| file.take((MOST_MIB << 20) + 1).read_to_end(&mut bytes));
    let length = length.with_context(|| format!("cannot read {}", path.display()))?;
    ensure!(length as u64 <= MOST_MIB << 20, "{} is longer than {MOST_MIB} MiB", path.display());
    Ok(bytes)
}

pub(crate) fn default_data_folder() -> Result<PathBuf> {
    let platform = etcetera::base_strategy::choose_native_strategy();
    Ok(platform.context("there is no home folder; name a data folder with --data")?.data_dir().join("blackjack"))
}

/// The flags of the server itself. Each is also a key of the file.
#[derive(clap::Args, Default)]
pub(crate) struct Flags {
    /// Read settings from a TOML file; flags win over it
    #[arg(long, value_name = "FILE", global = true)]
    config: Option<PathBuf>,
    /// The folder that holds the database [default: the platform's data folder]
    #[arg(long, value_name = "DIR", global = true)]
    data: Option<PathBuf>,
    /// Keep all the data in PostgreSQL: postgres://USER:PASSWORD@HOST/DATABASE
    #[arg(long, value_name = "URL", global = true, env = "BLACKJACK_DATABASE", hide_env_values = true)]
    database: Option<Url>,
    /// Be one of several servers with the same database, through NATS: nats://HOST, or several with commas between
    #[arg(long, value_name = "URL", env = "BLACKJACK_BUS", hide_env_values = true)]
    bus: Option<Url>,
    /// Where players connect; port 0 takes any free one [default: 127.0.0.1:2121]
    #[arg(long, value_name = "ADDR")]
    listen: Option<Address>,
    /// Where the web page is served, or `off` [default: the next port up]
    #[arg(long, value_name = "ADDR")]
    web: Option<AddressOrOff>,
    /// Where players connect with ssh, or `off` [default: three ports up]
    #[arg(long, value_name = "ADDR")]
    ssh: Option<AddressOrOff>,
    /// A PEM certificate chain; adds an encrypted game port and serves the page over HTTPS
    #[arg(long, value_name = "FILE")]
    tls_cert: Option<PathBuf>,
    /// The certificate's PEM private key
    #[arg(long, value_name = "FILE")]
    tls_key: Option<PathBuf>,
    /// The encrypted game port [default: two ports up from --listen]
    #[arg(long, value_name = "ADDR")]
    listen_tls: Option<Address>,
    /// Serve Prometheus metrics at /metrics on this address [default: off]
    #[arg(long, value_name = "ADDR")]
    metrics: Option<AddressOrOff>,
    /// `text` or `json`; RUST_LOG sets the level [default: text]
    #[arg(long, value_name = "FORMAT")]
    log_format: Option<LogFormat>,
    /// Lift the rates, the caps on connections and the limit on silence, for load tests and bot training
    #[arg(long)]
    no_limits: bool,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Config {
    data: Option<PathBuf>,
    pub(crate) database: Option<Url>,
    pub(crate) bus: Option<Url>,
    pub(crate) listen: Address,
    pub(crate) web: Option<AddressOrOff>,
    pub(crate) ssh: Option<AddressOrOff>,
    #[serde(alias = "tls-cert")]
    tls_cert: Option<PathBuf>,
    #[serde(alias = "tls-key")]
    tls_key: Option<PathBuf>,
    #[serde(alias = "listen-tls")]
    pub(crate) listen_tls: Option<Address>,
    metrics: Option<AddressOrOff>,
    #[serde(alias = "log-format")]
    pub(crate) log_format: LogFormat,
    #[serde(alias = "no-limits")]
    pub(crate) no_limits: bool,
    /// The names by which the page may be opened, besides those that no stranger can own.
    #[serde(deserialize_with = "values::list")]
    pub(crate) allowed_hosts: Vec<HostName>,
    /// Whose `X-Forwarded-For` is believed.
    #[serde(deserialize_with = "values::list")]
    pub(crate) trusted_proxies: Vec<Network>,
    /// Those proxies begin each connection to the game's ports with a PROXY header.
    pub(crate) proxy_protocol: bool,
    pub(crate) access: Access,
    welcome: Option<String>,
    pub(crate) starting_chips: StartingChips,
    /// How long a dropped player is waited for.
    pub(crate) return_seconds: Seconds<60>,
    /// How long a table waits once its last person has dropped.
    pub(crate) waiting_seconds: Seconds<1800>,
    /// How long a guest is stored after their last visit.
    pub(crate) guest_days: Days,
    /// How long a retired shoe's seed is stored.
    pub(crate) seed_days: Days,
    pub(crate) limits: LimitsConfig,
    #[serde(rename = "tables", deserialize_with = "values::sections")]
    written_tables: Vec<toml::Table>,
    #[serde(skip)]
    pub(crate) tables: Vec<Spec>,
    #[serde(rename = "tournaments", deserialize_with = "values::sections")]
    written_tournaments: Vec<toml::Table>,
    #[serde(skip)]
    pub(crate) tournaments: Vec<Spec>,
}

impl Config {
    pub(crate) fn load(flags: Flags) -> Result<Config> {
        let file = flags.config.as_deref().map(Config::read).transpose()?.unwrap_or_default();
        let config = Config {
            data: flags.data.or(file.data),
            database: flags.database.or(file.database),
            bus: flags.bus.or(file.bus),
            listen: flags.listen.unwrap_or(file.listen),
            web: flags.web.or(file.web),
            ssh: flags.ssh.or(file.ssh),
            tls_cert: flags.tls_cert.or(file.tls_cert),
            tls_key: flags.tls_key.or(file.tls_key),
            listen_tls: flags.listen_tls.or(file.listen_tls),
            metrics: flags.metrics.or(file.metrics),
            log_format: flags.log_format.unwrap_or(file.log_format),
            no_limits: flags.no_limits || file.no_limits,
            ..file
        };
        let wants_tls = config.tls_cert.is_some() || config.tls_key.is_some() || config.listen_tls.is_some();
        ensure!(!wants_tls || config.tls_files().is_some(), "TLS needs both --tls-cert and --tls-key");
        ensure!(
            !config.proxy_protocol || !config.trusted_proxies.is_empty(),
            "proxy_protocol needs trusted_proxies, the addresses that may send the header"
        );
        let (has_database, has_bus) = (config.database.is_some(), config.bus.is_some());
        ensure!(
            cfg!(feature = "cluster") || !(has_database || has_bus),
            "this build has neither --database nor --bus. Install it again with --features cluster"
        );
        ensure!(has_database || !has_bus, "--bus needs --database, which the servers share");
        ensure!(
            !has_database || config.data.is_none(),
            "the data is either in --data or in --database (or BLACKJACK_DATABASE). Give only one"
        );
        Ok(config)
    }

    fn read(path: &Path) -> Result<Config> {
        let text = String::from_utf8(read_small_file(path)?)
            .with_context(|| format!("{} is not UTF-8 text", path.display()))?;
        let mut config = Config::parse(&text).with_context(|| path.display().to_string())?;
        for named in [&mut config.data, &mut config.tls_cert, &mut config.tls_key].into_iter().flatten() {
            *named = path.with_file_name("").join(&named);
        }
        Ok(config)
    }

    pub(crate) fn parse(text: &str) -> Result<Config> {
        let mut config: Config = toml::from_str(text).map_err(|error| anyhow!(without_secrets(&error.to_string())))?;
        config.tables = standing::read(Section::Tables, &config.written_tables, text, &[])?;
        config.tournaments = standing::read(Section::Tournaments, &config.written_tournaments, text, &config.tables)?;
        Ok(config)
    }

    pub(crate) fn data_folder(&self) -> Result<PathBuf> {
        if let Some(folder) = &self.data {
            ensure!(
                !folder.is_file(),
                "{} is a file. --data takes the folder that holds blackjack.db",
                folder.display()
            );
            return Ok(folder.clone());
        }
        default_data_folder()
    }

    pub(crate) fn metrics_address(&self) -> Option<SocketAddr> {
        self.metrics?.0
    }

    /// The certificate chain and its key.
    pub(crate) fn tls_files(&self) -> Option<(&Path, &Path)> {
        self.tls_cert.as_deref().zip(self.tls_key.as_deref())
    }

    /// The first line of a connection: the host's welcome, and always what to type.
    pub(crate) fn greeting(&self) -> Message {
        let welcome = printable(self.welcome.as_deref().unwrap_or_default());
        let welcome = Some(welcome.trim().to_owned()).filter(|welcome| !welcome.is_empty());
        let message = welcome.as_ref().map_or(GREETING.into(), |welcome| format!("{welcome} {GREETING}"));
        Message::Hello { protocol: VERSION, message, welcome, guests_only: None }
    }
}
