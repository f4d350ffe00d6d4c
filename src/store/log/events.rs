//! A run of one game's events, encoded.

use super::format::{Record, Squeezed};
use crate::game::{Event, Game, GameId, Misfit, PlayerId, Revision};

/// Logs can be joined by joining their bytes. At some 18 bytes a move, a log is small enough that
/// a live game keeps its history in this form too.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Log(Vec<u8>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Damage {
    #[error("an event cannot be read")]
    Unreadable,
    #[error("some events are missing")]
    Incomplete,
    #[error("a player's id is not the one that was stored")]
    Player,
    #[error(transparent)]
    Misfit(#[from] Misfit),
    #[error("it was found to be damaged, and is set aside")]
    SetAside,
}

impl Log {
    pub fn of(event: &Event) -> Self {
        let mut bytes = Vec::with_capacity(32);
        Record::of(event).write_to(&mut bytes);
        Self(bytes)
    }

    pub fn from_bytes(bytes: Vec<u8>) -> Self {
        Self(bytes)
    }

    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }

    #[cfg(test)]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn extend(&mut self, later: &Self) {
        // Doubling would leave half of an idle game's largest allocation unused.
        if self.0.capacity() - self.0.len() < later.0.len() {
            self.0.reserve_exact(later.0.len() + (self.0.len() / 16).max(36));
        }
        self.0.extend_from_slice(&later.0);
    }

    /// The events, as far as they can be read.
    pub fn events(&self) -> Events<'_> {
        self.events_from(0)
    }

    /// The events from a place that [`Events::offset`] gave, which stays valid as the log grows.
    pub fn events_from(&self, offset: usize) -> Events<'_> {
        Events { log: &self.0, offset }
    }

    pub fn without_first(&self) -> Self {
        Self(Record::read_from(&self.0).map(|(_, rest)| rest.to_vec()).unwrap_or_default())
    }

    /// The log as a store keeps it. It names no player, so that an id is stored in one row only.
    pub fn without_ids(&self) -> Self {
        let (mut unread, mut stored) = (&self.0[..], Vec::with_capacity(self.0.len()));
        while let Some((mut record, rest)) = Record::read_from(unread) {
            record.set_players("", "");
            record.write_to(&mut stored);
            unread = rest;
        }
        Self(stored)
    }

    /// Reads a stored log, which leads from the first of `revisions` to the second. Gives its events
    /// after the revision `after`, with the ids put back.
    pub fn with_ids(
        &self,
        [host, opponent]: [&PlayerId; 2],
        [mut revision, last]: [Revision; 2],
        after: Revision,
    ) -> Result<Self, Damage> {
        let (mut unread, mut whole, has_start) = (&self.0[..], Vec::new(), revision <= after);
        while !unread.is_empty() {
            let (mut record, rest) = Record::read_from(unread).ok_or(Damage::Unreadable)?;
            (revision, unread) = (record.revision_after(revision), rest);
            if revision > after {
                record.set_players(host.as_str(), opponent.as_str());
                record.write_to(&mut whole);
            }
        }
        if has_start && revision == last { Ok(Self(whole)) } else { Err(Damage::Incomplete) }
    }

    /// The same in fewer bytes, for memory alone.
    pub fn squeezed(&self) -> Vec<u8> {
        let (mut unread, mut squeezed, mut time) = (&self.0[..], Vec::new(), 0);
        while let Some((record, rest)) = Record::read_from(unread) {
            let time_before = std::mem::replace(&mut time, record.at);
            postcard::to_io(&Squeezed::of(record, time_before), &mut squeezed)
                .expect("writing to a vector cannot fail");
            unread = rest;
        }
        squeezed
    }

    pub fn from_squeezed(mut unread: &[u8]) -> Self {
        let (mut whole, mut time) = (Vec::with_capacity(3 * unread.len()), 0);
        while let Ok((squeezed, rest)) = postcard::take_from_bytes::<Squeezed>(unread)
            && let Some(record) = squeezed.into_record(time)
        {
            record.write_to(&mut whole);
            (time, unread) = (record.at, rest);
        }
        Self(whole)
    }

    /// The game that a whole log describes.
    pub fn replay(&self, id: GameId) -> Result<Game, Damage> {
        let mut events = self.events();
        let first = Game::from_first_event(id, events.next().ok_or(Damage::Unreadable)?)?;
        let game = events.by_ref().try_fold(first, Game::apply)?;
        events.expect_end().map(|()| game)
    }
}

pub struct Events<'a> {
    log: &'a [u8],
    offset: usize,
}

impl Events<'_> {
    /// Where in the log's bytes the next event starts.
    pub fn offset(&self) -> usize {
        self.offset
    }

    /// Call this when the iterator has ended. It fails if undecodable bytes are what ended it.
    pub fn expect_end(&self) -> Result<(), Damage> {
        if self.offset == self.log.len() { Ok(()) } else { Err(Damage::Unreadable) }
    }
}

impl Iterator for Events<'_> {
    type Item = Event;

    fn next(&mut self) -> Option<Event> {
        let (record, rest) = Record::read_from(&self.log[self.offset..])?;
        let event = record.into_event()?;
        self.offset = self.log.len() - rest.len();
        Some(event)
    }
}
