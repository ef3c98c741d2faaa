-- How Dibs reads, locks and commits. None of it knows a business rule.
--
-- Each step is one call, and so one round trip. The SET clauses end with the call, which suits a
-- caller's own transaction and a pooler alike. They pin the plans to index probes: a plan made while
-- a table was nearly empty would otherwise outlive that by millions of rows. For the same reason
-- joins are written as "key = ANY (ARRAY[...])", which only a probe can serve.

CREATE FUNCTION clock_micros() RETURNS bigint LANGUAGE sql AS $$
  SELECT (date_part('epoch', clock_timestamp()) * 1000000)::bigint
$$;

CREATE FUNCTION item_body(i items, taken bigint) RETURNS text LANGUAGE sql STABLE AS $$
  SELECT concat('{"incarnation":', i.incarnation, ',"version":', i.version,
                ',"changedAt":', i.changed_at, ',"countedAt":', i.counted_at,
                ',"onHand":', i.on_hand, ',"held":', i.held - taken, ',"committed":', i.committed,
                ',"sold":', i.sold, ',"mark":', i.mark, ',"lowestMark":', i.lowest_mark,
                ',"highestMark":', i.highest_mark, ',"terms":', i.settings, '}')
$$;

-- A row with no key carries the time. "taken" marks an item that lock_keys took units of.
CREATE TYPE stored_entry AS (key text, stamp bigint, body text, taken boolean);

CREATE FUNCTION load_keys(skus text[], keys text[]) RETURNS SETOF stored_entry LANGUAGE plpgsql STABLE
SET search_path FROM CURRENT SET plan_cache_mode = force_generic_plan SET enable_seqscan = off
SET enable_bitmapscan = off SET jit = off AS $$
BEGIN
  RETURN NEXT (NULL::text, clock_micros(), NULL::text, false);
  IF cardinality(skus) > 0 THEN
    RETURN QUERY SELECT 'i' || i.sku, i.stamp, item_body(i, 0), false
                 FROM items i WHERE i.sku = ANY (skus);
  END IF;
  IF cardinality(keys) > 0 THEN
    RETURN QUERY SELECT e.key, e.stamp, e.body, false FROM entries e WHERE e.key = ANY (keys);
  END IF;
END $$;

-- The keys from low up to but not including high.
CREATE FUNCTION scan_keys(low text, high text, skip text, descending boolean, most integer)
RETURNS SETOF stored_entry LANGUAGE plpgsql STABLE SET enable_sort = off
SET search_path FROM CURRENT SET plan_cache_mode = force_generic_plan SET enable_seqscan = off
SET enable_bitmapscan = off SET jit = off AS $$
BEGIN
  IF left(low, 1) = 'i' THEN
    -- Skus are stored without the letter, so "j" has no counterpart among them.
    high := CASE WHEN high = 'j' THEN repeat(U&'\+10FFFF', 64) ELSE substr(high, 2) END;
    IF descending THEN
      RETURN QUERY SELECT 'i' || i.sku, i.stamp, item_body(i, 0), false FROM items i
                   WHERE i.sku >= substr(low, 2) AND i.sku < high ORDER BY i.sku DESC LIMIT most;
    ELSE
      RETURN QUERY SELECT 'i' || i.sku, i.stamp, item_body(i, 0), false FROM items i
                   WHERE i.sku >= substr(low, 2) AND i.sku < high AND i.sku <> substr(skip, 2)
                   ORDER BY i.sku LIMIT most;
    END IF;
  ELSIF descending THEN
    RETURN QUERY SELECT e.key, e.stamp, e.body, false FROM entries e
                 WHERE e.key >= low AND e.key < high ORDER BY e.key DESC LIMIT most;
  ELSE
    RETURN QUERY SELECT e.key, e.stamp, e.body, false FROM entries e
                 WHERE e.key >= low AND e.key < high AND e.key <> skip ORDER BY e.key LIMIT most;
  END IF;
END $$;

