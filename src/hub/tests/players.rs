//! Players' profiles in live games, and what knowing the caller costs a move.

use super::*;
use crate::game::{Order, Role, VoidReason};
use crate::players::{self, Players, Subject, Update};
use crate::store::Denial;
use crate::store::db::Write;

fn token_of(id: &str) -> Subject {
    Subject { id: id.into(), name: id.to_uppercase().into(), issued_at: None, is_ours: false }
}

impl Node {
    /// With Ada and Bob known to it.
    async fn players(&self, stop: &CancellationToken) -> Arc<Players> {
        let options =
            players::Options { refused_names: Default::default(), last_seen_precision: secs(DAY) };
        let players =
            Players::start(Arc::new(self.link.clone()), self.hub.clock().clone(), options, stop);
        for id in ["ada", "bob"] {
            players.admit(&token_of(id)).await.unwrap();
        }
        players
    }

    async fn name_in(&self, game: GameId, side: Side) -> Arc<str> {
        self.hub.get(game, Viewer::Anonymous).await.unwrap().seated(side).unwrap().name
    }
}

async fn rename(players: &Players, id: &str, name: &str) {
    let update =
        Update { name: Some(name.into()), bot: None, refuses_invitations: None, unlink: None };
    players.change(&id.into(), |file| file.updating(&update)).await.unwrap();
}

#[tokio::test(start_paused = true)]
async fn a_known_callers_move_reads_nothing_and_writes_only_its_event() {
    let (store, stop) = (RiggedStore::own(), CancellationToken::new());
    let node = Node::start(&store).await;
    let players = node.players(&stop).await;
    let game = node.begin(checkers(None), 2).await;
    sleep(millis(1_500)).await;
    let counts = || (store.rig.lock().queries, store.count_commits());
    let at_rest = counts();
    sleep(secs(1)).await;

    let before = counts();
    let background_queries = before.0 - at_rest.0;
    players.admit(&token_of("ada")).await.unwrap();
    node.play(&game).await.unwrap();
    sleep(secs(1)).await;
    assert_eq!(counts(), (before.0 + background_queries, before.1 + 1));
    // Its one statement is the webhook's.
    let Write { locks, guards, statements, news } = store.last_write();
    assert_eq!([locks.len(), guards.len(), statements.len(), news.len()], [0, 0, 1, 0]);
}

#[tokio::test(start_paused = true)]
async fn a_rename_reaches_a_game_whenever_that_is_created_joined_or_loaded() {
    for delay in (0..200).step_by(5) {
        let (store, stop) = (RiggedStore::shared(), CancellationToken::new());
        let (a, b, c) =
            (Node::start(&store).await, Node::start(&store).await, Node::start(&store).await);
        let players = a.players(&stop).await;
        let (old, waiting) =
            (a.begin(checkers(None), 0).await, c.open(checkers(None), None).await.unwrap());
        [&b, &c].into_iter().for_each(|node| node.link.rig.lock().latency = millis(20));
        let renaming = async {
            sleep(millis(delay)).await;
            rename(&players, "ada", "Augusta").await;
            rename(&players, "bob", "Robert").await;
        };
        let (new, joined, _, ()) = tokio::join!(
            b.open(checkers(None), None),
            b.run(&waiting, "bob", JOIN),
            b.get(&old),
            renaming
        );
        sleep(secs(1)).await;
        for node in [&a, &b, &c] {
            assert_eq!(
                &*node.name_in(new.as_ref().unwrap().id(), Side::Black).await,
                "Augusta",
                "{delay}"
            );
            assert_eq!(&*node.name_in(old.id(), Side::Black).await, "Augusta", "{delay}");
            assert_eq!(
                &*node.name_in(joined.as_ref().unwrap().id(), Side::White).await,
                "Robert",
                "{delay}"
            );
        }
    }
}

