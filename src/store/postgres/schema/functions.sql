-- All of our functions and types. Each migration runs this file last, in place of the one before.
--
-- Every call is one statement: one round trip, one commit, and no lock held while a node thinks.

drop function if exists
    lock_class, no_node_is_running, require_format, count_unfinished, stamp_of, judge, append_event,
    write_entry, append_plain_events, write_batch, due_games, remove_old_rows, try_appends, write_heartbeat;
drop type if exists entry;

-- The first key of our advisory locks: "CROW" in ASCII. The second is a stripe from 0 up, or -1,
-- which every running node shares, or -2 for `endings`.
create function lock_class() returns integer language sql immutable as $$
    select x'43524f57'::integer
$$;

-- If true, no node can join until the transaction ends. Lock `installation`'s row first.
create function no_node_is_running() returns boolean language sql as $$
    select pg_try_advisory_xact_lock(lock_class(), -1)
$$;

-- Keeps a node from writing to a database that a later release has upgraded under it. A migration
-- locks `writers`, so call this while holding a lock on that.
create function require_format(known bigint) returns void language plpgsql as $$
begin
    if (select format from installation) <> known then
        raise 'the database has been upgraded; replace this node with the new release'
            using errcode = 'object_not_in_prerequisite_state';
    end if;
end $$;

create function count_unfinished() returns bigint language plpgsql stable as $$
begin
    return (select unfinished from installation)
        + (select coalesce(sum(unfinished), 0) from writers);
end $$;

-- No lower than any stamp that the writer was ever given, unless the database went back in time.
create function stamp_of(writer uuid) returns bigint language plpgsql stable as $$
begin
    return coalesce(
        (select stamp from writers where id = writer), (select retired_stamp from installation)
    );
end $$;

-- One commit of a node. `action` is 'append', 'set aside' or 'delete', or null if it has no game.
create type entry as (
    action text,
    game bytea,
    follows bigint,
    revision bigint,
    event bytea,
    deadline bigint,
    awaits_bot_since bigint,
    max_total_games bigint,
    -- Each runs a statement that the node has prepared in this session.
    guards text[],
    statements text[],
    news text[]
);

-- The verdict: 0 if nothing speaks against an entry, -1 for a conflict, the number of the guard that
-- refuses it, or -2 for too many games. `begun` is what this batch has added to those so far.
create function judge(entry entry, head heads, begun bigint) returns integer language plpgsql as $$
declare
    guard text;
    number integer := 0;
    refuses boolean;
begin
    if entry.follows <> coalesce(head.revision, 0) then
        return -1;
    end if;
    foreach guard in array entry.guards loop
        number := number + 1;
        execute guard into refuses;
        if refuses then
            return number;
        end if;
    end loop;
    if entry.max_total_games is not null then
        return case when count_unfinished() + begun >= entry.max_total_games then -2 else 0 end;
    end if;
    return 0;
end $$;

create function append_event(entry entry) returns void language plpgsql as $$
begin
    if entry.follows = 0 then
        insert into heads
        values (entry.game, entry.revision, entry.deadline, entry.deadline, entry.awaits_bot_since);
    else
        update heads set
            revision = entry.revision,
            deadline = entry.deadline,
            look_at = case when entry.deadline >= look_at then look_at else entry.deadline end,
            awaits_bot_since = entry.awaits_bot_since
        where game = entry.game;
    end if;

    if entry.deadline is not null then
        insert into events values (entry.game, entry.follows, entry.revision, entry.event);
    else
        with runs as (delete from events where game = entry.game returning revision, log)
        select coalesce(string_agg(log, '' order by revision), '') || entry.event
        into entry.event from runs;
        insert into events values (entry.game, 0, entry.revision, entry.event);
    end if;
end $$;

create function write_entry(entry entry) returns void language plpgsql as $$
begin
    if entry.action = 'append' then
        perform append_event(entry);
    elsif entry.action = 'set aside' then
        -- With another revision, a node that has the game in memory looks again before it writes.
        update heads set revision = revision + 1, deadline = null, look_at = null, awaits_bot_since = null
        where game = entry.game;
    elsif entry.action = 'delete' then
        delete from events where game = entry.game;
        delete from heads where game = entry.game;
    end if;
    execute array_to_string(entry.statements, ';');
