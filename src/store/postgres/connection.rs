//! PostgreSQL as the store's database. Statements are queued, and sent together when an answer is needed.

use std::cell::RefCell;
use std::error::Error;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, anyhow};
use bytes::BytesMut;
use deadpool_postgres::Object;
use futures_util::future::maybe_done;
use futures_util::{FutureExt, TryStreamExt};
use rusqlite::types::Value;
use tokio::runtime::Runtime;
use tokio_postgres::types::{IsNull, ToSql, Type, to_sql_checked};

use super::hosts::{Hosts, SILENT, cause};
use super::url;
use crate::config::Url;
use crate::model::{PlayerId, ServerId};
use crate::store::params::{Params, params};
use crate::store::sql::{Db, Fault, Outcome, Row};

/// A server gives up a connection on which one statement has taken this long. The host's commands wait.
const SERVER_PATIENCE: Duration = Duration::from_secs(3);
/// A server or a command that freezes inside a transaction must not keep its locks for longer than this.
const SERVER_IDLE_SECONDS: u32 = 2;
const HOST_IDLE_SECONDS: u32 = 60;

/// The connections, and the thread that drives them.
pub(super) struct Pool {
    hosts: Arc<Hosts>,
    patience: Duration,
    runtime: Runtime,
}

impl Pool {
    /// With no `server`, it is for the host's commands.
    pub(super) fn new(url: &Url, server: Option<ServerId>, size: usize) -> Result<Arc<Pool>> {
        let (mut config, tls) = url::read(url)?;
        let idle = server.map_or(HOST_IDLE_SECONDS, |_| SERVER_IDLE_SECONDS);
        let given = config.get_options().unwrap_or_default();
        let mut options = format!("{given} -c idle_in_transaction_session_timeout={idle}s");
        if let Some(ServerId(id)) = server {
            config.application_name(application_name(id));
            // A backend that waits for a lock does not notice that its connection has been given up. This spares a
            // commit that waits for a standby, which must not be cut short: it would then count without its copy.
            options += &format!(" -c statement_timeout={}ms", SERVER_PATIENCE.as_millis());
        }
        config.options(options);
        Ok(Arc::new(Pool {
            hosts: Arc::new(Hosts::new(config, &tls, size)?),
            patience: server.map_or(Duration::MAX, |_| SERVER_PATIENCE),
            runtime: tokio::runtime::Builder::new_multi_thread()
                .worker_threads(1)
                .thread_name("store-postgres")
                .enable_all()
                .build()?,
        }))
    }

    pub(super) fn connection(self: &Arc<Self>) -> Connection {
        Connection { pool: self.clone(), state: RefCell::default() }
    }
}

fn application_name(server: i64) -> String {
    format!("blackjack-{server}")
}

/// It takes one of the pool's connections for each trip, or for a whole transaction.
pub(super) struct Connection {
    pool: Arc<Pool>,
    state: RefCell<State>,
}

#[derive(Default)]
struct State {
    queued: Vec<Statement>,
    transaction: Transaction,
}

#[derive(Default)]
enum Transaction {
    #[default]
    None,
    /// `BEGIN` is only queued.
    Starting,
    Open(Box<Object>),
    /// Its connection has failed. No other may be given the rest of its statements.
    Broken,
}

struct Statement(String, Vec<Param>);

impl Connection {
    /// Runs several statements that take no parameters.
    pub(super) fn run_script(&self, script: &'static str) -> Outcome<()> {
        self.wait()?;
        let Transaction::Open(client) = &self.state.borrow().transaction else {
            return Err(Fault::refused(anyhow!("a script needs a transaction")));
        };
        self.pool.runtime.block_on(client.batch_execute(script)).map_err(fault)
    }

