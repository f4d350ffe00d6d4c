//! `ReviewGame`.

use super::*;

async fn review(
    client: &Client,
    game: &Game,
    millis: i32,
) -> tonic::Result<Stream<ReviewGameResponse>> {
    let time_limit = prost_types::Duration {
        seconds: (millis / 1_000).into(),
        nanos: millis % 1_000 * 1_000_000,
    };
    let request =
        ReviewGameRequest { game_id: game.id.clone(), time_limit: Some(time_limit), view: 0 };
    Ok(Stream(soon(client.rules().review_game(request)).await?.into_inner()))
}

/// Ada is Black and moves first. Whoever is to move after these resigns.
async fn finished(ada: &Client, bob: &Client, settings: GameSettings, moves: &str) -> Game {
    let (mut game, mut players) = (ada.start_against(bob, settings).await, [ada, bob]);
    for played in moves.split(' ') {
        game = players[0].play(&game, played).await.unwrap();
        players.reverse();
    }
    players[0].resign(&game).await.unwrap()
}

#[tokio::test]
async fn a_review_finds_the_move_that_lost_the_game() {
    let server = Server::start().await;
    let (ada, bob) = (server.guest("Ada").await, server.guest("Bob").await);
    let settings = starting_from(Variant::Checkers, "B:W18,19,23,26,30:B1,4,5,6,11");
    let game = finished(&ada, &bob, settings.clone(), "6-10 19-15 10x19 23x16x7").await;

    let turns = review(&server.guest("Eve").await, &game, 500).await.unwrap().rest().await;
    let summary = |turn: &ReviewGameResponse| (turn.ply, turn.played.clone().unwrap().notation);
    let played = [(1, "6-10"), (2, "19-15"), (3, "10x19"), (4, "23x16x7")];
    assert_eq!(Vec::from_iter(turns.iter().map(summary)), played.map(|(ply, it)| (ply, it.into())));
    let judgements = Vec::from_iter(turns.iter().map(ReviewGameResponse::judgement));
    assert_eq!(
        judgements,
        [Judgement::Blunder, Judgement::Good, Judgement::Forced, Judgement::Forced]
    );
    assert!(turns.iter().all(|turn| turn.white_score > 50));
    assert!(turns[0].better_line[0].notation != "6-10" && turns[1].better_line.is_empty());

    ada.start_against(&bob, GameSettings { strict: true, ..settings }).await;
    let in_a_strict_game = review(&ada, &game, 500).await.unwrap().next().await;
    assert_eq!(
        (in_a_strict_game.judgement(), &in_a_strict_game.better_line[..]),
        (Judgement::Blunder, &[][..])
    );
}

#[tokio::test]
async fn a_review_is_refused_with_its_cause() {
    for (flag, outsider_gets) in [
        ("--no-spectators", ErrorReason::NotAPlayer),
        ("--no-analysis", ErrorReason::FeatureDisabled),
    ] {
        let server = Server::with(&[flag]).await;
        let (ada, bob) = (server.guest("Ada").await, server.guest("Bob").await);
        let game = finished(&ada, &bob, checkers(), "11-15 23-19").await;
        assert_eq!(review(&server.guest("Eve").await, &game, 1).await.refusal(), outsider_gets);
        assert_eq!(
            review(&server.anonymous(), &game, 1).await.refusal(),
            ErrorReason::TokenMissing
        );
        if flag == "--no-spectators" {
            assert_eq!(review(&bob, &game, 1).await.unwrap().rest().await.len(), 2);
            assert_eq!(review(&bob, &game, -1).await.refusal(), ErrorReason::InvalidRequest);
            assert_eq!(
                review(&bob, &Game::default(), 1).await.refusal(),
                ErrorReason::GameNotFound
            );
            let going_on = ada.start_against(&bob, checkers()).await;
            assert_eq!(review(&ada, &going_on, 1).await.refusal(), ErrorReason::GameNotFinished);
        }
    }
}

#[tokio::test]
async fn a_bot_plays_while_an_endless_review_has_the_only_thread() {
    let server = Server::with(&["--search-threads", "1", "--max-analysis-time", "1h"]).await;
    let (ada, bob) = (server.guest("Ada").await, server.guest("Bob").await);
    let game = finished(&ada, &bob, checkers(), "11-15 23-19").await;
    let _endless = review(&bob, &game, 2_000_000).await.unwrap();
    let moved = ada.play(&against(3, &ada, checkers()).await, "11-15").await.unwrap();
    assert_eq!(after_the_bot(&ada, moved).await.ply, 2);
}

#[tokio::test]
async fn reviews_and_exports_that_are_not_read_hold_up_nobody() {
    let server = Server::with(&["--search-threads", "1"]).await;
    let (ada, bob) = (server.guest("Ada").await, server.guest("Bob").await);
    let game = finished(&ada, &bob, checkers(), "11-15 23-19 8-11 22-17").await;

    // With so small a window, the server stops each stream just after it has begun its second reply.
    let endpoint = tonic::transport::Endpoint::try_from(format!("http://{}", server.address));
    let channel = endpoint.unwrap().initial_stream_window_size(0).connect_lazy();
    let clogged = Client::new(channel, &ada.id, ada.token.as_deref());
    let _review = review(&clogged, &game, 1).await.unwrap();
    let mut exports = Vec::new();
    for _ in 0..100 {
        exports.push(
            soon(clogged.players().export_player(ExportPlayerRequest::default())).await.unwrap(),
        );
    }

    for _ in 0..2 {
        assert_eq!(review(&bob, &game, 1).await.unwrap().rest().await.len(), 4);
        assert_eq!(bob.list(ListGamesRequest::default()).await.unwrap().games.len(), 1);
    }
}
