//! Who gets in, and how they get out.

use crownhead::proto::ErrorReason::*;

use super::*;
use crate::harness::{Outcome as _, *};
use crate::signin::member;

#[tokio::test]
async fn entering_and_leaving_are_safe_to_repeat_and_a_full_or_started_one_is_closed() {
    let world = World::new().await;
    let ([ada, bob], [cy, dee]) = (guests(world.here()).await, guests(world.there()).await);
    let cup = ada.organize(TournamentSettings { max_entrants: 3, ..round_robin() }).await.unwrap();
    let typed = format!(" {}-{}\n", &cup.code[..4], &cup.code[4..]).to_lowercase();
    let answers =
        join_all([&ada, &bob, &cy, &dee, &ada, &cy].map(|player| player.enter(&typed))).await;
    let table = ada.table(&cup).await;
    assert!(
        answers
            .into_iter()
            .flat_map(Result::err)
            .all(|refusal| reason(&refusal) == TournamentClosed)
    );
    assert_eq!(table.standings.len(), 3);

    let leaver = [&bob, &cy]
        .into_iter()
        .find(|it| table.standings.iter().any(|line| id_of(&line.player) == it.id))
        .unwrap();
    assert_eq!(dee.withdraw(&cup, &leaver.id).await.refusal(), NotOrganizer);
    for _ in 0..2 {
        assert_eq!(leaver.withdraw(&cup, "").await.unwrap().entrants, 2);
    }
    assert_eq!(leaver.start_round(&cup, 1).await.refusal(), NotOrganizer);
    ada.start_round(&cup, 1).await.unwrap();
    assert_eq!(leaver.enter(&cup.id).await.refusal(), TournamentClosed);
    for wrong in ["", "ZZZZZZZZ", &uuid::Uuid::nil().to_string()] {
        assert_eq!(leaver.enter(wrong).await.refusal(), TournamentNotFound);
    }
    assert_eq!(ada.join(&Game { id: cup.code, ..Game::default() }).await.refusal(), GameNotFound);
}

#[tokio::test]
async fn it_admits_only_those_whom_its_settings_name() {
    let world = World::with(&["--no-rated-guests"]).await;
    let ([person, program], account) = (guests(world.here()).await, member(world.here(), "user-1"));
    program.update(UpdatePlayerRequest { bot: Some(true), ..Default::default() }).await.unwrap();
    let only = |admission: Admission| TournamentSettings {
        admission: admission.into(),
        game: Some(timed(60)),
        ..round_robin()
    };
    let invited =
        TournamentSettings { invited_player_ids: vec![" user-1".into()], ..round_robin() };
    let rated = TournamentSettings { game: Some(rated()), ..round_robin() };
    let cups = join_all(
        [only(Admission::People), only(Admission::Bots), invited, rated]
            .map(|it| world.operator.organize(it)),
    )
    .await;
    let [for_people, for_bots, invited, rated] = &Vec::from_iter(cups.into_iter().flatten())[..]
    else {
        panic!()
    };
    assert_eq!(for_bots.settings.clone().unwrap().game.unwrap().first_move_time, seconds(10));
    assert_eq!(invited.settings.clone().unwrap().invited_player_ids, ["user-1"]);
    assert!(!format!("{:?}", program.table(invited).await).contains("user-1"));

    person.sign_in(&account).await.unwrap();
    for (cup, admitted, other, refusal) in [
        (for_people, &person, &program, TournamentClosed),
        (for_bots, &program, &person, TournamentClosed),
        (invited, &person, &program, TournamentClosed),
        (rated, &person, &program, FeatureDisabled),
    ] {
        assert_eq!(other.enter(&cup.id).await.refusal(), refusal);
        assert_eq!(admitted.enter(&cup.id).await.unwrap().entrants, 1);
    }
}

