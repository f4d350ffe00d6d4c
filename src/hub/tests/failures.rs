use super::*;

#[tokio::test(start_paused = true)]
async fn a_failure_at_any_point_leaves_memory_store_and_watchers_in_agreement() {
    for new_store in [RiggedStore::own, RiggedStore::shared] {
        for fault in [Fault::BeforeWriting, Fault::AfterWriting] {
            let mut calls = 0;
            while survives(new_store(), calls, fault).await {
                calls += 1;
            }
            assert!(calls >= 8, "the game makes at least eight writes");
        }
    }
}

/// Plays a game with one fault in it. Gives false if the game was over before the fault was due.
async fn survives(store: Arc<RiggedStore>, calls: u32, fault: Fault) -> bool {
    let node = Node::start(&store).await;
    let mut news = node.follow("ada").await;
    store.rig.lock().fault = Some((calls, fault));

    let open = retried(Duration::ZERO, || node.open(checkers(Some(secs(60))), Some("once"))).await;
    let mut watcher =
        retried(Duration::ZERO, || node.hub.watch_game(open.id(), Viewer::Anonymous, None)).await;
    let mut told =
        vec![open.clone(), retried(Duration::ZERO, || node.run(&open, "bob", JOIN)).await];
    for ply in 1..=5 {
        told.push(retried(Duration::ZERO, || node.play(&told[ply])).await);
    }
    let end = retried(Duration::ZERO, || node.run(&open, "bob", Command::Resign)).await;
    told.push(end.clone());
    let struck = store.rig.lock().fault.take().is_none();

    assert_eq!((end.revision(), &store.stored(end.id())), (8, &*end));
    assert_eq!((node.get(&end).await, store.count_unfinished()), (end.clone(), 0));
    for revision in told {
        assert_eq!(watcher.next().await.unwrap().game, revision);
    }
    assert!(watcher.next().await.is_none());
    assert_eq!(drain(&mut news).await.last(), Some(&(end.id(), 8)));
    assert_eq!(node.hub.cache.len(), 0);
    struck
}

#[tokio::test(start_paused = true)]
async fn watchers_hear_of_a_write_that_seemed_to_fail_without_any_retry() {
    let store = RiggedStore::own();
    let node = Node::start(&store).await;
    let game = node.begin(checkers(None), 0).await;
    let mut watcher = node.watch(&game).await;

    store.rig.lock().fault = Some((0, Fault::AfterWriting));
    assert!(matches!(node.play(&game).await, Err(Error::Store(_))));
    assert_eq!(next_soon(&mut watcher).await.line().plies(), 1);
}

#[tokio::test(start_paused = true)]
async fn a_caller_who_leaves_does_not_leave_a_change_half_done() {
    let store = RiggedStore::own();
    let node = Node::start(&store).await;
    let game = node.begin(checkers(None), 0).await;
    let mut watcher = node.watch(&game).await;

    assert!(node.play(&game).now_or_never().is_none());
    assert_eq!(next_soon(&mut watcher).await.line().plies(), 1);
}

#[tokio::test(start_paused = true)]
async fn a_retry_that_overtakes_its_first_call_gets_the_seat_that_was_stored() {
    let store = RiggedStore::own();
    let node = Node::start(&store).await;
    let game = node.begin(checkers(None), 2).await;
    node.run(&game, "ada", Command::Resign).await.unwrap();
    let rematch = async |by| {
        let intent = Intent::Rematch(game.id(), Default::default());
        node.hub.enter(player(by), None, intent, Some("again")).await.unwrap().game.clone()
    };
    let offered = rematch("ada").await;

    node.link.rig.lock().latency = millis(100);
    let retry = async {
        while store.stored(offered.id()).revision() == offered.revision() {
            sleep(millis(10)).await;
        }
        node.link.rig.lock().latency = Duration::ZERO;
        rematch("bob").await
    };
    let (first, retried) = tokio::join!(rematch("bob"), retry);
    assert_eq!((retried.revision(), retried), (offered.revision() + 1, first));
}

#[tokio::test(start_paused = true)]
async fn a_write_that_panics_costs_only_its_own_call() {
    let store = RiggedStore::own();
    let node = Node::start(&store).await;
    let game = node.begin(checkers(None), 0).await;
    let mut watcher = node.watch(&game).await;

    store.rig.lock().next_commit_panics = true;
    assert!(matches!(node.play(&game).await, Err(Error::Store(_))));
    let moved = node.play(&game).await.unwrap();
    assert_eq!((moved.line().plies(), next_soon(&mut watcher).await), (1, moved));
}

#[tokio::test(start_paused = true)]
async fn while_the_store_is_full_reads_go_on_and_no_clock_is_charged() {
    let store = RiggedStore::own();
    let node = Node::start(&store).await;
    let game = node.begin(checkers(Some(secs(10))), 2).await;
    let (mut health, mut watcher) = (node.hub.health(), node.watch(&game).await);

    sleep(millis(4_250)).await;
    store.rig.lock().full = true;
    health.wait_for(|healthy| !healthy).await.unwrap();
    sleep(secs(600)).await;
    assert_eq!(node.get(&game).await, game);
    assert!(matches!(node.play(&game).await, Err(Error::Store(_))));

    // The move comes before the hub's own next try, and must not find the flag fallen.
    sleep(millis(10)).await;
    store.rig.lock().full = false;
    let moved = node.play(&game).await.unwrap();
    assert_eq!(moved.remaining().unwrap().black, secs(6));
    assert!(matches!(watcher.next().await.unwrap().game.last_change(), Change::ClockExtended(_)));
    assert!(*health.borrow());
}

#[tokio::test(start_paused = true)]
async fn a_store_that_hangs_is_unhealthy_and_costs_a_clock_nothing() {
    for stall in [5, 7, 13, 600] {
        let store = RiggedStore::own();
        let node = Node::start(&store).await;
        let game = node.begin(checkers(Some(secs(2))), 2).await;
        let mut watcher = node.watch(&game).await;

        store.stall(secs(stall));
        sleep(secs(stall) - millis(1)).await;
        assert!(!*node.hub.health().borrow());
        assert_eq!(node.get(&game).await, game);

        let extended = next_soon(&mut watcher).await;
        assert_eq!((extended.result(), extended.remaining().unwrap().black), (None, secs(2)));
    }
}

#[tokio::test(start_paused = true)]
async fn a_player_stream_is_not_caught_up_while_an_open_game_cannot_be_read() {
    let store = RiggedStore::own();
    let game = Node::start(&store).await.begin(checkers(None), 0).await;
    let node = Node::start(&store).await;
    let mut news = node.follow("ada").await;
    store.rig.lock().fault = Some((0, Fault::BeforeWriting));
    assert!(matches!(news.next().await, Some(PlayerNews::Game(sent)) if sent.game == game));
    assert!(matches!(news.next().await, Some(PlayerNews::CaughtUp)));
}

#[tokio::test(start_paused = true)]
async fn a_task_that_panics_makes_the_hub_unhealthy_until_it_has_run_again_for_a_while() {
    let store = RiggedStore::own();
    let node = Node::start(&store).await;
    let (game, health) = (node.begin(checkers(Some(secs(5))), 2).await, node.hub.health());

    store.rig.lock().panics = true;
    for _ in 0..30 {
        sleep(secs(2)).await;
        assert!(!*health.borrow());
    }
    store.rig.lock().panics = false;
    sleep(secs(2)).await;
    assert_eq!((store.stored(game.id()).result(), *health.borrow()), (BLACK_OUT_OF_TIME, false));
    sleep(secs(10)).await;
    assert!(*health.borrow());
}
