-- Times are microseconds since 1970, by the nodes' clocks. A game's id has 16 bytes, and
-- `log/numbers.rs` has the numbers of statuses and variants. Ratings are in trillionths.

create table settings (
    name text primary key,
    value bytea not null
);

-- Everybody who has called or appears in a game, and every linked account. Other tables and the
-- events know a player only by its key, or by the digest of its id.
create table players (
    key bigint primary key,
    digest bytea not null unique,
    id bytea not null,
    -- Rises with each change but that of `last_seen`, so that a write can tell if it read an old row.
    version bigint not null default 0,
    name bytea,
    -- What searches look at. Format 1's names get it in the background.
    folded_name bytea,
    -- Whether the name is safe from a token's.
    chose_name bigint not null default 0,
    bot bigint not null default 0,
    refuses_invitations bigint not null default 0,
    -- Whether it has ever had a seat in a game, or organized or entered a tournament.
    has_played bigint not null default 0,
    -- Null if the row has no profile: it was only invited, is a linked account, or is deleted.
    created_at bigint,
    -- Null until its first call.
    last_seen bigint,
    -- For an account: the player whom it signs in as.
    linked_to bigint
);
create index players_by_name on players (folded_name, key) where folded_name is not null;
create index players_to_fold on players (key) where folded_name is null and name is not null;
create index players_by_age on players (created_at, key) where last_seen is not null;
create index players_by_visit on players (last_seen, key) where last_seen is not null;
create index accounts on players (linked_to) where linked_to is not null;

-- All that is kept of a deleted player's id and accounts, to refuse their old tokens.
create table erased (
    digest bytea primary key,
    at bigint not null,
    -- For a guest: when its last token has expired.
    needed_until bigint
);
create index erased_by_need on erased (needed_until) where needed_until is not null;

-- By digest, so that a ban outlives its player.
create table bans (
    digest bytea primary key,
    reason bytea not null,
    ends bigint
);

create table blocks (
    player bigint,
    blocked bigint,
    primary key (player, blocked)
);
create index blocks_by_blocked on blocks (blocked);

create table reports (
    id bytea primary key,
    reporter bigint not null,
    reported bigint not null,
    reported_name bytea not null,
    kind bigint not null,
    game bytea,
    note bytea not null,
    created_at bigint not null,
    closed bigint not null
);
create index reports_by_age on reports (created_at, id);
create index open_reports on reports (created_at, id) where closed = 0;
create index reports_by_reporter on reports (reporter, closed);
create index reports_by_reported on reports (reported, closed);

create table records (
    player bigint,
    variant bigint,
    turn_based bigint,
    wins bigint not null,
    draws bigint not null,
    losses bigint not null,
    -- Of its games from seeks, tournaments and the operator: how many more as White than Black.
    white_surplus bigint not null default 0,
    rated_games bigint not null default 0,
    -- The rest is null before the first rated game. These four are as the last one left them.
    rating bigint,
    deviation bigint,
    volatility bigint,
    rated_at bigint,
    -- The rating, rounded down to a whole number.
    points bigint,
    -- When the rating becomes provisional, if no game comes first.
    settled_until bigint,
    -- 0 on the people's leaderboard, 1 on the programs', and null on none.
    board bigint,
    -- When time alone will change `board`.
    review_at bigint,
    primary key (player, variant, turn_based)
);
create index leaders on records (variant, turn_based, board, rating, player) where board is not null;
create index records_to_review on records (review_at) where review_at is not null;

-- So that a rank is a short sum, however many players are above it.
create table leader_counts (
    variant bigint,
    turn_based bigint,
    board bigint,
    points bigint,
    players bigint not null,
    primary key (variant, turn_based, board, points)
);

create table rating_changes (
    player bigint,
    variant bigint,
    turn_based bigint,
    -- Counts the player's rated games of this kind, from 1.
    number bigint,
    game bytea not null,
    side bigint not null,
    listed bigint not null,
    opponent bigint,
    at bigint not null,
    rating_before bigint not null,
    deviation_before bigint not null,
    rating_after bigint not null,
    deviation_after bigint not null,
    primary key (player, variant, turn_based, number)
);
create index rating_changes_by_game on rating_changes (game);

-- A row for each open stream of `Seek`. Only a live node's rows count.
create table seeks (
    -- The digest of the settings, and of whether the seekers are programs.
    pool bytea,
    player bigint,
    id bigint,
    node bytea not null,
    rating bigint not null,
    since bigint not null,
    -- The digest of the claim on its `request_id`.
    request bytea,
    -- Set once it is paired.
    game bytea,
    primary key (pool, player, id)
);
create index seeks_by_node on seeks (node, pool);
create index seeks_by_request on seeks (request) where request is not null;

-- What each node knows of a player's following one game or all, if there may be several nodes.
create table followings (
    -- Taken from the digest of the player's id and the game's.
    subject bytea,
    node bytea,
    is_open bigint not null,
    closed_at bigint not null,
    called_at bigint not null,
    primary key (subject, node)
);
create index followings_by_node on followings (node);

-- Who has a stream open on which node, if there may be several. Only a live node's rows count.
create table presence (
    node bytea,
    player bigint,
    primary key (node, player)
);

-- Activity by UTC day, counted from 1970.
create table days (
    day bigint primary key,
    new_players bigint not null default 0,
    active_players bigint not null default 0,
    finished_games bigint not null default 0,
    void_games bigint not null default 0
);