CREATE FUNCTION scan_tag(wanted text, after text, most integer)
RETURNS SETOF stored_entry LANGUAGE plpgsql STABLE SET enable_sort = off
SET search_path FROM CURRENT SET plan_cache_mode = force_generic_plan SET enable_seqscan = off
SET enable_bitmapscan = off SET jit = off AS $$
BEGIN
  RETURN QUERY SELECT e.key, e.stamp, e.body, false FROM entries e
               WHERE (e.tag, e.key) > (wanted, after) AND e.tag <= wanted
               ORDER BY e.tag, e.key LIMIT most;
END $$;

CREATE FUNCTION scan_due(kind text, after_due bigint, after text, until bigint, most integer)
RETURNS SETOF stored_entry LANGUAGE plpgsql STABLE SET enable_sort = off
SET search_path FROM CURRENT SET plan_cache_mode = force_generic_plan SET enable_seqscan = off
SET enable_bitmapscan = off SET jit = off AS $$
BEGIN
  RETURN NEXT (NULL::text, clock_micros(), NULL::text, false);
  RETURN QUERY SELECT e.key, e.stamp, e.body, false FROM entries e
               WHERE left(e.key, 1) = kind AND (e.due, e.key) > (after_due, after)
                 AND e.due <= until
               ORDER BY e.due, e.key LIMIT most;
END $$;

-- There is no row to lock for an absent key. Inserting and deleting one does the job: it fails if
-- the key exists, and whoever inserts the key waits for this transaction to end.
CREATE FUNCTION hold_absent(skus text[], keys text[]) RETURNS void LANGUAGE plpgsql
SET search_path FROM CURRENT SET plan_cache_mode = force_generic_plan SET enable_seqscan = off
SET enable_bitmapscan = off SET jit = off AS $$
BEGIN
  IF cardinality(skus) > 0 THEN
    INSERT INTO items SELECT 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, unnest(skus), '{}';
    DELETE FROM items WHERE sku = ANY (skus);
  END IF;
  IF cardinality(keys) > 0 THEN
    INSERT INTO entries (stamp, key, body) SELECT 0, unnest(keys), '';
    DELETE FROM entries WHERE key = ANY (keys);
  END IF;
END $$;

-- Waits for whoever has a key, even one that they have inserted and not yet committed.
CREATE FUNCTION await_key(wanted text) RETURNS void LANGUAGE plpgsql
SET search_path FROM CURRENT SET plan_cache_mode = force_generic_plan SET enable_seqscan = off
SET enable_bitmapscan = off SET jit = off AS $$
BEGIN
  IF left(wanted, 1) = 'i' THEN
    PERFORM FROM items WHERE sku = substr(wanted, 2) FOR UPDATE;
    IF NOT FOUND THEN PERFORM hold_absent(ARRAY[substr(wanted, 2)], '{}'); END IF;
  ELSE
    PERFORM FROM entries WHERE key = wanted FOR UPDATE;
    IF NOT FOUND THEN PERFORM hold_absent('{}', ARRAY[wanted]); END IF;
  END IF;
EXCEPTION WHEN unique_violation THEN
  NULL;
END $$;

-- Names the keys that other transactions sit on.
CREATE FUNCTION busy_keys(skus text[], keys text[]) RETURNS SETOF text LANGUAGE plpgsql
SET lock_timeout = '1ms'
SET search_path FROM CURRENT SET plan_cache_mode = force_generic_plan SET enable_seqscan = off
SET enable_bitmapscan = off SET jit = off AS $$
DECLARE
  wanted text;
BEGIN
  RETURN QUERY
    SELECT 'i' || sku FROM items WHERE sku = ANY (skus)
    UNION ALL SELECT key FROM entries WHERE key = ANY (keys)
    EXCEPT SELECT * FROM (SELECT 'i' || sku FROM items WHERE sku = ANY (skus) FOR UPDATE SKIP LOCKED) i
    EXCEPT SELECT * FROM (SELECT key FROM entries WHERE key = ANY (keys) FOR UPDATE SKIP LOCKED) e;
  IF FOUND THEN RETURN; END IF;
  FOREACH wanted IN ARRAY keys || ARRAY(SELECT 'i' || unnest(skus)) LOOP
    BEGIN
      PERFORM await_key(wanted);
    EXCEPTION WHEN lock_not_available THEN
      RETURN NEXT wanted;
    END;
  END LOOP;
