//! The server's CPU for telling many watchers of a change, beside each asking for the table itself.

use anyhow::{Context, Result};
use crownhead::proto::*;
use futures_util::future::try_join_all;

use super::site::Site;

const WATCHERS: usize = 1_000;
const CHANGES: usize = 10;

pub async fn measure() -> Result<()> {
    let site = Site::start().await?;
    let format = TournamentFormat::Swiss.into();
    let id = site.organize(TournamentSettings { format, rounds: 5, ..Default::default() }).await?;
    let (mut entrants, mut streams) = (Vec::new(), Vec::new());
    for _ in 0..WATCHERS {
        entrants.push(site.guest().await?);
        entrants[entrants.len() - 1].enter(&id).await?;
    }
    for entrant in &entrants {
        let request =
            entrant.ask(WatchTournamentRequest { tournament_id: id.clone(), heartbeats: false });
        streams.push(entrant.tournaments().watch_tournament(request).await?.into_inner());
    }
    let mut hear = async || {
        let updates = try_join_all(streams.iter_mut().map(|stream| stream.message())).await?;
        updates.into_iter().try_for_each(|update| update.map(drop)).context("a stream has ended")
    };
    hear().await?;

    let at_start = site.server.cpu_micros()?;
    for _ in 0..CHANGES {
        site.guest().await?.enter(&id).await?;
        hear().await?;
    }
    let after_watching = site.server.cpu_micros()?;
    for _ in 0..CHANGES {
        let ask = GetTournamentRequest { tournament_id: id.clone(), ..Default::default() };
        try_join_all(
            entrants
                .iter()
                .map(async |it| it.tournaments().get_tournament(it.ask(ask.clone())).await),
        )
        .await?;
    }
    let [watched, asked] = [after_watching - at_start, site.server.cpu_micros()? - after_watching]
        .map(|micros| micros / (WATCHERS * CHANGES) as f64);
    println!(
        "\n| CPU for each of {WATCHERS} watchers (µs) | For each GetTournament (µs) | Ratio |\n|---|---|---|"
    );
    println!("| {watched:.0} | {asked:.0} | {:.2} |", watched / asked);
    Ok(())
}
