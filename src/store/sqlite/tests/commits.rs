use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::join_all;
use tokio::sync::oneshot;

use super::{Site, SqliteStore, events, game_of, play};
use crate::store::bus::News;
use crate::store::db::Write;
use crate::store::sqlite::batch::Batch;
use crate::store::sqlite::committer::COMMITS_PER_WAL_CHECK;
use crate::store::sqlite::file_identity::FileIdentity;
use crate::store::sqlite::sql::Sql;
use crate::store::sqlite::unfinished;
use crate::store::tests::sample::{Shorthand, at, beat, key, log_of, opened_by};
use crate::store::tests::soon;
use crate::store::{Append, Query, Store};

/// Holds the writer between making `append` and committing it, until the result is dropped.
async fn stall(store: &SqliteStore, append: Append) -> mpsc::Sender<()> {
    let ((release, released), (reach, reached)) = (mpsc::channel(), oneshot::channel());
    let (commit, mut reach) = (append.into(), Some(reach));
    let write = store.writer.write(move |batch| {
        let outcome = batch.add(&commit);
        reach.take().unwrap().send(()).unwrap();
        released.recv().unwrap_err();
        outcome
    });
    assert!(write.now_or_never().is_none());
    reached.await.unwrap();
    release
}

#[tokio::test]
async fn every_commit_is_synced() {
    const FULL: u8 = 2;
    let site = Site::new();
    let store = site.open().await;
    let level = store.writer.write(|batch| batch.db.value::<u8>("PRAGMA synchronous", []));
    assert_eq!(level.await.unwrap(), FULL);
}

#[tokio::test]
async fn moves_that_wait_together_write_one_row_in_all() {
    let site = Site::new();
    let store = site.open().await;
    let games: Vec<_> = (0..50).map(|_| game_of(1)).collect();
    play(&store, &games).await;
    let rows_written = || store.writer.write(|batch| anyhow::Ok(batch.db.total_changes()));

    let stalled = stall(&store, games[0][0].next()).await;
    let mut before = Box::pin(rows_written());
    let mut moves: Vec<_> = games[1..].iter().map(|game| store.append(game[0].next())).collect();
    assert!((&mut before).now_or_never().is_none());
    assert!(moves.iter_mut().all(|append| append.now_or_never().is_none()));
    drop(stalled);

    assert!(join_all(moves).await.iter().all(Result::is_ok));
    assert_eq!(rows_written().await.unwrap() - before.await.unwrap(), 1);
}

#[tokio::test]
async fn reads_neither_wait_for_a_commit_nor_see_it_early() {
    let site = Site::new();
    let store = site.open().await;
    let first = opened_by("ada").stored(&store).await;

    let _stalled = stall(&store, first.next().finished().claiming("prize", None)).await;
    assert_eq!(events(&store, first.game()).await, first.event);
    assert_eq!(store.holder(&key("prize"), at(1)).await.unwrap(), None);
    assert_eq!(store.count_unfinished().await.unwrap(), 1);
    assert_eq!(store.list(&Query { limit: 9, ..Query::default() }).await.unwrap().len(), 1);
}

#[tokio::test]
async fn once_a_read_has_seen_a_commit_loads_see_it_too_however_late_its_writer_is() {
    for ends in [false, true] {
        let site = Site::new();
        let store = site.open().await;
        let first = opened_by("ada").playing("bob").stored(&store).await;
        let second = if ends { first.next().finished() } else { first.next() };

        let (db, identity) = (site.connect(), FileIdentity::of(&site.path).unwrap());
        let (_, journal) = unfinished::recover(&db).unwrap();
        let mut batch = Batch::begin(&db, &identity, &store.unfinished, journal).unwrap();
        batch.add(&second.clone().claiming("prize", None).into()).unwrap().unwrap();
        batch.commit().unwrap();

        assert_eq!(store.holder(&key("prize"), at(1)).await.unwrap(), Some(first.game()));
        assert_eq!(store.load(first.game(), 1).await.unwrap().unwrap().events, second.event);
        assert_eq!(store.count_unfinished().await.unwrap(), u64::from(!ends));
    }
}

#[tokio::test]
async fn a_commit_that_fails_at_its_last_step_never_shows() {
    let site = Site::new();
    let store = site.open().await;
    let first = opened_by("ada").playing("bob").stored(&store).await;
    let ending = first.next().finished().into();
    let breaks_only_at_the_commit = "
        CREATE TEMP TABLE doomed (id PRIMARY KEY, other REFERENCES doomed DEFERRABLE INITIALLY DEFERRED);
        INSERT INTO doomed VALUES (1, 2)";
    let failed = store.writer.write(move |batch| {
        batch.add(&ending)??;
        anyhow::Ok(batch.db.execute_batch(breaks_only_at_the_commit)?)
    });
    assert!(failed.await.unwrap_err().to_string().contains("FOREIGN KEY"));

    store.heartbeat(beat(0, 0)).await.unwrap();
    assert_eq!(events(&store, first.game()).await, first.event);
    assert_eq!(store.count_unfinished().await.unwrap(), 1);
    opened_by("cy").stored(&store).await;
    assert_eq!(store.count_unfinished().await.unwrap(), 2);
}

