use std::collections::HashMap;

use super::*;

#[tokio::test(start_paused = true)]
async fn a_watcher_far_behind_gets_every_revision() {
    let node = Node::start(&RiggedStore::own()).await;
    let mut games = vec![node.begin(checkers(None), 0).await];
    let mut watcher = node.watch(&games[0]).await;
    for ply in 0..40 {
        games.push(node.play(&games[ply]).await.unwrap());
    }
    for game in &games[1..] {
        assert_eq!(watcher.next().await.unwrap().game, *game);
    }
    assert!(watcher.next().now_or_never().is_none());
}

#[tokio::test(start_paused = true)]
async fn a_crowd_shares_one_snapshot_of_each_revision_even_when_behind() {
    let node = Node::start(&RiggedStore::own()).await;
    let game = node.begin(checkers(None), 0).await;
    let mut crowd = futures_util::future::join_all((0..100).map(|_| node.watch(&game))).await;
    node.play(&node.play(&game).await.unwrap()).await.unwrap();

    let first = crowd.pop().unwrap().next().await.unwrap();
    for watcher in &mut crowd {
        assert!(Arc::ptr_eq(&watcher.next().await.unwrap(), &first));
    }
}

#[tokio::test(start_paused = true)]
async fn a_slow_player_stream_misses_revisions_but_never_the_latest() {
    let node = Node::start(&RiggedStore::own()).await;
    let mut news = node.follow("ada").await;
    let mut latest = HashMap::new();
    for _ in 0..100 {
        let game = node.begin(checkers(None), 6).await;
        latest.insert(game.id(), node.run(&game, "bob", Command::Resign).await.unwrap().revision());
    }

    let (heard, mut seen) = (drain(&mut news).await, HashMap::new());
    assert!(heard.len() < 400, "an inbox is bounded");
    for (game, revision) in heard {
        assert!(seen.insert(game, revision) < Some(revision), "a game never goes back");
    }
    assert_eq!(seen, latest);
}

#[tokio::test(start_paused = true)]
async fn a_closed_player_stream_keeps_nothing_alive() {
    let node = Node::start(&RiggedStore::own()).await;
    drop(node.follow("ada").await);
    let finished = node.run(&*node.begin(checkers(None), 2).await, "ada", Command::Resign).await;
    assert_eq!(Arc::strong_count(&finished.unwrap()), 1);
}

#[tokio::test(start_paused = true)]
async fn an_inbox_gives_look_ups_and_revisions_by_turns() {
    let node = Node::start(&RiggedStore::own()).await;
    let inbox = inbox::Inbox::default();
    for _ in 0..2 {
        let game = node.open(checkers(None), None).await.unwrap().id();
        inbox.put(inbox::Notice::Revision(node.hub.get(game, Viewer::Anonymous).await.unwrap()));
        inbox.put(inbox::Notice::LookUp(game, inbox::Wanted::Latest));
    }
    for is_look_up in [true, false, true, false] {
        assert_eq!(matches!(inbox.take().await, inbox::Notice::LookUp(..)), is_look_up);
    }
}
