//! Hearing of what other nodes store. A hint may come late, twice or never.

use std::sync::Arc;
use std::time::Duration;

use super::Hub;
use crate::game::Change;
use crate::store::Hint;
use crate::store::bus::Heard;

/// Covers clock skew, late hints, and events that were stamped well before they were committed.
const MARGIN: Duration = Duration::from_secs(30);

impl Hub {
    pub(super) async fn follow_hints(self: Arc<Self>) {
        let (mut hints, mut last_heard) = (self.store.bus().listen(Hint::TOPIC), self.clock.now());
        // Whatever was sent before this task began, or while it was down, is lost.
        let mut hint = None;
        loop {
            match hint {
                Some(hint) => self.take_hint(hint),
                None => self.recheck_all_watched(last_heard - MARGIN),
            }
            last_heard = self.clock.now();
            hint = match hints.next().await {
                Heard::News(news) => Hint::read(&news),
                Heard::Missed => None,
            };
        }
    }

    fn take_hint(&self, Hint { game: id, revision, event, players }: Hint) {
        // Loading a game tells no stream of the revisions that it loads, and their hints can arrive
        // afterwards. So each stream of these players compares the game with what it has sent.
        let Some(live) = self.cache.get_to_update(id).filter(|live| revision > live.loaded_at)
        else {
            return self.inboxes.mention_revision(id, revision, &players);
        };
        let game = live.game();
        if revision <= game.revision() {
            return;
        }
        // A hint does not carry the id or the name of a player who joins.
        let complete =
            event.events().next().is_some_and(|e| !matches!(e.change, Change::Joined(..)));
        let is_next = revision == game.revision() + 1;
        if !(complete && is_next && self.publish_all(&live, game, &event, &[None, None]).is_ok()) {
            self.doubt(&live, &players);
        }
    }
}