end $$;

-- Most entries are a move and nothing else, and one statement writes all such at a third of the
-- cost. It gives the places of those that it has written, and leaves the rest for `judge`.
--
-- Whatever the size of `heads` when the plan is made, each game must be found by its key.
create function append_plain_events(entries entry[]) returns bigint[] language plpgsql
set enable_seqscan = off set enable_hashjoin = off set enable_mergejoin = off
set plan_cache_mode = force_generic_plan as $$
declare
    places bigint[];
begin
    perform from heads where game = any (array(select game from unnest(entries)))
    order by game for no key update;

    with written as (
        update heads set
            revision = entry.revision,
            deadline = entry.deadline,
            look_at = least(look_at, entry.deadline),
            awaits_bot_since = entry.awaits_bot_since
        from unnest(entries) with ordinality as entry
        where heads.game = entry.game and heads.revision = entry.follows
            and heads.deadline is not null and entry.deadline is not null
            and entry.guards = '{}' and entry.statements = '{}' and entry.max_total_games is null
        returning entry.game, entry.follows, entry.revision, entry.event, entry.ordinality
    ), logged as (
        insert into events select game, follows, revision, event from written
    )
    select array_agg(ordinality) into places from written;
    return places;
end $$;

-- Gives a verdict for each entry, and the writer's stamp. A batch that is sent again gets the same
-- answer and writes nothing, whichever of its copies arrives first.
--
-- All batches take their locks in one order: the stripes, which stand for rows that may not exist
-- yet, then the games, and last `endings`. The first two come sorted.
create function write_batch(
    format bigint, writer uuid, number bigint, known_stamp bigint, stripes integer[], entries entry[]
) returns table (verdicts integer[], stamp bigint) language plpgsql as $$
declare
    latest writers;
    stripe integer;
    plain bigint[];
    entry entry;
    head heads;
    verdict integer;
    given integer[] := '{}';
    begun bigint := 0;
    ended bytea[] := '{}';
    new_stamp bigint;
    news text;
    notice text := '';
begin
    select * into latest from writers where id = writer for no key update;
    if not found then
        insert into writers as own (id, stamp) values (writer, stamp_of(writer))
        on conflict (id) do update set seen = now()
        returning own.* into latest;
    end if;
    perform require_format(format);
    if latest.batch = number then
        return query select latest.verdicts, latest.stamp;
        return;
    elsif latest.batch > number then
        raise 'a batch arrived after its writer had given up on it'
            using errcode = 'object_not_in_prerequisite_state';
    elsif latest.stamp < known_stamp then
        raise 'the database went back in time' using errcode = 'object_not_in_prerequisite_state';
    end if;
    new_stamp := greatest(latest.stamp + 1, extract(epoch from clock_timestamp()) * 1e6);

    foreach stripe in array stripes loop
        perform pg_advisory_xact_lock(lock_class(), stripe);
    end loop;

    if entries[1].game is not null then
        plain := append_plain_events(entries);
    end if;
    foreach entry in array entries loop
        if cardinality(given) + 1 = any (plain) then
            given := given || 0;
        else
            select * into head from heads where game = entry.game for no key update;
            verdict := judge(entry, head, begun);
            given := given || verdict;
            continue when verdict <> 0;

            perform write_entry(entry);
            begun := begun + num_nonnulls(entry.deadline) - num_nonnulls(head.deadline);
            if entry.action = 'append' and entry.deadline is null then
                ended := ended || entry.game;
            end if;
        end if;
        foreach news in array entry.news loop
            if octet_length(notice) + octet_length(news) > 7900 then
                perform pg_notify(channel, concat_ws(' ', writer, new_stamp) || notice) from installation;
                notice := '';
            end if;
            notice := notice || ' ' || news;
        end loop;
    end loop;

    if notice <> '' then
        perform pg_notify(channel, concat_ws(' ', writer, new_stamp) || notice) from installation;
    end if;
    if ended <> '{}' then
        -- The lock lasts until the commit, so no number can become visible before a lower one.
        perform pg_advisory_xact_lock(lock_class(), -2);
        insert into endings
        select (select coalesce(max(endings.number), 0) from endings) + place, game
        from unnest(ended) with ordinality as ending (game, place);
    end if;
    return query
    update writers as own set
        seen = now(),
        batch = number,
        verdicts = given,
        stamp = case when 0 = any (given) then new_stamp else own.stamp end,
        unfinished = own.unfinished + begun
    where id = writer
    returning own.verdicts, own.stamp;