END $$;

-- Locks items and then entries, each in key order, and reads them afterwards.
-- Only the awaited key gets all of the patience. A caller's transaction ("joined") waits for the
-- others for less than a second, so that it gives way before the server would call it a deadlock.
CREATE FUNCTION lock_keys(strategy text, skus text[], demand bigint[], keys text[], awaited text,
                          patience_millis integer, joined boolean)
RETURNS SETOF stored_entry LANGUAGE plpgsql SET lock_timeout = '100ms'
SET search_path FROM CURRENT SET plan_cache_mode = force_generic_plan SET enable_seqscan = off
SET enable_bitmapscan = off SET jit = off AS $$
DECLARE
  wanted text;
  units bigint;
  untaken text[] := '{}';
BEGIN
  IF NOT joined THEN
    -- A frozen instance must not keep a hot row.
    PERFORM set_config('idle_in_transaction_session_timeout', '5s', true);
  END IF;
  IF awaited IS NOT NULL THEN
    PERFORM set_config('lock_timeout', patience_millis::text, true);
    PERFORM await_key(awaited), set_config('lock_timeout', '100ms', true);
  END IF;
  IF joined THEN
    PERFORM set_config('lock_timeout', least(patience_millis, 800)::text, true);
  END IF;

  IF strategy = 'advisory-lock' THEN
    -- 1684628083 spells "dibs". The server's lock table is small; the commit guards the rest.
    PERFORM pg_advisory_xact_lock(1684628083, hash)
    FROM (SELECT DISTINCT hashtext(current_schema || '.' || name) AS hash
          FROM unnest((ARRAY(SELECT 'i' || unnest(skus)) || keys)[:256]) AS name
          ORDER BY 1) ordered;
    RETURN QUERY SELECT * FROM load_keys(skus, keys);
    RETURN;
  END IF;

  IF strategy = 'conditional-update' THEN
    FOR wanted, units IN SELECT unnest(skus), unnest(demand) LOOP
      RETURN QUERY
        UPDATE items i SET held = i.held + units
        WHERE i.sku = wanted AND units > 0
          AND i.on_hand - i.held - i.committed - coalesce((i.settings ->> 'safetyStock')::bigint, 0)
              + coalesce((i.settings ->> 'backorderLimit')::bigint, 0) >= units
        RETURNING 'i' || i.sku, i.stamp, item_body(i, units), true;
      IF NOT FOUND THEN
        PERFORM FROM items WHERE sku = wanted FOR UPDATE;
        untaken := untaken || wanted;
      END IF;
    END LOOP;
    skus := untaken;
  ELSIF cardinality(skus) > 0 THEN
    PERFORM FROM items WHERE sku = ANY (skus) ORDER BY sku FOR UPDATE;
  END IF;
  IF cardinality(keys) > 0 THEN
    PERFORM FROM entries WHERE key = ANY (keys) ORDER BY key FOR UPDATE;
  END IF;
  RETURN QUERY SELECT * FROM load_keys(skus, keys);
END $$;

-- A caller's own lock. Its namespace is the one after that of the advisory-lock strategy.
CREATE FUNCTION lock_name(name text, patience_millis integer) RETURNS void LANGUAGE plpgsql
SET lock_timeout = '100ms' SET search_path FROM CURRENT AS $$
BEGIN
  PERFORM set_config('lock_timeout', patience_millis::text, true);
  PERFORM pg_advisory_xact_lock(1684628084, hashtext(current_schema || '.' || name));
END $$;

CREATE FUNCTION conflict() RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  RAISE 'what Dibs read has changed; it will decide again' USING ERRCODE = 'DB001';
END $$;

-- Deletes keys, and guards those that a commit only read or found absent (stamp 0).
CREATE FUNCTION delete_and_guard(keys text[], stamps bigint[], deleting boolean[], joined boolean)
RETURNS void LANGUAGE plpgsql
SET search_path FROM CURRENT SET plan_cache_mode = force_generic_plan SET enable_seqscan = off
SET enable_bitmapscan = off SET jit = off AS $$
DECLARE
  matched bigint := 0;
  more bigint;
  absent_skus text[];
  absent_keys text[];
