//! Following all of a player's games.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use futures_util::{Stream, stream};

use super::game_watcher::GameWatcher;
use super::inbox::{Inbox, Notice, Wanted};
use super::live::LiveGame;
use super::{Error, Hub, RETRY_PAUSE, Snapshot};
use crate::game::{Game, GameId, PlayerId, Revision, Status, Timestamp};
use crate::store::{Query, StoreError, players};

/// A stream that has missed more of a game's revisions than this skips to the latest.
const MOST_MISSED: Revision = 32;
/// Long enough to outlast any race, short enough that a stream of years stays small.
const FINISHED_REMEMBERED: usize = 64;

impl Hub {
    /// Collects the player's news from now on, so that none is missed while the watcher starts.
    pub fn watch_player(self: &Arc<Self>, player: PlayerId) -> PlayerWatcher {
        PlayerWatcher {
            hub: self.clone(),
            inbox: self.inboxes.open(&player),
            player,
            opening: None,
            unsent: VecDeque::new(),
            sent: BTreeMap::new(),
            finished: VecDeque::new(),
        }
    }
}

pub enum PlayerNews {
    Game(Arc<Snapshot>),
    /// All the games that were open at the start have been sent.
    CaughtUp,
}

/// Has a [`PlayerWatcher`] send a game as it stands, even if it has sent that revision before.
pub struct Resender(Arc<Inbox>);

impl Resender {
    pub fn send_again(&self, game: GameId) {
        self.0.put(Notice::LookUp(game, Wanted::LatestEvenIfSent));
    }
}

/// One stream of a player's games. Only that stream uses it, and only its inbox wakes it.
pub struct PlayerWatcher {
    hub: Arc<Hub>,
    player: PlayerId,
    inbox: Arc<Inbox>,
    /// The games that were open at the start and are yet to be sent, until caught up.
    opening: Option<Vec<GameId>>,
    /// The missed revisions of one game, which go out before the next notice is taken.
    unsent: VecDeque<Arc<Snapshot>>,
    /// News comes by several ways, which can race. This shows what is old and what was missed.
    sent: BTreeMap<GameId, Revision>,
    /// The finished games in `sent`, oldest first.
    finished: VecDeque<GameId>,
}

impl PlayerWatcher {
    pub fn resender(&self) -> Resender {
        Resender(self.inbox.clone())
    }

    /// The player's unfinished games, then every change.
    pub async fn start(mut self) -> Result<impl Stream<Item = PlayerNews> + use<>, Error> {
        self.opening = Some(self.list(None).await?);
        Ok(stream::unfold(self, |mut watcher| async { Some((watcher.next().await, watcher)) }))
    }

    async fn next(&mut self) -> PlayerNews {
        loop {
            if let Some(snapshot) = self.unsent.pop_front() {
                return self.send(snapshot);
            }
            let notice = match self.opening.as_mut().map(Vec::pop) {
                Some(Some(game)) => Notice::LookUp(game, Wanted::Latest),
                Some(None) => {
                    self.opening = None;
                    return PlayerNews::CaughtUp;
                }
                None => self.inbox.take().await,
            };
            // The slow paths are boxed, so that an idle stream stays small.
            let (game, wanted) = match notice {
                Notice::Revision(snapshot) => {
                    match snapshot.game.revision().saturating_sub(self.last_sent(&snapshot.game)) {
                        0 => continue,
                        1 => return self.send(snapshot),
                        _ => (snapshot.game.id(), Wanted::ALL_MISSED),
                    }
                }
                Notice::LookUp(game, Wanted::AllMissed { unless_sent })
                    if self.sent.get(&game) >= Some(&unless_sent) =>
                {
                    continue;
                }
                Notice::LookUp(game, wanted) => (game, wanted),
                Notice::Relist { since } => {
                    Box::pin(self.relist(since)).await;
                    continue;
                }
            };
            self.unsent = Box::pin(self.look_up(game, wanted)).await;
        }
    }

