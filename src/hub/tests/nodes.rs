use std::collections::HashMap;

use futures_util::future::join_all;

use super::*;

async fn two_nodes() -> (Arc<RiggedStore>, Node, Node) {
    let store = RiggedStore::shared();
    let (a, b) = (Node::start(&store).await, Node::start(&store).await);
    (store, a, b)
}

#[tokio::test(start_paused = true)]
async fn a_node_that_hears_nothing_catches_up_before_it_reads_or_refuses() {
    let (_, a, b) = two_nodes().await;
    [&a, &b].into_iter().for_each(|node| node.link.rig.lock().loses_hints = true);
    let mut game = a.begin(checkers(None), 0).await;
    for _ in 0..3 {
        assert_eq!(b.get(&game).await, game);
        game = b.play(&a.play(&game).await.unwrap()).await.unwrap();
    }
    assert_eq!(a.run(&game, "ada", Command::Resign).await.unwrap().line(), game.line());
}

#[tokio::test(start_paused = true)]
async fn a_watcher_on_another_node_learns_who_joins() {
    let (_, a, b) = two_nodes().await;
    let open = a.open(checkers(None), None).await.unwrap();
    let mut watcher = b.watch(&open).await;
    a.run(&open, "bob", JOIN).await.unwrap();
    let joined = timeout(secs(1), watcher.next()).await.unwrap().unwrap();
    assert_eq!(joined.seated(Side::White).unwrap().id, "bob".into());
}

#[tokio::test(start_paused = true)]
async fn streams_catch_up_after_hints_were_lost() {
    let (_, a, b) = two_nodes().await;
    let game = a.begin(checkers(None), 0).await;
    let (mut watcher, mut news) = (b.watch(&game).await, b.follow("bob").await);
    assert_eq!(drain(&mut news).await, [(game.id(), 2)]);

    b.link.rig.lock().loses_hints = true;
    a.play(&a.play(&game).await.unwrap()).await.unwrap();
    let unheard_of = a.begin(checkers(None), 0).await;
    a.run(&unheard_of, "ada", Command::Resign).await.unwrap();
    sleep(secs(1)).await;
    b.link.hear_again();

    for revision in [3, 4] {
        assert_eq!(next_soon(&mut watcher).await.revision(), revision);
    }
    let latest: HashMap<_, _> = drain(&mut news).await.into_iter().collect();
    assert_eq!(latest, HashMap::from([(game.id(), 4), (unheard_of.id(), 3)]));
}

#[tokio::test(start_paused = true)]
async fn one_node_stopping_is_no_outage_and_its_deadlines_are_kept() {
    let (_, a, b) = two_nodes().await;
    let game = a.begin(checkers(Some(secs(30))), 2).await;
    drop(a);
    let end = b.watch(&game).await.next().await.unwrap();
    assert_eq!(*end.game.last_change(), Change::DeadlinePassed);
    assert_eq!(end.game.updated_at(), game.deadline().unwrap() + secs(2));
}

#[tokio::test(start_paused = true)]
async fn two_nodes_that_race_for_rematches_make_one() {
    let (_, a, b) = two_nodes().await;
    let game = a.begin(checkers(None), 0).await;
    a.run(&game, "ada", Command::Resign).await.unwrap();
    let asks = [(&a, "ada"), (&b, "bob"), (&b, "ada"), (&a, "bob")].map(|(node, id)| {
        node.hub.enter(player(id), None, Intent::Rematch(game.id(), Default::default()), None)
    });
    let rematches: Vec<_> = join_all(asks).await.into_iter().map(Result::unwrap).collect();

    assert!(rematches.iter().all(|rematch| rematch.game.id() == rematches[0].game.id()));
    assert_eq!(a.get(&rematches[0].game).await.player_to_move(), Some(&"bob".into()));
}

#[tokio::test(start_paused = true)]
async fn an_invitation_reaches_a_stream_although_the_game_is_read_before_its_hint() {
    let (_, a, b) = two_nodes().await;
    b.link.rig.lock().hint_delay = millis(300);
    let mut news = b.follow("bob").await;
    assert_eq!(drain(&mut news).await, []);

    let against = Against::Player("bob".into());
    let intent =
        Intent::Host { settings: checkers(None), side: None, against, tags: Default::default() };
    let invitation = a.hub.enter(player("ada"), None, intent, None).await.unwrap().game.clone();
    b.get(&invitation).await;
    assert_eq!(drain(&mut news).await, [(invitation.id(), 1)]);
}

#[tokio::test(start_paused = true)]
async fn a_player_stream_gets_the_revisions_whose_hints_a_later_move_overtook() {
    let (_, a, b) = two_nodes().await;
    b.link.rig.lock().hint_delay = millis(300);
    let (mut ada, mut bob) = (b.follow("ada").await, b.follow("bob").await);
    assert_eq!((drain(&mut ada).await, drain(&mut bob).await), (vec![], vec![]));

    let game = b.play(&*a.begin(checkers(None), 2).await).await.unwrap();
    let from = |first| (first..=5).map(|revision| (game.id(), revision)).collect::<Vec<_>>();
    assert_eq!((drain(&mut ada).await, drain(&mut bob).await), (from(1), from(2)));
}

#[tokio::test(start_paused = true)]
async fn a_player_stream_loads_no_game_for_the_hint_of_a_revision_that_it_has_sent() {
    let node = Node::start(&RiggedStore::shared()).await;
    node.link.rig.lock().hint_delay = secs(5);
    let mut news = node.follow("bob").await;
    let game =
        node.run(&*node.begin(checkers(None), 2).await, "ada", Command::Resign).await.unwrap();
    assert_eq!(drain(&mut news).await.last(), Some(&(game.id(), game.revision())));

    sleep(secs(5)).await;
    let loads = node.link.rig.lock().loads;
    assert_eq!(drain(&mut news).await, []);
    assert_eq!(node.link.rig.lock().loads, loads);
}
