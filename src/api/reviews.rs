//! `ReviewGame`: the engine's verdict on each turn of a finished game.

use std::sync::Arc;

use futures_util::{Stream, StreamExt, stream};

use super::proto::{self, ErrorReason, ReviewGameRequest, ReviewGameResponse};
use super::requests::{game_id, time_limit, view};
use super::{Api, Error, board};
use crate::engine::{Judgement, REVIEW_TIME};
use crate::game::{PlayerId, Status};
use crate::hub::Viewer;
use crate::own_task::on_own_task;
use crate::rules::Move;

impl Api {
    /// A turn is searched only when the stream is read, so one that is not read costs little.
    pub(super) async fn review(
        &self,
        player: PlayerId,
        ask: &ReviewGameRequest,
    ) -> Result<impl Stream<Item = tonic::Result<ReviewGameResponse>> + use<>, Error> {
        self.features.ensure_analysis_is_on()?;
        let (id, view) = (game_id(&ask.game_id)?, view(ask.view)?);
        let time_limit = time_limit(ask.time_limit, REVIEW_TIME)?;
        let game = self.hub.get(id, Viewer::Player(&player)).await?.game.clone();
        if game.status() != Status::Finished {
            let message = "a game can be reviewed only when it is over";
            return Err(Error::new(ErrorReason::GameNotFinished, message));
        }
        let strict = self.strict_positions(&player).await?;
        let (hub, start) = (self.hub.clone(), game.settings().start);
        let (moves, mut position) = (Arc::<[Move]>::from(game.line().moves()), start);
        Ok(stream::iter(0..moves.len()).then(move |ply| {
            let (hub, player, moves, before) =
                (hub.clone(), player.clone(), moves.clone(), position);
            position = before.play(moves[ply]);
            let gives_advice = strict.is_empty() || !strict.contains(&before.to_string());
            async move {
                let played = board::one_move(&before, moves[ply], view);
                let review = async move { hub.review(player, start, moves, ply, time_limit).await };
                let review = on_own_task(review).await.map_err(Error::from)?;
                let better_line = if gives_advice { &review.better_line[..] } else { &[] };
                Ok(ReviewGameResponse {
                    ply: ply as u32 + 1,
                    played: Some(played),
                    judgement: judgement(review.judgement).into(),
                    white_score: review.white_score,
                    better_line: board::line(before, better_line, view).collect(),
                })
            }
        }))
    }
}

fn judgement(judgement: Judgement) -> proto::Judgement {
    match judgement {
        Judgement::Forced => proto::Judgement::Forced,
        Judgement::Good => proto::Judgement::Good,
        Judgement::Inaccuracy => proto::Judgement::Inaccuracy,
        Judgement::Mistake => proto::Judgement::Mistake,
        Judgement::Blunder => proto::Judgement::Blunder,
    }
}
