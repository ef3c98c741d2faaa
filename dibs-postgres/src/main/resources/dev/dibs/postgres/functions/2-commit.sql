-- How Dibs locks and commits.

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

-- The one kind of commit. Each item comes as eighteen numbers: the stamp that it must still have (0
-- for a new one), then its columns. A failed guard raises an error, which undoes everything.
CREATE FUNCTION commit_batch(
  writer_format integer,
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
    IF EXISTS (SELECT FROM generate_series(1, cardinality(numbers), 18) o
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
        mark_offset = numbers[o + 12], moved_at = numbers[o + 13], ahead_at = numbers[o + 14],
        setback_filed_at = numbers[o + 15], setback_version = numbers[o + 16],
        setback_at = numbers[o + 17], settings = w.settings::jsonb
    FROM (SELECT unnest(skus) AS sku, unnest(item_settings) AS settings,
                 generate_series(1, cardinality(numbers), 18) AS o) w
    WHERE i.sku = ANY (ARRAY[w.sku]) AND i.stamp = ANY (ARRAY[numbers[o]]);
    GET DIAGNOSTICS matched = ROW_COUNT;
    IF matched < cardinality(skus) - new_items THEN PERFORM conflict(); END IF;
  END IF;
  IF new_items > 0 THEN
    INSERT INTO items
    SELECT commit_id, numbers[o + 1], numbers[o + 2], numbers[o + 3], numbers[o + 4],
           numbers[o + 5], numbers[o + 6], numbers[o + 7], numbers[o + 8], numbers[o + 9],
           numbers[o + 10], numbers[o + 11], w.sku, w.settings::jsonb, numbers[o + 12],
           numbers[o + 13], numbers[o + 14], numbers[o + 15], numbers[o + 16], numbers[o + 17]
    FROM (SELECT unnest(skus) AS sku, unnest(item_settings) AS settings,
                 generate_series(1, cardinality(numbers), 18) AS o) w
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
  PERFORM require_format(writer_format);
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
