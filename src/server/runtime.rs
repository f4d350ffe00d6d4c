//! The threads that answer calls.

use std::io;
use std::num::NonZero;

use tokio::runtime::{Builder, Runtime};

use crate::own_task::all_cores_but_one;

/// A single thread costs least for each move, since it shares no queue and wakes no other.
pub fn runtime(threads: Option<NonZero<u8>>) -> io::Result<Runtime> {
    match threads.map_or_else(all_cores_but_one, |threads| threads.get().into()) {
        1 => Builder::new_current_thread().enable_all().build(),
        threads => Builder::new_multi_thread().worker_threads(threads).enable_all().build(),
    }
}
