//! A game that waits in the cache, in a fraction of the memory that it needs in play.

use std::sync::Arc;

use super::Pace;
use super::catch_up::apply_all;
use super::live::LiveGame;
use crate::game::{GameId, Player, PlayerId};
use crate::store::Log;

/// Packing takes no pause, and each use of a packed game replays it, so a longer one stays live.
const MOST_EVENTS: u32 = 400;

/// A profile's id, unless it is the one that the game has, then its name and whether it is a bot.
type Profile<'a> = (Option<&'a str>, &'a str, bool);
/// The profiles, whether the store may have more revisions, and the squeezed log.
type Parts<'a> = ([Option<Profile<'a>>; 2], bool, &'a [u8]);

#[derive(Clone, PartialEq, Eq)]
pub(super) struct PackedGame(Box<[u8]>);

impl PackedGame {
    pub fn of(live: &LiveGame) -> Option<Self> {
        (live.game().event_count() <= MOST_EVENTS).then_some(())?;
        let (latest, later_events) = live.latest_with_log();
        let mut log = Log::of(&latest.game.first_event());
        log.extend(&later_events);

        let mut in_game = latest.game.players();
        let profiles = latest.profiles().each_ref().map(|profile| {
            let (in_game, Player { id, name, bot }) = (in_game.next(), profile.as_ref()?);
            Some(((Some(id) != in_game).then(|| id.as_str()), &**name, *bot))
        });
        let parts: Parts = (profiles, live.is_in_doubt(), &log.squeezed());
        // Copied, because shrinking the vector would leave a hole behind it.
        Some(Self(postcard::to_stdvec(&parts).ok()?.as_slice().into()))
    }

    pub async fn unpack(&self, id: GameId, pace: &mut Pace) -> Option<Arc<LiveGame>> {
        let (profiles, is_in_doubt, squeezed): Parts = postcard::from_bytes(&self.0).ok()?;
        let log = Log::from_squeezed(squeezed);
        let game = apply_all(id, &log, pace).await.ok()?;

        let mut in_game = game.players().cloned();
        let profiles = profiles.map(|profile| {
            let (in_game, (id, name, bot)) = (in_game.next(), profile?);
            Some(Player { id: id.map(PlayerId::stored).or(in_game)?, name: name.into(), bot })
        });
        drop(in_game);
        let live = LiveGame::new(game, &log, &profiles);
        if is_in_doubt {
            live.raise_doubt();
        }
        Some(live)
    }
}
