//! A pool of connections, in which every call has a timeout and broken connections are replaced.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use deadpool::managed::{self, Metrics, Object, PoolError, QueueMode, RecycleError, RecycleResult};
use tokio::time::{Instant, timeout_at};
use tokio_postgres::error::{Severity, SqlState};
use tokio_postgres::types::ToSql;
use tokio_postgres::{Client, Error, Row, Statement};
use tokio_util::task::AbortOnDropHandle;

use super::address::Address;
use super::connection::{drive_in_background, query_error};
use super::rewind::RewindDetector;
use crate::store::StoreError;

/// How long a call waits for the database.
pub const QUERY_TIMEOUT: Duration = Duration::from_secs(2);

pub type Parameters<'a> = &'a [&'a (dyn ToSql + Sync)];

/// Its clones share the same connections. A call has one to itself for one statement, and handing
/// it back wakes the next call that waits for one.
#[derive(Clone)]
pub struct Pool {
    connections: managed::Pool<Connector>,
}

pub enum Failure {
    /// The connection is of no more use. The statement may or may not have taken effect.
    Broken(Error),
    /// The database refused the statement for what it asked, or for damage that it met.
    Faulty(Error),
    Other(StoreError),
}

impl From<Failure> for StoreError {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Broken(error) | Failure::Faulty(error) => query_error(error),
            Failure::Other(error) => error,
        }
    }
}

impl Pool {
    /// Connections are made as they are needed, and each checks for a rewind before its first use.
    pub fn new(address: &Address, detector: &RewindDetector, size: usize) -> Self {
        let (address, detector) = (address.clone(), detector.clone());
        Self::build(Connector { address, detector, checks_before_every_use: false }, size)
    }

    /// One connection, which checks for a rewind before every use, since a restore can happen
    /// without breaking any connection.
    pub fn for_heartbeats(address: &Address, detector: &RewindDetector) -> Self {
        let (address, detector) = (address.clone(), detector.clone());
        Self::build(Connector { address, detector, checks_before_every_use: true }, 1)
    }

    fn build(connector: Connector, size: usize) -> Self {
        // The session that was used last is the likeliest to be in the database's processor cache.
        let pool = managed::Pool::builder(connector).max_size(size).queue_mode(QueueMode::Lifo);
        Self { connections: pool.build().expect("only timeouts need a runtime") }
    }

    /// Runs one statement as a transaction of its own.
    ///
    /// If the connection breaks it is run once more, so it must be safe to repeat.
    pub async fn rows(&self, sql: &str, parameters: Parameters<'_>) -> Result<Vec<Row>, Failure> {
        self.rows_after(&[], sql, parameters).await
    }

    /// The same, on a session that has run each of these `prepare` commands.
    pub async fn rows_after(
        &self,
        preparations: &[&String],
        sql: &str,
        parameters: Parameters<'_>,
    ) -> Result<Vec<Row>, Failure> {
        let deadline = Instant::now() + QUERY_TIMEOUT;
        match self.attempt(preparations, sql, parameters, deadline).await {
            Err(Failure::Broken(_)) => self.attempt(preparations, sql, parameters, deadline).await,
            outcome => outcome,
        }
    }

    /// The same, reading each row that it gives.
    pub async fn query<T>(
        &self,
        sql: &str,
        parameters: Parameters<'_>,
        read: impl Fn(&Row) -> anyhow::Result<T>,
    ) -> Result<Vec<T>, StoreError> {
        let rows = self.rows(sql, parameters).await?;
        rows.iter().map(|row| read(row).map_err(StoreError::new)).collect()
    }

    /// The same for a statement that gives exactly one row.
    pub async fn query_one<T>(
        &self,
        sql: &str,
        parameters: Parameters<'_>,
        read: impl Fn(&Row) -> anyhow::Result<T>,
    ) -> Result<T, StoreError> {
        let row = self.query(sql, parameters, read).await?.pop();
        row.ok_or_else(|| StoreError::new("a row is missing from the database"))
    }

    pub async fn execute(&self, sql: &str, parameters: Parameters<'_>) -> Result<(), StoreError> {
        self.query(sql, parameters, |_| Ok(())).await.map(drop)
    }

    pub fn close(&self) {
        self.connections.close();
    }

