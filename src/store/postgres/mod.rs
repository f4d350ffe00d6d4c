//! The store that several nodes share: one PostgreSQL database.
//!
//! Every call is one statement. What must be atomic is a function in `schema/functions.sql`, so that
//! no node holds a lock between two round trips, and a node that freezes holds up no other.

mod address;
mod bulk;
mod connection;
mod entry;
mod failover;
mod host;
mod import;
mod listener;
mod load;
mod notice;
mod parameters;
mod password_file;
mod pool;
mod pooler;
mod rewind;
mod schema;
mod statements;
mod tls;
mod url;
mod verifier;
mod writer;

#[cfg(test)]
pub mod tests;

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use async_trait::async_trait;
use tokio_postgres::Row;
use tokio_util::task::AbortOnDropHandle;
use uuid::Uuid;

use self::address::Address;
use self::entry::Submission;
pub use self::import::import;
use self::listener::Listener;
use self::pool::Pool;
use self::rewind::RewindDetector;
use self::schema::Migration;
use self::writer::Writer;
use super::bus::Bus;
use super::db::tables::FORMAT;
use super::db::{self, Statement, ToValue};
use super::{
    Commit, Found, Heartbeat, LONGEST_GAP, Outage, Reader, Store, StoreError, Times, WriteError,
};
use crate::game::{GameId, Revision, Timestamp};
use crate::own_task::on_own_task;

const LARGEST_BATCH: usize = 256;
const READERS: usize = 6;
/// After a failed write, a heartbeat writes this many games and rolls them back, to probe for disk
/// space. On a nearly full disk the usual single game would fit now and then. No outage would be
/// recorded, and clocks would run although few moves could be stored.
const TRIAL_GAMES_AFTER_FAILURE: i32 = 64;

/// One node's connections to the database, shared by all of its tasks.
///
/// It holds no games, and the database does all the locking. Commits queue for a [`Writer`], which
/// wakes each caller after the commit. Heartbeats have their own connection, and all other calls
/// borrow one from `pool`. The [`Listener`]'s task wakes those who listen on `bus`.
pub struct PostgresStore {
    node: Uuid,
    pool: Pool,
    log_writer: Writer,
    /// For commits that change no log. Each is a transaction of its own, so that the rows that it
    /// locks are not held while a batch of moves waits for its games.
    other_writer: Writer,
    /// One connection, whose session holds the advisory lock that shows that this node is running.
    /// It is apart from `pool` so that a rush of reads cannot delay heartbeats and cause a false
    /// outage.
    heartbeat_pool: Pool,
    /// Set by a failed write, and cleared by a heartbeat that has probed for disk space.
    write_has_failed: AtomicBool,
    bus: Arc<Bus>,
    listener: AbortOnDropHandle<()>,
}

impl PostgresStore {
    /// Creates the tables, or upgrades them, if need be.
    pub async fn open(url: &str) -> anyhow::Result<Self> {
        Self::start(url, Migration::CreateOrUpgrade).await
    }

    /// A backup may be of an older format, but a database without a store is a mistake.
    pub async fn open_to_restore(url: &str) -> anyhow::Result<Self> {
        Self::start(url, Migration::Upgrade).await
    }

    pub async fn open_as_it_is(url: &str) -> anyhow::Result<Self> {
        Self::start(url, Migration::None).await
    }

    async fn start(url: &str, migration: Migration) -> anyhow::Result<Self> {
        let address = Address::parse(url)?;
        let (client, _driver) = schema::connect(&address, migration).await?;
        let settings = "select channel, current_setting('fsync')::boolean from installation";
        let settings = client.query_one(settings, &[]).await?;
        if !settings.try_get::<_, bool>(1)? {
            tracing::warn!("PostgreSQL runs with fsync off, so a power cut can lose games");
        }

        let (detector, bus) = (RewindDetector::default(), Arc::<Bus>::default());
        let (pool, channel) = (Pool::new(&address, &detector, READERS), settings.try_get(0)?);
        Ok(Self {
            node: Uuid::new_v4(),
            log_writer: Writer::start(&address, &detector, LARGEST_BATCH),
            other_writer: Writer::start(&address, &detector, 1),
            heartbeat_pool: Pool::for_heartbeats(&address, &detector),
            write_has_failed: AtomicBool::new(false),
            listener: Listener { address, pool: pool.clone(), detector, channel, bus: bus.clone() }
                .start()
                .await?,
            pool,
            bus,
        })
    }
}

fn time(row: &Row, column: &str) -> anyhow::Result<Timestamp> {
    Ok(Timestamp(row.try_get(column)?))
}

fn game(row: &Row, column: &str) -> anyhow::Result<GameId> {
    Ok(GameId(Uuid::from_slice(row.try_get(column)?)?))
}

#[async_trait]
impl Reader for PostgresStore {
    async fn read(&self, query: Statement) -> Result<Vec<db::Row>, StoreError> {
        let pool = self.pool.clone();
        on_own_task(async move {
            let (sql, parameters) = statements::with_parameters(&query);
            statements::copy_rows(&pool.rows(&sql, &parameters).await?).map_err(StoreError::new)
        })
        .await
    }

    async fn load_all(&self, wanted: &[(GameId, Revision)]) -> Result<Vec<Found>, StoreError> {
        let (pool, wanted) = (self.pool.clone(), wanted.to_vec());
        on_own_task(async move { load::load_all(&pool, &wanted).await }).await
    }
}

