//! The connections that read. They never wait for a commit, and stay off the async threads.

use std::sync::Arc;

use parking_lot::Mutex;
use rusqlite::Connection;
use tokio::sync::Semaphore;

use super::file::LockedFile;
use crate::own_task::on_own_task;
use crate::store::StoreError;

const CONNECTIONS: u32 = 4;

/// A pool of connections, shared by all tasks.
///
/// There is one permit for each connection, so whoever holds a permit finds a connection in `idle`.
/// A read that ends puts its connection back and then releases its permit, which wakes the next
/// read.
pub struct Readers {
    idle: Arc<Mutex<Vec<Reader>>>,
    permits: Arc<Semaphore>,
}

struct Reader {
    db: Connection,
    _file: Arc<LockedFile>,
}

impl Readers {
    /// Opens all connections now, so that reads go on when file descriptors run out.
    pub fn open(file: &Arc<LockedFile>) -> anyhow::Result<Self> {
        let open = |_| Ok(Reader { db: file.reader()?, _file: file.clone() });
        let idle = (0..CONNECTIONS).map(open).collect::<anyhow::Result<Vec<_>>>()?;
        Ok(Self { permits: Arc::new(Semaphore::new(idle.len())), idle: Arc::new(Mutex::new(idle)) })
    }

    /// Runs `work` on one snapshot of the file.
    pub async fn read<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T, StoreError> {
        let (permits, idle) = (self.permits.clone(), self.idle.clone());
        on_own_task(async move {
            let permit = permits.acquire_owned().await.map_err(StoreError::new)?;
            let read = tokio::task::spawn_blocking(move || {
                let mut reader = idle.lock().pop().ok_or_else(StoreError::closed)?;
                let result = reader.db.transaction().and_then(|snapshot| work(&snapshot));
                idle.lock().push(reader);
                drop(permit);
                result.map_err(|error| StoreError::new(format_args!("cannot read: {error}")))
            });
            read.await.map_err(StoreError::new)?
        })
        .await
    }

    /// Waits for the reads under way, and refuses later ones.
    pub async fn close(&self) {
        let _all_permits = self.permits.acquire_many(CONNECTIONS).await;
        self.idle.lock().clear();
    }
}