    async fn attempt(
        &self,
        preparations: &[&String],
        sql: &str,
        parameters: Parameters<'_>,
        deadline: Instant,
    ) -> Result<Vec<Row>, Failure> {
        let mut session = self.session(deadline).await.map_err(Failure::Other)?;
        let began = Instant::now();
        let query = async {
            session.prepare_all(preparations).await?;
            session.query(sql, parameters).await
        };
        let failure = match timeout_at(deadline, query).await {
            Ok(Ok(rows)) => return Ok(rows),
            Ok(Err(error)) if needs_new_connection(&error) => Failure::Broken(error),
            Ok(Err(error)) => {
                session.forget_statements();
                return Err(match is_fault_of_the_statement(&error) {
                    true => Failure::Faulty(error),
                    false => Failure::Other(query_error(error)),
                });
            }
            // Most of the time went on waiting for a free connection, so this one is probably sound
            // and is kept.
            Err(_) if began.elapsed() < QUERY_TIMEOUT / 2 => {
                return Err(Failure::Other(timed_out()));
            }
            Err(_) => Failure::Other(timed_out()),
        };
        // After a restart or a failover the idle connections are dead too, though they may not show
        // it yet. So all of them are dropped along with this one.
        drop(Object::take(session));
        self.connections.retain(|_, _| false);
        Err(failure)
    }

    async fn session(&self, deadline: Instant) -> Result<Object<Connector>, StoreError> {
        self.connections.manager().detector.ensure_not_rewound()?;
        let session =
            timeout_at(deadline, self.connections.get()).await.map_err(|_| timed_out())?;
        session.map_err(|error| match error {
            PoolError::Backend(error) => error,
            _ => StoreError::closed(),
        })
    }
}

/// A connection, and the statements that were prepared on it.
struct Session {
    client: Client,
    statements: HashMap<String, Statement>,
    preparations: HashSet<String>,
    _driver: AbortOnDropHandle<()>,
}

impl Session {
    async fn prepare_all(&mut self, preparations: &[&String]) -> Result<(), Error> {
        for &prepare in preparations {
            if self.preparations.contains(prepare) {
                continue;
            }
            match self.client.batch_execute(prepare).await {
                // An earlier call may have given up on it too soon to know that it had succeeded.
                Err(error) if error.code() != Some(&SqlState::DUPLICATE_PSTATEMENT) => {
                    return Err(error);
                }
                _ => self.preparations.insert(prepare.clone()),
            };
        }
        Ok(())
    }

    async fn query(&mut self, sql: &str, parameters: Parameters<'_>) -> Result<Vec<Row>, Error> {
        if !self.statements.contains_key(sql) {
            self.statements.insert(sql.to_owned(), self.client.prepare(sql).await?);
        }
        self.client.query(&self.statements[sql], parameters).await
    }

    /// A prepared statement fails for good once its types have changed, as after a restore.
    fn forget_statements(&mut self) {
        self.statements.clear();
        self.client.clear_type_cache();
    }
}

/// Makes the pool's sessions, and checks each before it is used again.
struct Connector {
    address: Address,
    detector: RewindDetector,
    checks_before_every_use: bool,
}

impl managed::Manager for Connector {
    type Type = Session;
    type Error = StoreError;

    async fn create(&self) -> Result<Session, StoreError> {
        let connected = self.address.connect(QUERY_TIMEOUT).await;
        let (client, connection) = connected.map_err(StoreError::new)?;
        let _driver = drive_in_background(connection);
        self.detector.check_database(&client).await?;
        Ok(Session { client, statements: HashMap::new(), preparations: HashSet::new(), _driver })
    }

    async fn recycle(&self, session: &mut Session, _: &Metrics) -> RecycleResult<StoreError> {
        if session.client.is_closed() {
            return Err(RecycleError::message("the connection closed"));
        }
        if self.checks_before_every_use {
            self.detector.check_database(&session.client).await?;
        }
        Ok(())
    }
}

/// Whether the session has ended, or its server has stopped taking writes, as in a switchover.
/// After any other error the session is as good as before.
fn needs_new_connection(error: &Error) -> bool {
    error.as_db_error().is_none_or(|error| {
        error.parsed_severity() != Some(Severity::Error)
            || *error.code() == SqlState::READ_ONLY_SQL_TRANSACTION
    })
}

/// By its class: bad data, a constraint, a deadlock, bad SQL, a limit, a trigger, or damage.
fn is_fault_of_the_statement(error: &Error) -> bool {
    let classes = ["21", "22", "23", "40", "42", "54", "P0", "XX"];
    error.code().is_some_and(|state| classes.contains(&&state.code()[..2]))
}

pub fn timed_out() -> StoreError {
    StoreError::new(format_args!("PostgreSQL did not answer within {QUERY_TIMEOUT:?}"))
}
