//! One revision of a game, shared by everybody who is told of it.

use std::sync::{Arc, OnceLock};

use bytes::Bytes;

use crate::game::{Game, Player, Profiles};
use crate::rules::Side;

/// It never changes, apart from each encoding being filled in once, so it needs no lock.
pub struct Snapshot {
    pub game: Arc<Game>,
    profiles: SharedProfiles,
    encoded: [OnceLock<Bytes>; 2],
}

/// How much of a game a reply spells out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum View {
    Full,
    Compact,
}

impl Snapshot {
    pub(super) fn new(game: Arc<Game>, profiles: SharedProfiles) -> Arc<Self> {
        Arc::new(Self { game, profiles, encoded: Default::default() })
    }

    /// A revision that no live game shares.
    pub fn alone(game: Game, profiles: Profiles) -> Arc<Self> {
        Self::new(Arc::new(game), SharedProfiles(Arc::new(profiles)))
    }

    pub(super) fn profiles(&self) -> &Profiles {
        &self.profiles.0
    }

    /// Who is seated on a side. If that player has been deleted, `game` may still have its old id.
    pub fn seated(&self, side: Side) -> Option<Player> {
        let id = self.game.seated(side)?;
        let is_opponent = side != self.game.creation().host_side && !self.game.is_solo();
        Some(
            self.profiles.0[usize::from(is_opponent)]
                .clone()
                .unwrap_or_else(|| Player::of(id.clone())),
        )
    }

    /// The profile of whoever is invited, if it has one.
    pub fn invited(&self) -> Option<&Player> {
        self.game.invited().and(self.profiles.0[1].as_ref())
    }

    /// Who is seated on a side, or else invited to it.
    pub fn seated_or_invited(&self, side: Side) -> Option<Player> {
        let unknown = || self.game.invited().cloned().map(Player::of);
        self.seated(side).or_else(|| self.invited().cloned()).or_else(unknown)
    }

    /// What `encode` gave when it was first asked for this view.
    pub fn encoded(&self, view: View, encode: impl FnOnce() -> Bytes) -> Bytes {
        self.encoded[view as usize].get_or_init(encode).clone()
    }
}

/// The players as they are now, which all of a game's snapshots share.
#[derive(Clone, Default)]
pub(super) struct SharedProfiles(Arc<Profiles>);

impl SharedProfiles {
    /// Takes those that are given, and says whether that changed anything.
    pub fn learn(&mut self, [host, opponent]: &Profiles) -> bool {
        let learnt =
            [host.as_ref().or(self.0[0].as_ref()), opponent.as_ref().or(self.0[1].as_ref())];
        let is_news = learnt != self.0.each_ref().map(Option::as_ref);
        if is_news {
            self.0 = Arc::new(learnt.map(|player| player.cloned()));
        }
        is_news
    }
}