#[async_trait]
impl Store for PostgresStore {
    async fn commit(&self, commit: Commit) -> Result<(), WriteError> {
        let writer = if commit.log.is_some() { &self.log_writer } else { &self.other_writer };
        let verdict = writer.write(Submission::of(&commit)).await;
        let verdict = verdict.inspect_err(|_| self.write_has_failed.store(true, Ordering::Relaxed));
        entry::outcome(verdict?, &commit)
    }

    async fn deadlines(
        &self,
        until: Timestamp,
        limit: usize,
    ) -> Result<Vec<(Timestamp, GameId)>, StoreError> {
        let read = |row: &Row| Ok((time(row, "due_at")?, game(row, "due_game")?));
        self.pool
            .query("select * from due_games($1, $2)", &[&until.0, &limit.to_value()], read)
            .await
    }

    async fn deadlines_within(
        &self,
        spans: &[Range<Timestamp>],
    ) -> Result<Vec<GameId>, StoreError> {
        let (starts, ends): (Vec<_>, Vec<_>) =
            spans.iter().map(|span| (span.start.0, span.end.0)).unzip();
        // `look_at` may be any time before the deadline, so this reads every unfinished game's row.
        let sql = "select game from heads where look_at is not null and exists (
                       select from unnest($1::bigint[], $2::bigint[]) as span (first, last)
                       where deadline >= first and deadline < last
                   )";
        self.pool.query(sql, &[&starts, &ends], |row| game(row, "game")).await
    }

    async fn awaiting_bots(
        &self,
        since: Timestamp,
        limit: usize,
    ) -> Result<Vec<GameId>, StoreError> {
        let sql = "select game from heads where awaits_bot_since <= $1
                   order by awaits_bot_since, game limit $2";
        self.pool.query(sql, &[&since.0, &limit.to_value()], |row| game(row, "game")).await
    }

    async fn count_unfinished(&self) -> Result<u64, StoreError> {
        let read = |row: &Row| Ok(row.try_get::<_, i64>(0)?.try_into()?);
        self.pool.query_one("select count_unfinished()", &[], read).await
    }

    async fn heartbeat(&self, heartbeat: Heartbeat) -> Result<Vec<Outage>, StoreError> {
        // Without these tasks no move is stored or no news arrives. The heartbeat itself would
        // succeed and hide that, so it is made to fail.
        if self.listener.is_finished()
            || !self.log_writer.is_running()
            || !self.other_writer.is_running()
        {
            return Err(StoreError::new("a task of the store has stopped; restart this node"));
        }
        let sql = "select started, ended from write_heartbeat($1, $2, $3, $4, $5, $6, $7)";
        let (format, longest_gap) = (i64::from(FORMAT), LONGEST_GAP.as_micros() as i64);
        let Heartbeat { alive, starting, known_until, .. } = heartbeat;
        let after_failure = self.write_has_failed.load(Ordering::Relaxed);
        let trials = if after_failure { TRIAL_GAMES_AFTER_FAILURE } else { 1 };
        let parameters: pool::Parameters =
            &[&format, &self.node, &alive.0, &longest_gap, &starting, &trials, &known_until.0];
        let read =
            |row: &Row| Ok(Outage { start: time(row, "started")?, end: time(row, "ended")? });
        let outages = self.heartbeat_pool.query(sql, parameters, read).await?;
        self.write_has_failed.fetch_and(!after_failure, Ordering::Relaxed);
        Ok(outages)
    }

    async fn others_are_running(&self) -> Result<bool, StoreError> {
        // Each running node shares the advisory lock -1, which `pg_locks` shows as unsigned.
        let sql = "select exists (
                       select from pg_locks join pg_database on pg_database.oid = database
                       where datname = current_database() and locktype = 'advisory'
                           and mode = 'ShareLock' and (classid, objid) = (lock_class(), 4294967295)
                   )";
        self.pool.query_one(sql, &[], |row| Ok(row.try_get(0)?)).await
    }

    async fn times(&self) -> Result<Times, StoreError> {
        let sql = "select last_mark, (extract(epoch from clock_timestamp()) * 1e6)::bigint as clock
                   from installation";
        let read = |row: &Row| {
            let last_heartbeat = row.try_get::<_, Option<i64>>("last_mark")?.map(Timestamp);
            Ok(Times { last_heartbeat, database_clock: Some(time(row, "clock")?) })
        };
        self.pool.query_one(sql, &[], read).await
    }

    fn bus(&self) -> &Bus {
        &self.bus
    }

    fn is_shared(&self) -> bool {
        true
    }

    fn node(&self) -> Uuid {
        self.node
    }

    async fn live_nodes(&self) -> Result<Vec<Uuid>, StoreError> {
        let sql =
            "select id from nodes where id <> $1 and seen > now() - make_interval(secs => $2)";
        let read = |row: &Row| Ok(row.try_get(0)?);
        let others = self.pool.query(sql, &[&self.node, &LONGEST_GAP.as_secs_f64()], read).await?;
        Ok([vec![self.node], others].concat())
    }

    async fn close(&self) {
        self.listener.abort();
        tokio::join!(self.log_writer.close(), self.other_writer.close());
        self.pool.close();
        self.heartbeat_pool.close();
    }
}
