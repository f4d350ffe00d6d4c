//! Players: their accounts, names, records and ratings, who is online, and who is kept from whom.
//!
//! Each file keeps the queries of its own table. Whatever changes a player goes through
//! [`Players::change`], which tells every node. Only visits, first seats and the folding of old
//! names do not.

mod accounts;
mod activity;
pub mod admission;
mod bans;
pub mod blocks;
mod callers;
mod erasure;
mod file;
pub mod leaders;
mod names;
mod presence;
mod profile;
pub mod ratings;
pub mod records;
mod reports;
mod search;

use std::sync::Arc;
use std::time::Duration;

use prometheus_client::registry::Registry;
use tokio_util::sync::CancellationToken;

pub use self::activity::{DAY, Day};
pub use self::bans::Ban;
pub use self::callers::Subject;
pub use self::erasure::remove_traces;
pub use self::file::{Changed, PlayerFile};
pub use self::names::RefusedNames;
pub use self::presence::Attendance;
pub use self::profile::Update;
pub use self::reports::{Complaint, Report};
use crate::game::{BadPlayerId, PlayerId};
use crate::server_clock::ServerClock;
use crate::store::db::Write;
use crate::store::players::PlayerKey;
use crate::store::{Denial, QuotaError, Store, StoreError, WriteError};
use crate::worklist::Worklist;

/// How long the server's own tokens last.
pub const TOKEN_LIFETIME: Duration = Duration::from_secs(90 * DAY.as_secs());
/// Somebody wins each race, so only a fault makes one change lose this many.
const MOST_ATTEMPTS: usize = 50;

/// One node's view of all players. It has no lock of its own: `callers` and `presence` guard what
/// the node remembers, and news of a player has it read again. Each worklist wakes one task.
pub struct Players {
    store: Arc<dyn Store>,
    clock: ServerClock,
    options: Options,
    callers: callers::Callers,
    presence: presence::Presence,
    /// Those whose `last_seen` is behind.
    visitors: Worklist<PlayerKey>,
}

pub struct Options {
    pub refused_names: RefusedNames,
    /// How far `last_seen` may be behind.
    pub last_seen_precision: Duration,
}

#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    #[error("there is no player with this id")]
    NotFound,
    #[error("there is no report with this id")]
    ReportNotFound,
    #[error("{0}")]
    Banned(Ban),
    #[error("display_name holds a word that this server does not allow")]
    NameRefused,
    #[error("you already have another account from this provider; unlink that first")]
    AlreadyLinked,
    #[error("only the operator can set bot back to false")]
    OnlyTheOperator,
    #[error("{0}")]
    Invalid(&'static str),
    #[error(transparent)]
    Denied(#[from] Denial),
    #[error(transparent)]
    Quota(#[from] QuotaError),
    #[error(transparent)]
    Store(#[from] StoreError),
}

impl From<WriteError> for Error {
    fn from(error: WriteError) -> Self {
        match error {
            WriteError::Denied(denial) => denial.into(),
            WriteError::Quota(quota) => quota.into(),
            WriteError::Store(error) => error.into(),
            WriteError::Conflict | WriteError::ClaimLost => StoreError::new(error).into(),
        }
    }
}

impl Players {
    /// Runs its own tasks until `stop`, which also ends every [`Attendance`].
    pub fn start(
        store: Arc<dyn Store>,
        clock: ServerClock,
        options: Options,
        stop: &CancellationToken,
    ) -> Arc<Self> {
        let (news, presence) = (store.bus().listen(Changed::TOPIC), presence::Presence::new(stop));
        let (callers, visitors) = Default::default();
        let players = Arc::new(Self { store, clock, options, callers, presence, visitors });
        let own = players.clone();
        tokio::spawn(stop.clone().run_until_cancelled_owned(async move {
            tokio::join!(
                own.follow_news(news),
                own.forget_idle_callers(),
                own.recheck_attendees(),
                own.publish_presence(),
                own.record_visits(),
                own.fold_old_names(),
                own.review_leaders(),
            )
        }));
        players
    }

    pub fn register_metrics(&self, registry: &mut Registry) {
        self.presence.register_metrics(registry);
    }

    /// Whether a name holds a word from the operator's list.
    pub fn refuses_name(&self, name: &str) -> bool {
        self.options.refused_names.refuses(name)
    }

    /// The player whom this id or account stands for. It need not [exist](PlayerFile::exists).
    pub async fn file(&self, id: &PlayerId) -> Result<PlayerFile, StoreError> {
        PlayerFile::read(&*self.store, id).await
    }

    /// Like [`Self::file`], for an id that somebody may have pasted.
    ///
    /// An app's ids are free to have blanks around them, or to look like ours in capitals. So text
    /// that is exactly the id of somebody who has called or played is left as it is.
    pub async fn named(&self, text: &str) -> Result<Result<PlayerFile, BadPlayerId>, StoreError> {
        let pasted = PlayerId::pasted(text);
        if let Some(exact) = PlayerId::exact(text).ok().filter(|exact| pasted.as_ref() != Ok(exact))
        {
            let file = self.file(&exact).await?;
            if file.has_played || file.last_seen.is_some() {
                return Ok(Ok(file));
            }
        }
        Ok(match pasted {
            Ok(id) => Ok(self.file(&id).await?),
            Err(bad) => Err(bad),
        })
    }

    /// Writes what `decide` makes of a player's file, unless that is nothing, and gives the file as
    /// it was. If somebody else changes the player first, it decides again.
    pub async fn change(
        &self,
        id: &PlayerId,
        decide: impl Fn(&PlayerFile) -> Result<Write, Error>,
    ) -> Result<PlayerFile, Error> {
        for _ in 0..MOST_ATTEMPTS {
            let file = self.file(id).await?;
            if self.try_change(&[&file], decide(&file)?).await? {
                return Ok(file);
            }
        }
        Err(WriteError::Conflict.into())
    }

    /// Gives false if one of the files was out of date.
    async fn try_change(&self, files: &[&PlayerFile], change: Write) -> Result<bool, Error> {
        let mut outcome = Ok(());
        if !change.statements.is_empty() {
            let mut write = Write::default();
            files.iter().for_each(|file| write.extend(file.next_version()));
            write.extend(change);
            outcome = self.store.write(write).await;
        }
        // The news may reach this node only after its caller's next call.
        files.iter().for_each(|file| self.take_news(&file.changed()));
        match outcome {
            Err(WriteError::Conflict) => Ok(false),
            outcome => Ok(outcome.map(|()| true)?),
        }
    }
}