    /// The revision after which a game is news to this stream.
    fn last_sent(&self, game: &Game) -> Revision {
        let joined_later = || !game.at_first_revision().players().any(|id| *id == self.player);
        self.sent.get(&game.id()).copied().unwrap_or_else(|| joined_later().into())
    }

    fn send(&mut self, snapshot: Arc<Snapshot>) -> PlayerNews {
        let game = &snapshot.game;
        let is_news = self.sent.insert(game.id(), game.revision()) < Some(game.revision());
        if is_news && game.status() == Status::Finished {
            self.inbox.forget(game.id());
            self.finished.push_back(game.id());
            if self.finished.len() > FINISHED_REMEMBERED {
                self.finished.pop_front().and_then(|oldest| self.sent.remove(&oldest));
            }
        }
        PlayerNews::Game(snapshot)
    }

    /// The revisions of a game to send now.
    async fn look_up(&self, id: GameId, wanted: Wanted) -> VecDeque<Arc<Snapshot>> {
        let Some(live) = self.read(id).await else { return VecDeque::new() };
        let latest = live.latest();
        let sent = self.last_sent(&latest.game);
        let missed = latest.game.revision().saturating_sub(sent);
        let is_player = latest.game.players().any(|id| *id == self.player);
        if !is_player || missed == 0 && wanted != Wanted::LatestEvenIfSent {
            return VecDeque::new();
        }
        // A finished game that is not in `sent` may have been sent in full, and forgotten.
        let maybe_sent = latest.game.status() == Status::Finished && !self.sent.contains_key(&id);
        let mut revisions = VecDeque::new();
        let wants_all = matches!(wanted, Wanted::AllMissed { .. });
        if wants_all && (2..=MOST_MISSED).contains(&missed) && !maybe_sent {
            let mut watcher = GameWatcher::after(sent, live, self.hub.pace_of_a_read()).await;
            for _ in 1..missed {
                revisions.extend(watcher.next().await);
            }
        }
        revisions.push_back(latest);
        revisions
    }

    /// Waits for a store that fails. Gives nothing for a game that is damaged or was never stored.
    async fn read(&self, game: GameId) -> Option<Arc<LiveGame>> {
        loop {
            match self.hub.read(game).await {
                Err(Error::Store(_)) => tokio::time::sleep(RETRY_PAUSE).await,
                read => return read.ok(),
            }
        }
    }

    async fn relist(&self, since: Timestamp) {
        let Ok(listed) = self.list(Some(since)).await else {
            tokio::time::sleep(RETRY_PAUSE).await;
            return self.inbox.put(Notice::Relist { since });
        };
        let known = self.sent.keys().filter(|game| !self.finished.contains(game));
        for &game in known.chain(&listed) {
            self.inbox.put(Notice::LookUp(game, Wanted::ALL_MISSED));
        }
    }

    /// The player's unfinished games, and any that have finished since then.
    async fn list(&self, finished_since: Option<Timestamp>) -> Result<Vec<GameId>, StoreError> {
        let mut games = players::unfinished_game_ids(&*self.hub.store, &self.player).await?;
        // Afterwards, so that a game that ends meanwhile is in one list or the other.
        let Some(since) = finished_since else { return Ok(games) };
        let (player, status) = (Some(self.player.clone()), Some(Status::Finished));
        let mut query = Query {
            player: player.clone(),
            viewer: player,
            status,
            limit: 500,
            ..Query::default()
        };
        loop {
            let mut page = self.hub.store.list(&query).await?;
            page.retain(|cursor| cursor.at >= since);
            games.extend(page.iter().map(|cursor| cursor.game));
            if page.len() < query.limit {
                return Ok(games);
            }
            query.before = page.pop();
        }
    }
}

impl Drop for PlayerWatcher {
    fn drop(&mut self) {
        self.hub.inboxes.close(&self.player, &self.inbox);
    }
}