BEGIN
  IF true = ANY (deleting) THEN
    WITH w AS (SELECT * FROM unnest(keys, stamps, deleting) AS w (key, stamp, gone) WHERE gone),
    i AS (DELETE FROM items i USING w
          WHERE left(w.key, 1) = 'i' AND i.sku = ANY (ARRAY[substr(w.key, 2)])
            AND i.stamp = ANY (ARRAY[w.stamp]) RETURNING 1),
    e AS (DELETE FROM entries e USING w
          WHERE e.key = ANY (ARRAY[w.key]) AND e.stamp = ANY (ARRAY[w.stamp]) RETURNING 1)
    SELECT (SELECT count(*) FROM i) + (SELECT count(*) FROM e) INTO matched;
  END IF;
  IF 0 = ANY (stamps) THEN
    SELECT array_agg(substr(key, 2)) FILTER (WHERE left(key, 1) = 'i'),
           array_agg(key) FILTER (WHERE left(key, 1) <> 'i'), count(*)
    INTO absent_skus, absent_keys, more
    FROM unnest(keys, stamps) AS w (key, stamp) WHERE stamp = 0;
    PERFORM hold_absent(absent_skus, absent_keys);
    matched := matched + more;
  END IF;
  IF matched < cardinality(keys) THEN
    -- These locks come last, out of key order, so waiting for them could be a deadlock.
    IF NOT joined THEN PERFORM set_config('lock_timeout', '5ms', true); END IF;
    WITH w AS (SELECT * FROM unnest(keys, stamps, deleting) AS w (key, stamp, gone)
               WHERE NOT gone AND stamp <> 0),
    i AS (SELECT 1 FROM w, items i
          WHERE left(w.key, 1) = 'i' AND i.sku = ANY (ARRAY[substr(w.key, 2)])
            AND i.stamp = ANY (ARRAY[w.stamp]) FOR SHARE OF i),
    e AS (SELECT 1 FROM w, entries e
          WHERE e.key = ANY (ARRAY[w.key]) AND e.stamp = ANY (ARRAY[w.stamp]) FOR SHARE OF e)
    SELECT (SELECT count(*) FROM i) + (SELECT count(*) FROM e) INTO more;
    IF matched + more < cardinality(keys) THEN PERFORM conflict(); END IF;
  END IF;
END $$;

-- The one kind of commit. Each item comes as twelve numbers: the stamp that it must still have (0
-- for a new one), then its columns. A failed guard raises an error, which undoes everything.
CREATE FUNCTION commit_batch(
  commit_id bigint, commit_at bigint, not_after bigint, caller_patience_millis integer,
  skus text[], numbers bigint[], item_settings text[], new_items integer,
  old_keys text[], old_stamps bigint[], old_dues bigint[], old_tags text[], old_bodies text[],
  new_keys text[], new_dues bigint[], new_tags text[], new_bodies text[],
  other_keys text[], other_stamps bigint[], other_deleting boolean[],
  event_count integer, events bytea)
RETURNS bigint LANGUAGE plpgsql SET lock_timeout = '100ms'
SET search_path FROM CURRENT SET plan_cache_mode = force_generic_plan SET enable_seqscan = off
SET enable_bitmapscan = off SET jit = off AS $$
DECLARE
  never CONSTANT bigint := 9223372036854775807;
  joined CONSTANT boolean := caller_patience_millis > 0;
  matched bigint;
  micros bigint;