-- What was changed with the admin token. The target is a player, or else has a UUID.
create table audit (
    at bigint,
    id bigint,
    method text not null,
    player bigint,
    target bytea,
    detail bytea not null,
    primary key (at, id)
);
create index audit_by_player on audit (player) where player is not null;

-- A row changes only with the game's status, so no move touches it.
create table games (
    id bytea primary key,
    -- 3 for a game that is damaged, and set aside.
    status bigint not null,
    variant bigint not null,
    listed bigint not null,
    host bigint not null,
    -- Who is seated or invited opposite the host, unless that is the host again.
    opponent bigint,
    -- A negative number, taken from the digest of its label or of its tournament's id.
    label bigint,
    created_at bigint not null,
    -- When it got its status.
    changed_at bigint not null
);

create view seated_games as
select
    games.*,
    hosts.id as host_id, hosts.digest as host_digest, hosts.name as host_name,
    hosts.bot as host_bot, hosts.created_at as host_since,
    opponents.id as opponent_id, opponents.digest as opponent_digest, opponents.name as opponent_name,
    opponents.bot as opponent_bot, opponents.created_at as opponent_since
from games
left join players as hosts on hosts.key = games.host
left join players as opponents on opponents.key = games.opponent;

-- The index behind lists and quotas. A game stands on several shelves, chosen so that any list is
-- the top of a few of them, and never has to skip a row.
create table listings (
    -- The shelf: (0, 0) is everybody's, (player, 0) a player's, and (host, opponent) a pair's.
    -- A label has the shelves (label, 0) and (label, player).
    one bigint,
    other bigint,
    listed bigint,
    -- The game's status, but 4 on the shelf of a player who is only invited. The section 3 has the
    -- games of every status.
    section bigint,
    variant bigint,
    -- In the section of finished games their end, and elsewhere their creation.
    at bigint,
    game bytea,
    primary key (one, other, listed, section, variant, at, game)
);

-- The rows that `listings` must have, each with the shelf and the kind of section that it is in.
create view placed_listings as
select
    shelf,
    by_status,
    case shelf when 0 then 0 when 1 then host when 2 then opponent when 3 then host else label end as one,
    case shelf when 3 then opponent when 5 then host when 6 then opponent else 0 end as other,
    listed,
    case when by_status = 0 then 3 when shelf = 2 and status = 0 then 4 else status end as section,
    variant,
    case when by_status = 1 and status = 2 then changed_at else created_at end as at,
    id as game
from games
cross join (
    select 0 as shelf union all select 1 union all select 2 union all select 3
    union all select 4 union all select 5 union all select 6
) as shelves
cross join (select 0 as by_status union all select 1) as sections
where status < 3 and (shelf in (0, 1, 4, 5) or opponent is not null) and (shelf < 4 or label is not null);

create view due_listings as
select one, other, listed, section, variant, at, game from placed_listings;

-- What is fixed about a tournament, and as much of its state as lists need.
create table tournaments (
    id bytea primary key,
    -- Null for the operator.
    organizer bigint,
    -- In JSON.
    plan bytea not null,
    game_settings bytea not null,
    code bytea not null,
    -- Its games' ids are made from this, so that nobody can work them out.
    secret bytea not null,
    -- What its games have in `games.label`.
    label bigint not null,
    listed bigint not null,
    created_at bigint not null,
    -- 0 while it is open, 1 while it runs, 2 once it has finished, and 3 if it was cancelled.
    status bigint not null default 0,
    entrants bigint not null default 0,
    round bigint not null default 0,
    games_playing bigint not null default 0,
    games_finished bigint not null default 0,
    end_time bigint
);
create index tournaments_by_age on tournaments (listed, status, created_at, id);
create index unfinished_tournaments_by_organizer on tournaments (organizer) where status < 2;
create index unfinished_tournaments_by_label on tournaments (label) where status < 2;

-- All that has happened in a tournament. Each row is one version, with its events in JSON.
create table tournament_events (
    tournament bytea,
    version bigint,
    at bigint not null,
    events bytea not null,
    primary key (tournament, version)
);

create table tournament_players (
    player bigint,
    -- The tournament's.
    created_at bigint,
    tournament bytea,
    -- 0 for its organizer, 1 for an entrant, and 2 for a player who is invited.
    role bigint,
    primary key (player, created_at, tournament, role)
);
create index tournament_invitations on tournament_players (tournament) where role = 2;

-- A tournament holds its claims as a game does. In a queue, the digest is followed by the game's time of creation and its id.
create table claims (
    digest bytea primary key,
    game bytea not null,
    expires bigint
);
create index claims_by_expiry on claims (expires) where expires is not null;
create index lasting_claims on claims (game) where expires is null;

create table jobs (
    topic text,
    key bytea,
    payload bytea not null,
    -- Null for a job that kept failing, and is set aside.
    due bigint,
    attempts bigint not null,
    -- Drawn by whoever took it last. Only they may finish it or put it off.
    lease bigint,
    first_due bigint,
    primary key (topic, key)
);
create index due_jobs on jobs (topic, due, key);

-- The finished games, numbered in the order of their commits.
create table endings (
    number bigint primary key,
    game bytea not null,
    -- Set when the game is counted.
    is_void bigint not null default 0
);
create unique index endings_by_game on endings (game);
create index void_endings on endings (number) where is_void = 1;

-- How far each follower of `endings` has come.
create table followers (
    name text primary key,
    last_ending bigint not null
);