end $$;

-- The games whose deadline is not after `until`. Those that are not due after all are put off.
create function due_games(until bigint, most bigint) returns table (due_at bigint, due_game bytea)
language plpgsql as $$
begin
    update heads set look_at = deadline where game = any (array(
        select game from heads where look_at <= until and deadline > until
        order by look_at limit 5000 for no key update skip locked
    ));
    return query
    select * from (
        select deadline, game from heads where look_at <= until and deadline <= until
        order by look_at limit most
    ) as due
    order by 1, 2;
end $$;

-- Forgets what can no longer matter. It skips locked rows, so it never waits for a batch.
create function remove_old_rows(alive bigint) returns void language plpgsql as $$
declare
    -- A node whose clock is behind must still find the claims that it takes to be valid.
    grace constant bigint := 60 * 1000000;
    gone constant bytea := (select uuid_send(id) from nodes where seen < now() - interval '1 hour' limit 1);
begin
    delete from claims where digest = any (array(
        select digest from claims where expires < alive - grace
        order by expires limit 5000 for update skip locked
    ));
    delete from presence where (node, player) in (
        select node, player from presence where node = gone limit 5000 for update skip locked
    );
    delete from followings where (subject, node) in (
        select subject, node from followings where node = gone limit 5000 for update skip locked
    );
    delete from seeks where (pool, player, id) in (
        select pool, player, id from seeks where node = gone limit 5000 for update skip locked
    );
    delete from nodes where seen < now() - interval '1 hour'
        and not exists (select from presence where node = uuid_send(nodes.id))
        and not exists (select from followings where node = uuid_send(nodes.id))
        and not exists (select from seeks where node = uuid_send(nodes.id));
    with retired as (
        delete from writers where id = any (array(
            select id from writers where seen < now() - interval '1 hour' for update skip locked
        ))
        returning unfinished, stamp
    )
    update installation set
        unfinished = unfinished + (select sum(unfinished) from retired),
        retired_stamp = greatest(retired_stamp, (select max(stamp) from retired))
    where exists (select from retired);
end $$;

-- Writes games and takes them back, to fail as an append would: on a full disk, say, where a row
-- can still be updated in its place.
create function try_appends(trials integer) returns void language plpgsql as $$
declare
    trial entry;
begin
    for number in 1..trials loop
        trial.game := uuid_send(gen_random_uuid());
        -- The event is about as long as it can be without being compressed.
        select 0, 1, 0, repeat('x', 1500) into trial.follows, trial.revision, trial.deadline, trial.event;
        perform append_event(trial);
        insert into games values (trial.game, 0, 0, 0, 0, null, null, 0, 0);
        insert into listings values (0, 0, 0, 0, 0, 0, trial.game);
    end loop;
    raise sqlstate 'UNDO0';
exception when sqlstate 'UNDO0' then
end $$;

-- From its first heartbeat on, and for as long as this session lasts, the node counts as running.
create function write_heartbeat(
    format bigint, node uuid, alive bigint, longest_gap bigint, starting boolean, trials integer,
    known_until bigint
) returns setof outages language plpgsql as $$
declare
    previous bigint;
begin
    select last_mark into previous from installation for update;
    -- Whatever holds up appends must hold this up, or clocks would run while nobody can move.
    lock table writers in row exclusive mode;
    perform require_format(format);
    perform try_appends(trials);

    if starting and no_node_is_running() then
        longest_gap := 0;
        -- What a wrong clock left in the future would hide every outage until then.
        if previous > alive then
            previous := alive;
            delete from outages where started >= alive;
            update outages set ended = alive where ended > alive;
        end if;
    end if;
    perform pg_advisory_lock_shared(lock_class(), -1);

    if alive - previous > longest_gap then
        insert into outages values (previous, alive);
    end if;
    update installation set last_mark = greatest(previous, alive);
    insert into nodes values (node, now()) on conflict (id) do update set seen = now();
    perform remove_old_rows(alive);
    return query select * from outages where ended > known_until order by ended;
end $$;