    /// Returns the rows of the last statement.
    fn send(&self) -> Outcome<Vec<Row>> {
        let State { queued, transaction } = &mut *self.state.borrow_mut();
        let statements = std::mem::take(queued);
        if statements.is_empty() {
            return Ok(Vec::new());
        }
        let (client, is_kept) = match std::mem::replace(transaction, Transaction::Broken) {
            Transaction::None => (None, false),
            Transaction::Starting => (None, true),
            Transaction::Open(client) => (Some(*client), true),
            Transaction::Broken => return Err(Fault::Down(anyhow!("the connection has failed"))),
        };
        let trip = self.pool.runtime.spawn(make_trip(self.pool.hosts.clone(), client, statements, self.pool.patience));
        let (client, outcome) =
            self.pool.runtime.block_on(trip).unwrap_or_else(|error| (None, Err(Fault::Down(error.into()))));
        *transaction = match client {
            _ if !is_kept => Transaction::None,
            Some(client) => Transaction::Open(Box::new(client)),
            None => Transaction::Broken,
        };
        outcome
    }

    fn end_transaction(&self, ending: &str) -> Outcome<()> {
        self.run(ending, &[])?;
        self.wait()?;
        self.state.borrow_mut().transaction = Transaction::None;
        Ok(())
    }
}

/// Gives the connection back unless it has failed.
async fn make_trip(
    hosts: Arc<Hosts>,
    client: Option<Object>,
    statements: Vec<Statement>,
    patience: Duration,
) -> (Option<Object>, Outcome<Vec<Row>>) {
    let client = match client {
        Some(client) => client,
        None => match hosts.connect().await {
            Ok(client) => client,
            Err(error) => return (None, Err(Fault::Down(error))),
        },
    };
    match pipeline(&client, statements, patience).await {
        Err(down @ Fault::Down(_)) => {
            hosts.give_up(client);
            (None, Err(down))
        }
        outcome => (Some(client), outcome),
    }
}

async fn pipeline(client: &Object, statements: Vec<Statement>, patience: Duration) -> Outcome<Vec<Row>> {
    let mut answers = Vec::with_capacity(statements.len());
    for Statement(sql, params) in statements {
        let statement = within(patience, client.prepare_cached(&sql)).await?;
        let rows = async move { client.query_raw(&statement, params).await?.try_collect::<Vec<_>>().await };
        answers.push(Box::pin(maybe_done(rows)));
    }
    // The driver sends a statement when it is first polled.
    answers.iter_mut().for_each(|answer| _ = answer.as_mut().now_or_never());
    let mut last = Vec::new();
    for mut answer in answers {
        tokio::time::timeout(patience, answer.as_mut()).await.map_err(|_| silence())?;
        last = answer.as_mut().take_output().transpose().map_err(fault)?.unwrap_or_default();
    }
    last.iter().map(read_row).collect::<Result<_, _>>().map_err(Fault::refused)
}

async fn within<T>(patience: Duration, work: impl Future<Output = Result<T, tokio_postgres::Error>>) -> Outcome<T> {
    tokio::time::timeout(patience, work).await.map_err(|_| silence())?.map_err(fault)
}

fn silence() -> Fault {
    Fault::Down(anyhow!(SILENT))
}

fn fault(error: tokio_postgres::Error) -> Fault {
    // By class: cardinality, bad data, a constraint, and a statement that is wrong or too large.
    let is_refusal = match error.code() {
        Some(state) => ["21", "22", "23", "42", "54"].iter().any(|class| state.code().starts_with(class)),
        None => error.source().is_some_and(|source| source.is::<Misfit>()),
    };
    if is_refusal { Fault::Refused(cause(error)) } else { Fault::Down(cause(error)) }
}

impl Db for Connection {
    fn run(&self, sql: &str, params: Params<'_>) -> Outcome<()> {
        let params = params.iter().map(|&value| value.try_into().map(Param));
        let params = params.collect::<Result<_, _>>().map_err(Fault::refused)?;
        self.state.borrow_mut().queued.push(Statement(sql.replace('?', "$"), params));
        Ok(())
    }

