//! Which games stay in memory, and in what form.

use super::*;

#[tokio::test(start_paused = true)]
async fn a_full_cache_drops_idle_games_and_keeps_watched_ones() {
    let node = Node::with(&RiggedStore::own(), &["--max-cached-games", "0"]).await;
    let (idle, watched) =
        (node.begin(checkers(None), 2).await, node.begin(checkers(None), 2).await);
    let mut watcher = node.watch(&watched).await;
    sleep(secs(3)).await;
    assert_eq!(node.hub.cache.len(), 1);

    assert_eq!(node.play(&idle).await.unwrap().revision(), 5);
    assert_eq!(node.play(&watched).await.unwrap(), watcher.next().await.unwrap().game);
}

#[tokio::test(start_paused = true)]
async fn a_full_cache_drops_a_tenth_more_than_it_must() {
    let node = Node::with(&RiggedStore::own(), &["--max-cached-games", "20"]).await;
    for _ in 0..25 {
        node.open(checkers(None), None).await.unwrap();
    }
    sleep(secs(3)).await;
    assert_eq!(node.hub.cache.len(), 18);
}

#[tokio::test(start_paused = true)]
async fn an_idle_game_is_packed_and_comes_back_whole_without_the_store() {
    let store = RiggedStore::own();
    let node = Node::start(&store).await;
    let mut revisions = vec![node.begin(checkers(None), 0).await];
    for ply in 0..12 {
        sleep(LONG_IDLE + millis(ply as u64)).await;
        assert!(node.hub.cache.is_packed(revisions[0].id()));
        store.rig.lock().fault = Some((0, Fault::BeforeWriting));
        assert_eq!(node.get(&revisions[0]).await, revisions[ply]);
        assert!(store.rig.lock().fault.take().is_some(), "nothing was loaded");
        revisions.push(node.play(&revisions[ply]).await.unwrap());
    }

    sleep(LONG_IDLE).await;
    assert_eq!(node.play(&revisions[4]).await.unwrap(), revisions[5], "a retry");
    let mut watcher = node.watch(&revisions[0]).await;
    for revision in &revisions[1..] {
        assert_eq!(&next_soon(&mut watcher).await, revision);
    }
}

#[tokio::test(start_paused = true)]
async fn a_game_is_not_packed_while_it_is_watched_or_followed() {
    let node = Node::start(&RiggedStore::own()).await;
    let game = node.begin(checkers(None), 2).await;
    let is_packed_later = async || {
        sleep(LONG_IDLE).await;
        node.hub.cache.is_packed(game.id())
    };

    let watcher = node.watch(&game).await;
    assert!(!is_packed_later().await);
    let news = node.follow("bob").await;
    drop(watcher);
    assert!(!is_packed_later().await);
    drop(news);
    assert!(is_packed_later().await);
}

#[tokio::test(start_paused = true)]
async fn a_packed_game_remembers_that_a_write_may_have_been_made() {
    let store = RiggedStore::own();
    let node = Node::start(&store).await;
    let game = node.begin(checkers(None), 0).await;
    store.rig.lock().fault = Some((0, Fault::AfterWriting));
    assert!(matches!(node.play(&game).await, Err(Error::Store(_))));

    let live = node.hub.cache.get(game.id()).unwrap();
    assert!(live.is_in_doubt());
    let (packed, mut pace) = (packed::PackedGame::of(&live).unwrap(), node.hub.pace_of_a_read());
    assert!(packed.unpack(game.id(), &mut pace).await.unwrap().is_in_doubt());
}

#[tokio::test(start_paused = true)]
async fn neither_a_list_nor_another_nodes_move_unpacks_a_game() {
    let store = RiggedStore::shared();
    let (here, there) = (Node::start(&store).await, Node::start(&store).await);
    let game = here.begin(checkers(None), 2).await;
    sleep(LONG_IDLE).await;
    assert_eq!(here.hub.read_all(vec![game.id()]).await.unwrap()[0].game, game);
    assert!(here.hub.cache.is_packed(game.id()));

    let moved = there.play(&game).await.unwrap();
    sleep(secs(1)).await;
    assert_eq!((here.hub.cache.len(), here.get(&game).await), (0, moved));
}