#[tokio::test(start_paused = true)]
async fn a_node_that_has_missed_news_learns_of_renames_and_bans_within_two_seconds() {
    let (store, stop) = (RiggedStore::shared(), CancellationToken::new());
    let (a, b) = (Node::start(&store).await, Node::start(&store).await);
    let (here, there) = (a.players(&stop).await, b.players(&stop).await);
    let (idle, watched) = (b.begin(checkers(None), 0).await, b.begin(checkers(None), 0).await);
    let (_watcher, (attendance, _)) =
        (b.watch(&watched).await, there.attend(&"bob".into()).await.unwrap());

    b.link.rig.lock().loses_hints = true;
    rename(&here, "ada", "Augusta").await;
    let ban = players::Ban { reason: String::new(), ends: None };
    here.change(&"bob".into(), |file| Ok(ban.imposing(file.id()).into())).await.unwrap();
    sleep(secs(1)).await;
    assert!(attendance.cause_of_end().is_none());
    // It does not know of the ban, but the store does.
    let open = b.open(checkers(None), None).await.unwrap();
    assert!(matches!(b.run(&open, "bob", JOIN).await, Err(Error::Denied(Denial::Banned))));

    b.link.hear_again();
    timeout(secs(2), attendance.end().cancelled()).await.unwrap();
    sleep(secs(1)).await;
    assert!(there.admit(&token_of("bob")).await.unwrap().ban(b.now()).is_some());
    for game in [idle, watched] {
        assert_eq!(&*b.name_in(game.id(), Side::Black).await, "Augusta");
    }
}

#[tokio::test(start_paused = true)]
async fn a_node_that_has_not_heard_of_a_deletion_does_not_store_the_old_id_again() {
    let (store, stop) = (RiggedStore::shared(), CancellationToken::new());
    let (a, b) = (Node::start(&store).await, Node::start(&store).await);
    let players = a.players(&stop).await;
    let intent = Intent::Host {
        settings: checkers(None),
        side: None,
        against: Against::Player("bob".into()),
        tags: Default::default(),
    };
    let invitation = b.hub.enter(player("ada"), None, intent, None).await.unwrap().game.clone();
    b.link.rig.lock().loses_hints = true;
    players.change(&"bob".into(), |file| file.erasing(a.now(), None)).await.unwrap();

    assert!(matches!(b.run(&invitation, "bob", JOIN).await, Err(Error::Denied(Denial::Deleted))));
    let ended = b
        .hub
        .order(invitation.id(), Order::Forfeit(Role::Opponent), Write::default())
        .await
        .unwrap();
    assert_eq!(ended.snapshot.game.result(), Some(GameResult::Void(VoidReason::Declined)));
    assert!(a.get(&invitation).await.invited().unwrap().is_deleted());
    let rows = crate::store::db::sql!("select 1 from players where id = $1", player("bob"));
    assert!(crate::store::Reader::read(&store.memory, rows).await.unwrap().is_empty());
}

#[tokio::test(start_paused = true)]
async fn a_packed_game_keeps_its_profiles_and_hears_of_a_rename_and_a_deletion() {
    let (store, stop) = (RiggedStore::shared(), CancellationToken::new());
    let node = Node::start(&store).await;
    let players = node.players(&stop).await;
    let game = node.begin(checkers(None), 2).await;
    let name_after_packing = async |side| {
        sleep(LONG_IDLE).await;
        assert!(node.hub.cache.is_packed(game.id()));
        node.name_in(game.id(), side).await
    };
    assert_eq!(&*name_after_packing(Side::White).await, "BOB");

    sleep(LONG_IDLE).await;
    rename(&players, "ada", "Augusta").await;
    sleep(secs(1)).await;
    assert_eq!(&*node.name_in(game.id(), Side::Black).await, "Augusta");

    players.change(&"bob".into(), |file| file.erasing(node.now(), None)).await.unwrap();
    assert_eq!(&*name_after_packing(Side::Black).await, "Augusta");
    let unpacked = node.hub.get(game.id(), Viewer::Anonymous).await.unwrap();
    assert!(unpacked.seated(Side::White).unwrap().id.is_deleted());
}