    fn rows(&self, sql: &str, params: Params<'_>) -> Outcome<Vec<Row>> {
        self.run(sql, params).and_then(|()| self.send())
    }

    fn wait(&self) -> Outcome<()> {
        self.send().map(drop)
    }

    fn begin(&self) -> Outcome<()> {
        self.state.borrow_mut().transaction = Transaction::Starting;
        self.run("BEGIN ISOLATION LEVEL READ COMMITTED", &[])
    }

    fn commit(&self) -> Outcome<()> {
        self.end_transaction("COMMIT")
    }

    fn roll_back(&self) {
        self.state.borrow_mut().queued.clear();
        if self.end_transaction("ROLLBACK").is_err() {
            *self.state.borrow_mut() = State::default();
        }
    }

    fn lock_players(&self, players: &mut dyn Iterator<Item = PlayerId>) -> Outcome<()> {
        let ids: Vec<_> = players.map(|id| id.0.to_string()).collect();
        let lock = "SELECT count(*) FROM
                        (SELECT FROM players WHERE id = ANY (?1::text::bigint[]) ORDER BY id FOR NO KEY UPDATE) AS locked";
        if ids.is_empty() { Ok(()) } else { self.run(lock, params![format!("{{{}}}", ids.join(","))]) }
    }

    fn interrupt(&self, server: i64) -> Outcome<()> {
        let end = "SELECT pg_terminate_backend(pid) FROM pg_stat_activity
                   WHERE application_name = ?1 AND backend_xid IS NOT NULL AND wait_event_type = 'Client'";
        self.rows(end, params![application_name(server)]).map(drop)
    }

    fn incarnation(&self) -> Outcome<String> {
        // A dump is restored into new files, and a copy of the files needs a new start.
        let query =
            "SELECT concat_ws(' ', extract(epoch FROM pg_postmaster_start_time()), pg_relation_filepath('tables'))";
        self.row(query, &[])?.map_or(Ok(String::new()), |row| row.get(0))
    }
}

/// It takes whichever type PostgreSQL has inferred for it.
#[derive(Debug)]
struct Param(Value);

#[derive(Debug)]
struct Misfit;

impl std::fmt::Display for Misfit {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str("a value does not fit its column")
    }
}

impl Error for Misfit {}

impl ToSql for Param {
    fn to_sql(&self, kind: &Type, out: &mut BytesMut) -> Result<IsNull, Box<dyn Error + Sync + Send>> {
        let written = match &self.0 {
            Value::Null => Ok(IsNull::Yes),
            Value::Integer(number) if *kind == Type::BOOL => (*number != 0).to_sql(kind, out),
            Value::Integer(number) => number.to_sql_checked(kind, out),
            Value::Real(number) => number.to_sql_checked(kind, out),
            Value::Text(text) => text.to_sql_checked(kind, out),
            Value::Blob(bytes) => bytes.to_sql_checked(kind, out),
        };
        written.map_err(|_| Misfit.into())
    }

    fn accepts(_: &Type) -> bool {
        true
    }

    to_sql_checked!();
}

fn read_row(row: &tokio_postgres::Row) -> Result<Row, tokio_postgres::Error> {
    let value = |(index, column): (usize, &tokio_postgres::Column)| {
        Ok(match *column.type_() {
            Type::BOOL => row.try_get::<_, Option<bool>>(index)?.into(),
            Type::INT4 => row.try_get::<_, Option<i32>>(index)?.into(),
            Type::INT8 => row.try_get::<_, Option<i64>>(index)?.into(),
            Type::FLOAT8 => row.try_get::<_, Option<f64>>(index)?.into(),
            Type::BYTEA => row.try_get::<_, Option<Vec<u8>>>(index)?.into(),
            _ => row.try_get::<_, Option<String>>(index)?.into(),
        })
    };
    row.columns().iter().enumerate().map(value).collect::<Result<_, _>>().map(Row::new)
}
