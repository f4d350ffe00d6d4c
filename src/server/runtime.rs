//! The threads that answer calls.

use std::io;
use std::num::NonZero;
use std::thread::available_parallelism;

use tokio::runtime::{Builder, Runtime};

/// By default one core is left to the store and the kernel. A single thread costs least for each
/// move, since it shares no queue and wakes no other.
pub fn runtime(threads: Option<NonZero<u8>>) -> io::Result<Runtime> {
    let all_but_one = || available_parallelism().map_or(1, |cores| cores.get() - 1);
    match threads.map_or_else(all_but_one, |threads| threads.get().into()) {
        0 | 1 => Builder::new_current_thread().enable_all().build(),
        threads => Builder::new_multi_thread().worker_threads(threads).enable_all().build(),
    }
}
