//! `ExportPlayer`: one JSON document, sent a few games at a time.

use std::sync::Arc;

use futures_util::{Stream, StreamExt, TryStreamExt, stream};
use serde_json::Value;

use super::player::{audit_entry, player, report};
use super::proto::ExportPlayerResponse;
use super::{Api, Error, game, json, records};
use crate::hub::{Snapshot, View};
use crate::own_task::on_own_task;
use crate::players::PlayerFile;
use crate::store::Query;
use crate::store::db::Paging;

const GAMES_AT_ONCE: usize = 20;
const LARGEST_PIECE: usize = 32 << 10;

impl Api {
    pub(super) async fn export_of(
        &self,
        file: PlayerFile,
    ) -> Result<impl Stream<Item = tonic::Result<ExportPlayerResponse>> + use<>, Error> {
        let mut head = self.all_but_games(&file).await?.to_string();
        head.replace_range(head.len() - 1.., r#","games":["#);

        let own = Some(file.player.id);
        let first =
            Query { player: own.clone(), viewer: own, limit: GAMES_AT_ONCE, ..Query::default() };
        let hub = self.hub.clone();
        let pages = stream::try_unfold(Some(first), move |query| {
            let hub = hub.clone();
            async move {
                let Some(query) = query else { return Ok::<_, Error>(None) };
                let asked = query.clone();
                let page = on_own_task(async move { hub.list(asked).await }).await?;
                Ok(Some((
                    stream::iter(page.games).map(Ok),
                    page.next.map(|next| Query { before: Some(next), ..query }),
                )))
            }
        });
        let hub = self.hub.clone();
        let games = pages.try_flatten().enumerate().then(
            move |(index, game): (_, Result<Arc<Snapshot>, Error>)| {
                let mut pace = hub.pace_of_a_read();
                async move {
                    pace.end_slice().await;
                    let comma = if index == 0 { "" } else { "," };
                    game.map(|game| format!("{comma}{}", exported(&game)))
                }
            },
        );
        let texts =
            stream::iter([Ok(head)]).chain(games).chain(stream::iter([Ok("]}".to_owned())]));
        let pieces = |text: String| {
            let piece = |bytes: &[u8]| Ok(ExportPlayerResponse { json: bytes.into() });
            stream::iter(Vec::from_iter(text.as_bytes().chunks(LARGEST_PIECE).map(piece)))
        };
        Ok(texts.map_err(tonic::Status::from).map_ok(pieces).try_flatten())
    }

    async fn all_but_games(&self, file: &PlayerFile) -> Result<Value, Error> {
        let blocked = self
            .players
            .blocked_by(file.key, Paging { after: None, size: u32::MAX as usize })
            .await?;
        let reports = self.players.reports_by(file.key).await?;
        let audit_log = self.operator.audit_log_of(file.key).await?;

        let mut all = json(&self.player_file(file).await?);
        // That counts the reports of others.
        all.as_object_mut().and_then(|fields| fields.remove("open_reports"));
        all["refuses_invitations"] = file.refuses_invitations.into();
        all["blocked_players"] = blocked.items.iter().map(|one| json(&player(one))).collect();
        all["reports"] = reports.into_iter().map(|one| json(&report(one))).collect();
        all["audit_entries"] = audit_log.into_iter().map(|one| json(&audit_entry(one))).collect();
        all["rating_changes"] = self.all_rating_changes(file).await?.iter().map(json).collect();
        all["tournaments"] = self.tournaments_of(file).await?;
        Ok(all)
    }
}

fn exported(snapshot: &Snapshot) -> Value {
    let mut exported = json(&game(snapshot, View::Compact));
    exported["pdn"] = records::export(snapshot).into();
    exported
}
