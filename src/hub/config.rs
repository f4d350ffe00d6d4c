//! The hub's settings.

use std::num::NonZeroUsize;
use std::time::Duration;

use clap::builder::BoolishValueParser;

use crate::game::{Opponent, PlayerId, Settings, Terms, TimeControl};
use crate::notification::Subscription;
use crate::own_task::all_cores_but_one;
use crate::store::Quota;

#[derive(Clone, Debug, clap::Args)]
#[group(skip)]
#[command(next_help_heading = "Games")]
pub struct Config {
    /// Let only a game's own players read or watch it; open games are still listed
    #[arg(long, env = "CROWNHEAD_NO_SPECTATORS", value_parser = BoolishValueParser::new())]
    pub no_spectators: bool,

    /// Unfinished games for each player
    #[arg(long, env = "CROWNHEAD_MAX_GAMES_PER_PLAYER", value_name = "N", default_value_t = 2_000)]
    pub max_games_per_player: u64,

    /// Unfinished games that the guests at one address have opened
    #[arg(long, env = "CROWNHEAD_MAX_GUEST_GAMES_PER_ADDRESS", value_name = "N")]
    #[arg(default_value_t = 20_000)]
    pub max_guest_games_per_address: u32,

    /// Unfinished games in all
    #[arg(long, env = "CROWNHEAD_MAX_GAMES", value_name = "N", default_value_t = 1_000_000)]
    pub max_games: u64,

    /// Unanswered invitations from one player to another
    #[arg(long, env = "CROWNHEAD_MAX_INVITATIONS", value_name = "N", default_value_t = 3)]
    pub max_invitations: u64,

    /// Revisions after which a game takes no more offers
    #[arg(long, env = "CROWNHEAD_MAX_REVISIONS", value_name = "N", default_value_t = 2_000)]
    pub max_revisions: u32,

    /// Games kept in memory; past this, idle ones are read from the store again when needed
    #[arg(long, env = "CROWNHEAD_MAX_CACHED_GAMES", value_name = "N", default_value_t = 250_000)]
    pub max_cached_games: usize,

    /// How long an open, listed game waits for an opponent
    #[arg(long, env = "CROWNHEAD_OPEN_GAME_WAIT", value_name = "TIME", default_value = "1day")]
    #[arg(value_parser = wait)]
    pub open_game_wait: Duration,

    /// How long an invitation or an unlisted game waits for its opponent
    #[arg(long, env = "CROWNHEAD_INVITATION_WAIT", value_name = "TIME", default_value = "7days")]
    #[arg(value_parser = wait)]
    pub invitation_wait: Duration,

    /// The least that a timed game waits for a quick match's opponent or a first move
    #[arg(long, env = "CROWNHEAD_MIN_PATIENCE", value_name = "TIME", default_value = "60s")]
    #[arg(value_parser = wait)]
    pub min_patience: Duration,

    /// How long an untimed game waits for a quick match's opponent or a first move
    #[arg(long, env = "CROWNHEAD_UNTIMED_PATIENCE", value_name = "TIME", default_value = "1day")]
    #[arg(value_parser = wait)]
    pub untimed_patience: Duration,

    /// How long an untimed game waits for each later move
    #[arg(
        long,
        env = "CROWNHEAD_UNTIMED_MOVE_WAIT",
        value_name = "TIME",
        default_value = "30days"
    )]
    #[arg(value_parser = wait)]
    pub untimed_move_wait: Duration,

    /// Threads for bots and analysis [default: all cores but one]
    #[arg(long, env = "CROWNHEAD_SEARCH_THREADS", value_name = "N")]
    pub search_threads: Option<NonZeroUsize>,

    /// The longest that AnalyzePosition searches, and ReviewGame for each turn
    #[arg(long, env = "CROWNHEAD_MAX_ANALYSIS_TIME", value_name = "TIME", default_value = "2s")]
    #[arg(value_parser = wait)]
    pub max_analysis_time: Duration,
}

fn wait(text: &str) -> anyhow::Result<Duration> {
    const TEN_YEARS: Duration = Duration::from_secs(3_650 * 24 * 60 * 60);
    let wait = humantime::parse_duration(text)?;
    let usable = Duration::from_millis(1)..=TEN_YEARS;
    anyhow::ensure!(usable.contains(&wait), "it must be between 1ms and 3650days");
    Ok(Duration::from_millis(wait.as_millis() as u64))
}

impl Config {
    /// The limits that a new game keeps for good.
    pub(super) fn terms(&self, settings: &Settings, opponent: &Opponent) -> Terms {
        let patience = match settings.time_control {
            Some(control) => control.patience().max(self.min_patience),
            None => self.untimed_patience,
        };
        Terms {
            join_within: match opponent {
                Opponent::QuickMatch => patience,
                Opponent::Anyone if !settings.unlisted => self.open_game_wait,
                _ => self.invitation_wait,
            },
            first_move_within: settings.first_move_time.unwrap_or(match settings.time_control {
                Some(control) if !control.is_live() => {
                    patience.max(TimeControl::TURN_BASED_FIRST_MOVE)
                }
                _ => patience,
            }),
            move_within: self.untimed_move_wait,
            max_revisions: self.max_revisions,
            increments_kept_until: 0,
        }
    }

    pub(super) fn search_threads(&self) -> usize {
        self.search_threads.map_or_else(all_cores_but_one, NonZeroUsize::get)
    }
}

#[derive(Clone, Debug)]
pub struct Options {
    pub config: Config,
    /// Whether the quotas for each player apply. The one for all games always does.
    pub player_quotas: bool,
    pub subscription: Subscription,
}

impl Options {
    pub(super) fn quota_to_join(&self, player: &PlayerId) -> Quota {
        Quota {
            player: player.clone(),
            max_games: self.player_quotas.then_some(self.config.max_games_per_player),
            max_invitations: None,
            max_total_games: None,
        }
    }

    pub(super) fn quota_to_create(&self, host: &PlayerId, opponent: &Opponent) -> Quota {
        let counted = self.player_quotas && matches!(opponent, Opponent::Invited(_));
        Quota {
            max_invitations: counted.then_some(self.config.max_invitations),
            max_total_games: Some(self.config.max_games),
            ..self.quota_to_join(host)
        }
    }
}
