//! What a move and a page cost, in statements and in steps of their plans.

use std::sync::Arc;

use parking_lot::Mutex;
use rusqlite::Connection;
use rusqlite::trace::{TraceEvent, TraceEventCodes};

use super::{Site, game_of, play};
use crate::game::{PlayerId, Status};
use crate::notification::Kind::Turn;
use crate::rules::Variant;
use crate::store::db::Statement;
use crate::store::log::{claims, games};
use crate::store::sqlite::batch::Batch;
use crate::store::sqlite::file::LockedFile;
use crate::store::sqlite::file_identity::FileIdentity;
use crate::store::sqlite::logs::{self, Wanted};
use crate::store::sqlite::mirror::Mirror;
use crate::store::sqlite::{statements, unfinished};
use crate::store::tests::sample::{at, opened_by, quota};
use crate::store::{Append, Commit, Query, Quota};

/// Collects each statement that the connection runs from now on.
fn trace(db: &mut Connection) -> Arc<Mutex<Vec<String>>> {
    let all = Arc::<Mutex<Vec<String>>>::default();
    let traced = all.clone();
    let note = move |event: TraceEvent| {
        if let TraceEvent::Stmt(_, sql) = event {
            traced.lock().push(sql.to_owned());
        }
    };
    db.trace_v2(TraceEventCodes::SQLITE_TRACE_STMT, Some(note)).unwrap();
    all
}

/// The steps that read a table of ours.
fn plan(db: &Connection, statement: &Statement) -> Vec<String> {
    let sql = format!("EXPLAIN QUERY PLAN {}", statement.sql).into();
    let steps = statements::query(db, &Statement { sql, ..statement.clone() }).unwrap();
    let steps = steps.into_iter().map(|step| format!("{:?}", step.values[3]));
    let reads_a_table = |step: &String| {
        let table = step.split([' ', '"']).nth(2).unwrap_or_default();
        ["games", "listings", "players", "claims", "jobs", "endings"].contains(&table)
    };
    steps.filter(reads_a_table).collect()
}

#[tokio::test]
async fn a_move_takes_one_statement_in_its_transaction_and_a_page_of_games_one() {
    let (site, games) = (Site::new(), Vec::from_iter((0..20).map(|_| game_of(2))));
    play(&site.open().await, &games).await;
    let file = LockedFile::open(&site.path).unwrap();
    let mut db = file.writer().unwrap();
    let (unfinished, mut journal) = unfinished::recover(&db).unwrap();
    let (unfinished, identity) = (Mirror::new(unfinished), FileIdentity::of(&site.path).unwrap());
    let run = trace(&mut db);

    for (append, statements) in [(games[0][1].next(), 1), (games[1][1].next().telling(Turn), 2)] {
        let mut batch = Batch::begin(&db, &identity, &unfinished, journal).unwrap();
        batch.add(&append.into()).unwrap().unwrap();
        journal = batch.commit().unwrap();
        let run = std::mem::take(&mut *run.lock());
        assert_eq!(run.len(), ["BEGIN", "COMMIT"].len() + statements, "{run:?}");
    }
    let page = Vec::from_iter(games.iter().map(|game| (game[0].game(), 0)));
    let found = logs::load_all(&db, &Wanted::all(&page, &unfinished.read())).unwrap();
    assert_eq!((found.into_iter().flatten().flatten().count(), run.lock().len()), (20, 1));
}

#[tokio::test]
async fn every_list_seeks_to_its_cursor_in_each_of_its_ranges() {
    let site = Site::new();
    site.open().await;
    let (db, mut seeks) = (site.connect(), 0);
    let people = [None, Some(PlayerId::from("ada")), Some("bob".into())];
    for status in [None, Some(Status::Waiting), Some(Status::Playing), Some(Status::Finished)] {
        for (variant, open_only) in [(None, false), (Some(Variant::Impasse), true)] {
            for (player, viewer) in people.iter().flat_map(|a| people.iter().map(move |b| (a, b))) {
                let (player, viewer) = (player.clone(), viewer.clone());
                let label = variant.map(|_| "cup".into());
                let query =
                    Query { status, variant, player, viewer, label, open_only, ..Query::default() };
                for step in plan(&db, &query.statement()) {
                    let is_range = step.contains("section=? AND variant=? AND (at,game)<(?,?)");
                    assert!(
                        is_range || step.contains("(digest=?)") || step.contains("(id=?)"),
                        "{step}"
                    );
                    seeks += usize::from(is_range);
                }
            }
        }
    }
    assert!(seeks > 100);
}

#[tokio::test]
async fn nothing_in_a_games_life_scans_a_table() {
    let site = Site::new();
    site.open().await;
    let limits = Quota { max_games: Some(1), max_invitations: Some(1), ..quota("ada") };
    let first = opened_by("ada").inviting("bob").claiming("a", None).within(limits);
    let (game, joined) = (first.game(), first.next().playing("bob").releasing("a").telling(Turn));
    let commits = [first, joined].map(<Commit as From<Append>>::from);
    let writes = commits
        .into_iter()
        .chain([games::set_aside(game), games::delete(game)])
        .map(|commit| commit.write);
    let all = writes
        .flat_map(|write| write.guards.into_iter().map(|(query, _)| query).chain(write.statements));
    let steps = Vec::from_iter(
        all.chain([claims::remove_expired(at(0)), games::note_ending(game)])
            .flat_map(|statement| plan(&site.connect(), &statement)),
    );
    assert!(steps.len() > 20);
    for step in steps {
        let is_narrow = !step.contains("listings") || step.contains("listed=? AND section=?");
        assert!(step.contains("SEARCH") && is_narrow, "{step}");
    }
}