#[tokio::test]
async fn a_player_takes_over_the_invitation_of_an_account_and_keeps_it_after_unlinking() {
    let world = World::new().await;
    let ([guest], account) = (guests(world.here()).await, member(world.here(), "user-1"));
    let invited_player_ids = vec!["user-1".into()];
    let settings = TournamentSettings { invited_player_ids, unlisted: true, ..round_robin() };
    let cup = world.operator.organize(settings).await.unwrap();

    guest.sign_in(&account).await.unwrap();
    let unlink = UpdatePlayerRequest { unlink_account_id: "user-1".into(), ..Default::default() };
    guest.update(unlink).await.unwrap();
    let listed =
        soon(guest.tournaments().list_tournaments(ListTournamentsRequest::default())).await;
    assert_eq!(listed.unwrap().into_inner().tournaments[0].id, cup.id);
    let settings = world.operator.table(&cup).await.tournament.unwrap().settings.unwrap();
    assert_eq!(settings.invited_player_ids, [guest.id]);
}

#[tokio::test]
async fn an_account_that_organizes_or_has_entered_stays_a_player_of_its_own() {
    let world = World::new().await;
    let [organizer, entrant] = ["user-1", "user-2"].map(|id| member(world.here(), id));
    let cup = organizer.organize(round_robin()).await.unwrap();
    entrant.enter(&cup.id).await.unwrap();

    for (guest, account) in guests::<2>(world.here()).await.iter().zip([&organizer, &entrant]) {
        assert!(!guest.sign_in(account).await.unwrap().1);
    }
    let later = organizer.table(&cup).await.tournament.unwrap();
    assert_eq!((later.status(), later.entrants), (TournamentStatus::Open, 1));
}

#[tokio::test]
async fn a_ban_or_a_deletion_forfeits_the_game_and_ends_the_entry() {
    let world = World::new().await;
    let ([ada, banned], [deleted, dee]) = (guests(world.here()).await, guests(world.there()).await);
    let unstarted = deleted.organize(round_robin()).await.unwrap();
    let cup = deleted.run_tournament(round_robin(), &[&ada, &dee, &banned, &deleted]).await;
    world.operator.ban(&banned.id, "").await.unwrap();
    deleted.delete("").await.unwrap();

    let table = with_the_first_winning(&[&ada, &dee], ada.final_table(&cup)).await;
    assert_eq!(
        Vec::from_iter(table.iter().map(|it| (it.points, it.withdrawn)))[..2],
        [(3.0, false), (2.0, false)]
    );
    assert!(table[2..].iter().all(|it| it.withdrawn && it.losses == 2));
    assert_eq!(
        ada.table(&unstarted).await.tournament.unwrap().status(),
        TournamentStatus::Cancelled
    );

    let mut all = format!("{:?}", ada.table(&cup).await);
    for format in [TournamentExport::Pdn, TournamentExport::Csv] {
        all += &ada.file_of(&cup, format).await.unwrap();
    }
    assert!(all.contains(&banned.id) && all.contains("deleted:") && !all.contains(&deleted.id));
    assert_eq!(ada.export("").await.unwrap()["tournaments"][0]["id"], cup.id);
}

#[tokio::test]
async fn a_player_can_organize_only_so_many_and_no_quota_refuses_their_games() {
    let flags = ["--max-tournaments-per-player=1", "--max-games-per-player=1", "--max-games=1"];
    let server = Server::limited(&flags).await;
    let [ada, bob, cy] = guests(&server).await;
    ada.start_against(&bob, checkers()).await;
    let cup = ada
        .run_tournament(
            TournamentSettings { games_at_once: 2, ..round_robin() },
            &[&ada, &bob, &cy],
        )
        .await;
    assert_eq!(ada.games_of(&cup, GameStatus::Playing).await.len(), 3);
    assert_eq!(ada.organize(round_robin()).await.refusal(), QuotaExceeded);
    ada.cancel(&cup).await.unwrap();
    ada.organize(round_robin()).await.unwrap();

    let world = World::with(&["--no-player-tournaments", "--no-bots"]).await;
    assert_eq!(
        world.here().guest("").await.organize(round_robin()).await.refusal(),
        FeatureDisabled
    );
    let with_levels = TournamentSettings { bot_levels: vec![1], ..round_robin() };
    assert_eq!(world.operator.organize(with_levels).await.refusal(), FeatureDisabled);
    assert_eq!(world.operator.organize(round_robin()).await.unwrap().organizer, None);
}
