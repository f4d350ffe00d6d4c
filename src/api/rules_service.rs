//! `RulesService`: questions about positions. It stores nothing.

use std::time::Duration;

use tonic::{Request, Response};

use super::caller::{backlog_of, network_of};
use super::proto::*;
use super::requests::{time_limit, variant, view};
use super::servers::rules_service_server::RulesService;
use super::streams::Replies;
use super::{Api, Error, Reply, board, records, variants};
use crate::engine::Line;
use crate::game::positions;

const DEFAULT_ANALYSIS_TIME: Duration = Duration::from_millis(200);
const MOST_ALTERNATIVES: u32 = 8;

#[tonic::async_trait]
impl RulesService for Api {
    async fn list_legal_moves(
        &self,
        request: Request<ListLegalMovesRequest>,
    ) -> Reply<ListLegalMovesResponse> {
        self.anyone(&request).await?;
        let ask = request.get_ref();
        let (view, (start, moves)) =
            (view(ask.view)?, self.line(ask.variant, &ask.fen, &ask.moves).await?);
        let position = positions(start, &moves).last().unwrap_or(start);
        Ok(Response::new(ListLegalMovesResponse {
            position: Some(board::position(&position, view)),
            legal_moves: board::legal_moves(&position, view),
            result: position.win().map(|win| board::result(win.into())),
        }))
    }

    async fn analyze_position(
        &self,
        request: Request<AnalyzePositionRequest>,
    ) -> Reply<AnalyzePositionResponse> {
        let player = self.player(&request).await?;
        let ask = request.get_ref();
        let (view, (start, moves)) =
            (view(ask.view)?, self.line(ask.variant, &ask.fen, &ask.moves).await?);
        let position = positions(start, &moves).last().unwrap_or(start);
        self.ensure_may_analyze(player.id(), &position).await?;
        let time_limit = time_limit(ask.time_limit, DEFAULT_ANALYSIS_TIME)?;
        if ask.alternatives > MOST_ALTERNATIVES {
            Err(Error::invalid(format!("the limit is {MOST_ALTERNATIVES}")).at("alternatives"))?;
        }
        let (player, alternatives) = (player.id().clone(), ask.alternatives as usize);
        let analysis = self.hub.analyze(player, start, moves, alternatives, time_limit).await?;
        let alternative = |line: &Line| Alternative {
            line: board::line(position, &line.moves, view).collect(),
            score: line.score,
        };
        let Alternative { line, score } = alternative(&analysis.best);
        Ok(Response::new(AnalyzePositionResponse {
            line,
            score,
            plies_to_end: analysis.best.plies_to_end(),
            depth: analysis.depth,
            alternatives: analysis.alternatives.iter().map(alternative).collect(),
        }))
    }

    type ReviewGameStream = Replies<ReviewGameResponse>;

    async fn review_game(
        &self,
        request: Request<ReviewGameRequest>,
    ) -> Reply<Self::ReviewGameStream> {
        let player = self.player(&request).await?;
        let permit = self.open_stream(&player.caller(), network_of(&request)).await?;
        Ok(Response::new(permit.serve(self.review(player.id().clone(), request.get_ref()).await?)))
    }

    type ReplayPdnStream = Replies<ReplayPdnResponse>;

    async fn replay_pdn(&self, request: Request<ReplayPdnRequest>) -> Reply<Self::ReplayPdnStream> {
        let caller = self.player(&request).await?.caller();
        let permit = self.open_stream(&caller, network_of(&request)).await?;
        let (backlog, ask) = (backlog_of(&request), request.into_inner());
        let games = records::replay(caller, backlog, ask.pdn, variant(ask.variant)?).await?;
        Ok(Response::new(permit.serve(games)))
    }

    async fn list_variants(
        &self,
        request: Request<ListVariantsRequest>,
    ) -> Reply<ListVariantsResponse> {
        self.anyone(&request).await?;
        Ok(Response::new(ListVariantsResponse { variants: variants::all() }))
    }
}
