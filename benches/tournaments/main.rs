//! What tournaments cost: pairing a large Swiss, starting games, and telling watchers. It needs Linux.
//!
//! ```sh
//! cargo bench --features internals --bench tournaments
//! ```

#[path = "../common/process.rs"]
mod process;
mod round_robin;
mod site;
mod swiss;
mod watchers;

#[tokio::main(flavor = "current_thread")]
async fn main() -> anyhow::Result<()> {
    swiss::measure();
    round_robin::measure().await?;
    watchers::measure().await
}