BEGIN
  IF joined THEN
    PERFORM set_config('lock_timeout', caller_patience_millis::text, true);
  ELSIF current_setting('synchronous_commit') = 'off' THEN
    PERFORM set_config('synchronous_commit', 'on', true);
  END IF;

  -- A stale order can drive a total below zero, which must be a conflict and not a broken rule.
  IF 0 > ANY (numbers) THEN
    IF EXISTS (SELECT FROM generate_series(1, cardinality(numbers), 12) o
               WHERE 0 > ANY (numbers[o + 5 : o + 8]))
       AND EXISTS (SELECT FROM unnest(old_keys || other_keys, old_stamps || other_stamps) w (key, stamp)
                   WHERE left(w.key, 1) <> 'i'
                     AND w.stamp <> coalesce((SELECT e.stamp FROM entries e WHERE e.key = w.key), 0))
    THEN PERFORM conflict(); END IF;
  END IF;
  IF cardinality(skus) > new_items THEN
    UPDATE items i
    SET stamp = commit_id, incarnation = numbers[o + 1], version = numbers[o + 2],
        changed_at = numbers[o + 3], counted_at = numbers[o + 4], on_hand = numbers[o + 5],
        held = numbers[o + 6], committed = numbers[o + 7], sold = numbers[o + 8],
        mark = numbers[o + 9], lowest_mark = numbers[o + 10], highest_mark = numbers[o + 11],
        settings = w.settings::jsonb
    FROM (SELECT unnest(skus) AS sku, unnest(item_settings) AS settings,
                 generate_series(1, cardinality(numbers), 12) AS o) w
    WHERE i.sku = ANY (ARRAY[w.sku]) AND i.stamp = ANY (ARRAY[numbers[o]]);
    GET DIAGNOSTICS matched = ROW_COUNT;
    IF matched < cardinality(skus) - new_items THEN PERFORM conflict(); END IF;
  END IF;
  IF new_items > 0 THEN
    INSERT INTO items
    SELECT commit_id, numbers[o + 1], numbers[o + 2], numbers[o + 3], numbers[o + 4],
           numbers[o + 5], numbers[o + 6], numbers[o + 7], numbers[o + 8], numbers[o + 9],
           numbers[o + 10], numbers[o + 11], w.sku, w.settings::jsonb
    FROM (SELECT unnest(skus) AS sku, unnest(item_settings) AS settings,
                 generate_series(1, cardinality(numbers), 12) AS o) w
    WHERE numbers[o] = 0;
  END IF;

  IF cardinality(old_keys) > 0 THEN
    UPDATE entries e
    SET stamp = commit_id, due = nullif(w.due, never), tag = w.tag, body = w.body
    FROM (SELECT unnest(old_keys) AS key, unnest(old_stamps) AS stamp, unnest(old_dues) AS due,
                 unnest(old_tags) AS tag, unnest(old_bodies) AS body) w
    WHERE e.key = ANY (ARRAY[w.key]) AND e.stamp = ANY (ARRAY[w.stamp]);
    GET DIAGNOSTICS matched = ROW_COUNT;
    IF matched < cardinality(old_keys) THEN PERFORM conflict(); END IF;
  END IF;
  IF cardinality(new_keys) > 0 THEN
    INSERT INTO entries
    SELECT commit_id, nullif(unnest(new_dues), never), unnest(new_keys), unnest(new_tags),
           unnest(new_bodies);
  END IF;
  IF cardinality(other_keys) > 0 THEN
    PERFORM delete_and_guard(other_keys, other_stamps, other_deleting, joined);
  END IF;

  IF event_count < 0 THEN
    -- The rest of the commit follows in another call, unless the instance has frozen.
    PERFORM set_config('idle_in_transaction_session_timeout', '5s', true);
  ELSIF event_count > 0 OR NOT joined THEN
    -- Drawn with every lock held, so it is later than that of any commit whose writes were read.
    INSERT INTO log VALUES (commit_id, nextval('log_order'), commit_at, event_count, events);
  END IF;
  micros := clock_micros();
  IF micros / 1000 > not_after THEN PERFORM conflict(); END IF;
  RETURN micros;
END $$;

-- Tells whether a commit landed. If its row is missing, a void one takes its place for good.
CREATE FUNCTION settle(commit_id bigint, commit_at bigint) RETURNS boolean LANGUAGE plpgsql
SET lock_timeout = '1s'
SET search_path FROM CURRENT SET plan_cache_mode = force_generic_plan SET enable_seqscan = off
SET enable_bitmapscan = off SET jit = off AS $$
BEGIN
  INSERT INTO log VALUES (commit_id, nextval('log_order'), commit_at, -1, '') ON CONFLICT DO NOTHING;
  RETURN (SELECT event_count >= 0 FROM log WHERE id = commit_id);
