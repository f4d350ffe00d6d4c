//! A store that forgets everything when the process ends.
//!
//! It has a log of its own, and SQLite in memory for the other tables. No call waits for another
//! thread, so tests can use it with their time paused.

use std::collections::HashMap;
use std::ops::Range;

use async_trait::async_trait;
use parking_lot::Mutex;
use rusqlite::Connection;

use super::bus::Bus;
use super::db::{Row, Statement, Write, sql, tables};
use super::log::{Head, LogChange, StoredRun, Unfinished, claims, games};
use super::sqlite::statements;
use super::{
    Commit, Found, Heartbeat, Log, Outage, QuotaError, Reader, Store, StoreError, Times, WriteError,
};
use crate::game::{GameId, Revision, Timestamp};

/// Shared by all tasks. One mutex guards all that it holds, and each call holds that from start to
/// end, which makes the call atomic. A write wakes only those who listen for its news.
pub struct MemoryStore {
    state: Mutex<State>,
    bus: Bus,
}

struct State {
    db: Connection,
    logs: HashMap<GameId, StoredRun>,
    unfinished: Unfinished<Head>,
    last_heartbeat: Option<Timestamp>,
    outages: Vec<Outage>,
}

impl Default for MemoryStore {
    fn default() -> Self {
        let db = Connection::open_in_memory().expect("it needs only memory");
        statements::configure(&db).expect("the settings are compiled in");
        for script in (0..=tables::FORMAT).flat_map(tables::of_format) {
            db.execute_batch(&tables::for_sqlite(script)).expect("the script is compiled in");
        }
        let (logs, last_heartbeat, outages) = Default::default();
        let unfinished = Unfinished::new(Default::default());
        let state = Mutex::new(State { db, logs, unfinished, last_heartbeat, outages });
        Self { state, bus: Bus::default() }
    }
}

impl State {
    fn commit(&mut self, log: Option<LogChange>, write: &mut Write) -> Result<(), WriteError> {
        let mut is_full = Ok(());
        if let Some(LogChange::Append(next)) = &log {
            let id = next.summary.id;
            let revision = self.unfinished.get(id).map(|head| head.revision);
            if revision.or((!self.logs.contains_key(&id)).then_some(0)) != Some(next.follows) {
                return Err(WriteError::Conflict);
            }
            if let Some(most) = next.max_total_games.filter(|&most| self.unfinished.count() >= most)
            {
                is_full = Err(QuotaError::TotalGames(most));
            }
            if next.summary.deadline.is_none() {
                write.run(games::note_ending(id));
            }
        }
        statements::ask_guards(&self.db, write).map_err(StoreError::new)??;
        is_full?;
        self.run_all(&write.statements).map_err(StoreError::new)?;

        match log {
            Some(LogChange::Append(next)) => {
                let new = StoredRun { events: Log::default(), follows: 0, latest: 0 };
                let run = self.logs.entry(next.summary.id).or_insert(new);
                run.events.extend(&next.event);
                run.latest = next.summary.revision;
                self.unfinished.set(next.summary.id, Head::of(&next.summary));
            }
            Some(LogChange::SetAside(game)) => self.unfinished.set(game, None),
            Some(LogChange::Delete(game)) => drop(self.logs.remove(&game)),
            None => {}
        }
        Ok(())
    }

    fn run_all(&mut self, all: &[Statement]) -> rusqlite::Result<()> {
        if all.is_empty() {
            return Ok(());
        }
        let transaction = self.db.transaction()?;
        all.iter().try_for_each(|statement| statements::run(&transaction, statement))?;
        transaction.commit()
    }
}

#[async_trait]
impl Reader for MemoryStore {
    async fn read(&self, query: Statement) -> Result<Vec<Row>, StoreError> {
        statements::query(&self.state.lock().db, &query).map_err(StoreError::new)
    }

    async fn load_all(&self, wanted: &[(GameId, Revision)]) -> Result<Vec<Found>, StoreError> {
        let state = self.state.lock();
        let load = |&(game, after): &(GameId, Revision)| {
            if state.unfinished.get(game).is_some_and(|head| head.revision <= after) {
                return Ok(Ok(Some(Default::default())));
            }
            let row = statements::query(
                &state.db,
                &sql!("select * from seated_games where id = $1", game),
            );
            let stored = state.logs.get(&game).zip(row.map_err(StoreError::new)?.pop());
            Ok(stored.map_or(Ok(None), |(run, row)| run.load(&row, after)))
        };
        wanted.iter().map(load).collect()
    }
}

#[async_trait]
impl Store for MemoryStore {
    async fn commit(&self, Commit { log, mut write }: Commit) -> Result<(), WriteError> {
        self.state.lock().commit(log, &mut write)?;
        write.news.into_iter().for_each(|news| self.bus.pass_on(news.into()));
        Ok(())
    }

    async fn deadlines(
        &self,
        until: Timestamp,
        limit: usize,
    ) -> Result<Vec<(Timestamp, GameId)>, StoreError> {
        Ok(self.state.lock().unfinished.deadlines(until, limit))
    }

    async fn deadlines_within(
        &self,
        spans: &[Range<Timestamp>],
    ) -> Result<Vec<GameId>, StoreError> {
        Ok(self.state.lock().unfinished.deadlines_within(spans))
    }

    async fn awaiting_bots(
        &self,
        since: Timestamp,
        limit: usize,
    ) -> Result<Vec<GameId>, StoreError> {
        Ok(self.state.lock().unfinished.awaiting_bots(since, limit))
    }

    async fn count_unfinished(&self) -> Result<u64, StoreError> {
        Ok(self.state.lock().unfinished.count())
    }

    async fn heartbeat(&self, heartbeat: Heartbeat) -> Result<Vec<Outage>, StoreError> {
        let (Heartbeat { alive, known_until, .. }, state) = (heartbeat, &mut *self.state.lock());
        state.outages.extend(heartbeat.outage_since(state.last_heartbeat));
        state.last_heartbeat = state.last_heartbeat.max(Some(alive));
        statements::run(&state.db, &claims::remove_expired(alive)).map_err(StoreError::new)?;
        Ok(state.outages.iter().filter(|outage| outage.end > known_until).copied().collect())
    }

    async fn times(&self) -> Result<Times, StoreError> {
        Ok(Times { last_heartbeat: self.state.lock().last_heartbeat, database_clock: None })
    }

    fn bus(&self) -> &Bus {
        &self.bus
    }
}
