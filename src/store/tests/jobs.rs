//! The queue of jobs, and the order of finished games.

use std::time::Duration;

use prometheus_client::registry::Registry;
use tokio::sync::mpsc;
use tokio::time::sleep;
use tokio_util::sync::CancellationToken;
use tokio_util::task::AbortOnDropHandle;

use super::sample::{at, opened_by};
use super::tallies::{self, AddOne, CountGames, add_one, add_one_later};
use super::{Subject, eventually};
use crate::game::GameId;
use crate::store::WriteError;
use crate::store::db::{Write, sql};
use crate::store::jobs::follower::Follower;
use crate::store::jobs::{self, Handler, Leased, Runner};

/// What is due at a time, leased for ten seconds.
async fn lease(store: &Subject, seconds: i64, limit: usize) -> Vec<Leased> {
    jobs::lease(&**store, AddOne::TOPIC, [at(seconds), at(seconds + 10)], limit).await.unwrap()
}

async fn due(store: &Subject, seconds: i64) -> Vec<(String, u32)> {
    let named = |leased: Leased| (String::from_utf8(leased.job.key).unwrap(), leased.attempt);
    lease(store, seconds, 9).await.into_iter().map(named).collect()
}

pub async fn a_job_is_leased_once_it_is_due_and_only_for_its_topic(store: &Subject) {
    store.write(add_one_later("a", at(5))).await.unwrap();
    assert!(jobs::lease(&**store, "other", [at(9), at(19)], 9).await.unwrap().is_empty());
    assert_eq!(due(store, 4).await, []);
    assert_eq!(due(store, 5).await, [("a".into(), 1)]);
    assert_eq!(due(store, 14).await, []);
    assert_eq!(due(store, 15).await, [("a".into(), 2)]);
}

pub async fn the_longest_due_is_leased_first(store: &Subject) {
    for (name, seconds) in [("a", 3), ("b", 1), ("c", 2)] {
        store.write(add_one_later(name, at(seconds))).await.unwrap();
    }
    assert_eq!(lease(store, 5, 2).await.len(), 2);
    assert_eq!(due(store, 5).await, [("a".into(), 1)]);
}

pub async fn only_the_latest_lease_finishes_a_job_or_puts_it_off(store: &Subject) {
    store.write(add_one_later("a", at(0))).await.unwrap();
    let (lapsed, latest) =
        (lease(store, 0, 1).await.remove(0), lease(store, 10, 1).await.remove(0));
    store.write(lapsed.put_off(Some(at(11))).into()).await.unwrap();
    assert_eq!(due(store, 11).await, []);
    assert!(matches!(store.write(lapsed.finish(add_one("a"))).await, Err(WriteError::Conflict)));

    store.write(latest.finish(add_one("a"))).await.unwrap();
    assert!(matches!(store.write(latest.finish(add_one("a"))).await, Err(WriteError::Conflict)));
    assert_eq!((tallies::count(&**store, "a").await, due(store, 999).await), (1, vec![]));
}

pub async fn a_newer_job_replaces_the_older_even_while_that_is_leased(store: &Subject) {
    store.write(add_one_later("a", at(0))).await.unwrap();
    let older = lease(store, 0, 1).await.remove(0);
    let mut append = opened_by("ada");
    append.also = add_one_later("a", at(1));
    append.stored(&**store).await;
    store.write(older.finish(Default::default())).await.unwrap_err();
    assert_eq!(due(store, 1).await, [("a".into(), 1)]);
}

pub async fn two_nodes_run_each_job_once_and_follow_each_game_once_in_order(store: &Subject) {
    let runners = [0, 1].map(|node| {
        let (store, runner) = (store.node(node), Runner::new(store.node(node), || at(0)));
        let jobs = runner.clone().run(AddOne, CancellationToken::new());
        AbortOnDropHandle::new(tokio::spawn(async {
            tokio::join!(jobs, runner.follow(CountGames(store)))
        }))
    });
    let mut finished = Vec::new();
    for number in 0..30 {
        let mut last = opened_by("ada").stored(&*store.node(number)).await.next().finished();
        last.also = add_one_later(&number.to_string(), at(0));
        finished.push((last.stored(&*store.node(number)).await.game(), 1));
    }
    eventually(async || store.read(sql!("select 1 from jobs")).await.unwrap().is_empty()).await;
    eventually(async || tallies::followed(&**store).await.len() == 30).await;
    drop(runners);
    assert_eq!(tallies::followed(&**store).await, finished);
    for number in 0..30 {
        assert_eq!(tallies::count(&**store, number.to_string()).await, 1);
    }
}

#[tokio::test(start_paused = true)]
async fn a_follower_lets_games_gather_for_a_round_unless_it_is_behind() {
    /// Takes a while, and tells how many games each round has.
    struct Rounds(mpsc::UnboundedSender<usize>);

    impl Follower for Rounds {
        const NAME: &str = "rounds";

        async fn effect(&self, games: &[GameId]) -> anyhow::Result<Write> {
            self.0.send(games.len())?;
            sleep(Duration::from_millis(25)).await;
            Ok(Write::default())
        }
    }

    let (store, (rounds, mut sizes)) = (Subject::memory(), mpsc::unbounded_channel());
    for _ in 0..203 {
        opened_by("ada").finished().stored(&*store).await;
    }
    tokio::spawn(Runner::new(store.node(0), || at(0)).follow(Rounds(rounds)));
    sleep(Duration::from_millis(60)).await;
    for _ in 0..10 {
        opened_by("ada").finished().stored(&*store).await;
        sleep(Duration::from_millis(20)).await;
    }
    sleep(Duration::from_secs(1)).await;
    assert_eq!(Vec::from_iter(std::iter::from_fn(|| sizes.try_recv().ok())), [100, 100, 3, 10]);
}

#[tokio::test(start_paused = true)]
async fn what_keeps_failing_is_set_aside_and_counted_and_holds_up_nothing() {
    let (store, started, mut metrics) =
        (Subject::memory(), tokio::time::Instant::now(), Registry::default());
    let runner = Runner::new(store.node(0), move || at(0) + started.elapsed());
    runner.register_metrics(&mut metrics);
    let mut sound = Vec::new();
    for (name, id) in [("a", 1), ("poison", 0), ("b", 2)] {
        let id = GameId(uuid::Uuid::from_u128(id));
        store.write(add_one_later(name, at(0))).await.unwrap();
        opened_by("ada").with(|game| game.id = id).finished().stored(&*store).await;
        sound.extend((name != "poison").then_some((id, 1)));
    }
    tokio::spawn(runner.clone().run(AddOne, CancellationToken::new()));
    tokio::spawn(runner.follow(CountGames(store.node(0))));
    sleep(Duration::from_secs(600)).await;

    assert_eq!(tallies::followed(&*store).await, sound);
    assert_eq!((tallies::count(&*store, "a").await, tallies::count(&*store, "b").await), (1, 1));
    let left = store.read(sql!("select due from jobs")).await.unwrap();
    assert_eq!(
        Vec::from_iter(left.iter().map(|job| job.get::<Option<i64>>("due").unwrap())),
        [None; 2]
    );
    let mut text = String::new();
    prometheus_client::encoding::text::encode(&mut text, &metrics).unwrap();
    assert!(text.contains("jobs_set_aside_total 2"), "{text}");
}