END $$;

CREATE FUNCTION unnumbered(most integer) RETURNS bigint[] LANGUAGE plpgsql STABLE
SET enable_sort = off
SET search_path FROM CURRENT SET plan_cache_mode = force_generic_plan SET enable_seqscan = off
SET enable_bitmapscan = off SET jit = off AS $$
BEGIN
  RETURN ARRAY(SELECT id FROM log WHERE position < 0 ORDER BY position LIMIT most);
END $$;

-- Gives these commits, or else the visible ones that have none, their places in the feed.
-- Returns whether some are left.
CREATE FUNCTION number_log(ids bigint[]) RETURNS boolean LANGUAGE plpgsql SET lock_timeout = '5s'
SET search_path FROM CURRENT SET plan_cache_mode = force_generic_plan SET enable_seqscan = off
SET enable_bitmapscan = off SET jit = off AS $$
DECLARE
  most CONSTANT integer := 10000;
  first bigint;
BEGIN
  IF cardinality(coalesce(ids, unnumbered(1))) = 0 THEN RETURN false; END IF;
  SELECT next_position INTO first FROM feed FOR UPDATE;
  ids := coalesce(ids, unnumbered(most));
  UPDATE log l SET position = first + w.n - 1
  FROM unnest(ids) WITH ORDINALITY AS w (id, n) WHERE l.id = ANY (ARRAY[w.id]);
  UPDATE feed SET next_position = first + cardinality(ids);
  -- A cursor that a reader has seen must survive a crash.
  IF current_setting('synchronous_commit') = 'off' THEN
    PERFORM set_config('synchronous_commit', 'on', true);
  END IF;
  RETURN cardinality(ids) = most;
END $$;

-- Returns commits with events, then a row with no events that holds the next position to read and,
-- in place of a time, the first that is kept.
CREATE FUNCTION read_log(start bigint, most_events integer, most_bytes integer)
RETURNS TABLE (place bigint, made_at bigint, lines integer, packed bytea) LANGUAGE plpgsql STABLE
SET enable_sort = off
SET search_path FROM CURRENT SET plan_cache_mode = force_generic_plan SET enable_seqscan = off
SET enable_bitmapscan = off SET jit = off AS $$
DECLARE
  bounds feed;
BEGIN
  SELECT * INTO bounds FROM feed;
  FOR place, made_at, lines, packed IN
    SELECT position, at, event_count, events FROM log
    WHERE position >= greatest(start, bounds.first_kept) AND event_count > 0 ORDER BY position
  LOOP
    RETURN NEXT;
    most_events := most_events - lines;
    most_bytes := most_bytes - octet_length(packed);
    IF most_events <= 0 OR most_bytes <= 0 THEN
      bounds.next_position := place + 1;
      EXIT;
    END IF;
  END LOOP;
  RETURN QUERY SELECT bounds.next_position, bounds.first_kept, 0, NULL::bytea;
END $$;

-- Drops some of the oldest commits if they are from before the cutoff. Returns whether more may be.
CREATE FUNCTION trim_log(cutoff bigint) RETURNS boolean LANGUAGE plpgsql SET lock_timeout = '5s'
SET enable_sort = off
SET search_path FROM CURRENT SET plan_cache_mode = force_generic_plan SET enable_seqscan = off
SET enable_bitmapscan = off SET jit = off AS $$
DECLARE
  most CONSTANT integer := 500;
  bounds feed;
  kept bigint;
BEGIN
  SELECT * INTO bounds FROM feed;
  kept := least(bounds.first_kept + most, bounds.next_position);
  kept := coalesce((SELECT position FROM log
                    WHERE position >= bounds.first_kept AND position < kept AND at >= cutoff
                    ORDER BY position LIMIT 1), kept);
  IF kept = bounds.first_kept THEN RETURN false; END IF;
  UPDATE feed SET first_kept = greatest(first_kept, kept);
  DELETE FROM log WHERE position >= bounds.first_kept AND position < kept;
  RETURN kept = bounds.first_kept + most;
END $$;