#[tokio::test]
async fn loading_an_unfinished_game_with_no_new_events_reads_no_file() {
    let site = Site::new();
    let store = site.open().await;
    let first = opened_by("ada").stored(&store).await;
    store.readers.close().await;
    assert!(store.load(first.game(), 1).await.unwrap().unwrap().events.is_empty());
    assert!(store.load(first.game(), 0).await.is_err());
}

#[tokio::test]
async fn a_write_whose_caller_has_gone_is_finished_before_the_store_closes() {
    let site = Site::new();
    let store = site.open().await;
    let game = game_of(2);
    let stalled = stall(&store, game[0].clone()).await;
    assert!(store.append(game[1].clone()).now_or_never().is_none());
    drop(stalled);
    store.close().await;

    assert!(store.append(game[1].next()).await.is_err());
    assert_eq!(events(&site.open().await, game[0].game()).await, log_of(&game));
}

#[tokio::test]
async fn the_news_of_a_write_is_told_although_its_caller_has_gone() {
    let site = Site::new();
    let store = site.open().await;
    let news = News { topic: "bans".into(), key: b"ada".into(), body: Vec::new() };
    let (mut ban, mut listener) = (Write::default(), store.bus().listen("bans"));
    ban.publish(news.clone());

    let stalled = stall(&store, opened_by("ada")).await;
    assert!(store.write(ban).now_or_never().is_none());
    drop(stalled);
    assert_eq!(soon(listener.next()).await, news.into());
}

#[tokio::test]
async fn a_load_during_play_is_always_a_whole_beginning_of_the_game() {
    let site = Site::new();
    let store = site.open().await;
    let mut game = game_of(60);
    game.push(game[59].next().finished());
    let (id, whole) = (game[0].game(), log_of(&game));
    store.append(game[0].clone()).await.unwrap();

    let read = async {
        let mut seen = Vec::new();
        while seen != whole.as_bytes() {
            let now = events(&store, id).await.as_bytes().to_vec();
            assert!(whole.as_bytes().starts_with(&now) && now.len() >= seen.len());
            seen = now;
        }
    };
    let rest = [game[1..].to_vec()];
    tokio::join!(play(&store, &rest), read);
}

#[tokio::test]
async fn a_heartbeat_removes_expired_claims() {
    let site = Site::new();
    let store = site.open().await;
    let game = opened_by("ada").claiming("old", Some(at(5))).claiming("new", Some(at(50)));
    game.claiming("lasting", None).stored(&store).await;
    store.heartbeat(beat(10, 0)).await.unwrap();
    assert_eq!(site.count("claims"), 2);
}

/// Keeps some read under way at every moment, until the result is dropped.
fn read_without_pause(site: &Site) -> mpsc::Sender<()> {
    const BEGIN: &str = "BEGIN; SELECT count(*) FROM players";
    let ((stop, stopped), mut old, mut new) = (mpsc::channel(), site.connect(), site.connect());
    old.execute_batch(BEGIN).unwrap();
    thread::spawn(move || {
        while stopped.recv_timeout(Duration::from_millis(2)) == Err(RecvTimeoutError::Timeout) {
            new.execute_batch(BEGIN).unwrap();
            old.execute_batch("COMMIT").unwrap();
            (old, new) = (new, old);
        }
    });
    stop
}

#[tokio::test]
async fn the_write_ahead_log_starts_over_although_reads_never_pause() {
    let site = Site::new();
    let store = site.open().await;
    store.heartbeat(beat(0, 0)).await.unwrap();
    let _reading = read_without_pause(&site);
    let grow = |db: &rusqlite::Connection| db.run("INSERT INTO ballast VALUES (zeroblob(9e6))", []);
    store.writer.write(move |batch| grow(batch.db)).await.unwrap();

    for round in 1..50 {
        for _ in 1..COMMITS_PER_WAL_CHECK {
            store.writer.write(|_| anyhow::Ok(())).await.unwrap();
        }
        store.heartbeat(beat(round, 0)).await.unwrap();
        let pages = site.connect().row("PRAGMA wal_checkpoint(NOOP)", [], |row| row.get("log"));
        if pages.is_ok_and(|pages: u32| pages < 100) {
            return;
        }
    }
    panic!("the log only grew");
}
