-- How commits that commute move totals. commit_batch calls these, under its settings. PostgreSQL
-- writes the functions in plain SQL into the statements that use them, so a call costs nothing.

-- A queue that is only long must not fail those in it, who would then take locks and make it longer.
-- So one who has waited too long goes to the row, and finds out there whether anybody sits on it.
CREATE FUNCTION await_turn(namespace integer, number integer) RETURNS boolean LANGUAGE plpgsql AS $$
BEGIN
  RETURN pg_advisory_xact_lock(namespace, number) IS NOT NULL;
EXCEPTION WHEN lock_not_available THEN
  RETURN false;
END $$;

-- Queues a commit with the others that shift a key. At the row itself each change would wake all who
-- wait, to read it again and sleep again. The namespace is the one after that of shares.
CREATE FUNCTION take_turn(key text) RETURNS boolean LANGUAGE sql AS $$
  SELECT pg_try_advisory_xact_lock(1684628086, lock_number(key))
         OR await_turn(1684628086, lock_number(key))
$$;

-- A number after a letter for its length, as the keys of history pages have it.
CREATE FUNCTION sortable(number bigint) RETURNS text LANGUAGE sql IMMUTABLE AS $$
  SELECT chr(102 + length(to_hex(number))) || to_hex(number)
$$;

CREATE FUNCTION page_key(i items, first_version bigint) RETURNS text LANGUAGE sql STABLE AS $$
  SELECT concat('h', i.sku, E'\x1f', sortable(i.changed_at), sortable(i.incarnation),
                sortable(first_version))
$$;

CREATE FUNCTION page_body(i items, first_version bigint, commit_at bigint, movements text)
RETURNS text LANGUAGE sql STABLE AS $$
  SELECT concat('{"incarnation":', i.incarnation, ',"firstVersion":', first_version,
                ',"at":', i.changed_at,
                CASE WHEN i.changed_at <> commit_at THEN concat(',"clock":', commit_at) END,
                ',"previousAt":', i.moved_at, ',"markBefore":', i.mark,
                ',"movements":', movements, '}')
$$;

-- An item's shift is fourteen numbers, from place o on: the stamp that it was decided on, its
-- incarnation, five differences, two bounds for each of three gauges, and the bits of its writer
-- that change.
CREATE FUNCTION admits(i items, numbers bigint[], o integer, settings text)
RETURNS boolean LANGUAGE sql STABLE AS $$
  SELECT i.stamp = numbers[o]
         OR i.incarnation = numbers[o + 1] AND i.settings = settings::jsonb
            AND i.on_hand - i.held - i.committed BETWEEN numbers[o + 7] AND numbers[o + 8]
            AND i.on_hand - i.held - i.committed - i.reserved
                BETWEEN numbers[o + 9] AND numbers[o + 10]
            AND i.sold + i.held + i.reserved BETWEEN numbers[o + 11] AND numbers[o + 12]
            -- Only a stale note takes these below zero, and notes are guarded later.
            AND least(i.held + numbers[o + 3], i.reserved + numbers[o + 6]) >= 0
$$;

-- Moves the totals of items that are within their bounds, and files each one's lines of history
-- under the versions that they get here.
CREATE FUNCTION shift_items(commit_id bigint, commit_at bigint, skus text[], numbers bigint[],
                            item_settings text[], movements text[])
RETURNS void LANGUAGE plpgsql AS $$
DECLARE
  matched bigint;
BEGIN
  WITH moved AS (
    UPDATE items i
    SET stamp = CASE WHEN i.stamp = numbers[o] THEN commit_id ELSE -commit_id END,
        version = i.version + numbers[o + 2], held = i.held + numbers[o + 3],
        committed = i.committed + numbers[o + 4], sold = i.sold + numbers[o + 5],
        reserved = i.reserved + numbers[o + 6], writer = i.writer # numbers[o + 13],
        changed_at = CASE WHEN w.lines IS NULL THEN i.changed_at
                          ELSE greatest(i.changed_at, commit_at) END
    FROM (SELECT unnest(skus) AS sku, unnest(item_settings) AS settings, unnest(movements) AS lines,
                 generate_series(1, cardinality(numbers), 14) AS o) w
    WHERE i.sku = ANY (ARRAY[w.sku]) AND admits(i, numbers, o, w.settings)
    RETURNING i AS item, i.version - numbers[o + 2] + 1 AS first_version, w.lines),
  filed AS (
    INSERT INTO entries (stamp, key, body)
    SELECT commit_id, page_key(item, first_version), page_body(item, first_version, commit_at, lines)
    FROM moved WHERE lines IS NOT NULL)
  SELECT count(*) INTO matched FROM moved;
  IF matched < cardinality(skus) THEN PERFORM conflict(); END IF;
END $$;

-- The same for one item. Starting the statement above would take longer than all of this.
CREATE FUNCTION shift_item(commit_id bigint, commit_at bigint, wanted text, numbers bigint[],
                           item_settings text, lines text)
RETURNS void LANGUAGE plpgsql AS $$
DECLARE
  key text;
  body text;
BEGIN
  UPDATE items i
  SET stamp = CASE WHEN i.stamp = numbers[1] THEN commit_id ELSE -commit_id END,
      version = i.version + numbers[3], held = i.held + numbers[4],
      committed = i.committed + numbers[5], sold = i.sold + numbers[6],
      reserved = i.reserved + numbers[7], writer = i.writer # numbers[14],
      changed_at = CASE WHEN lines IS NULL THEN i.changed_at
                        ELSE greatest(i.changed_at, commit_at) END
  WHERE i.sku = wanted AND admits(i, numbers, 1, item_settings)
  RETURNING page_key(i, i.version - numbers[3] + 1),
            page_body(i, i.version - numbers[3] + 1, commit_at, lines)
  INTO key, body;
  IF NOT FOUND THEN PERFORM conflict(); END IF;
  IF lines IS NOT NULL THEN
    INSERT INTO entries (stamp, key, body) VALUES (commit_id, key, body);
  END IF;
END $$;

-- The same for a location, whose item has the history. Its numbers are the stamp, three differences
-- and two bounds for each of two gauges. One that a sale only passed over is not rewritten.
CREATE FUNCTION shift_location(commit_id bigint, wanted text, numbers bigint[], foreseen jsonb)
RETURNS void LANGUAGE plpgsql AS $$
DECLARE
  location jsonb;
  as_foreseen boolean;
  held bigint;
  committed bigint;
  reserved bigint;
  level bigint;
BEGIN
  SELECT body, stamp = numbers[1] INTO location, as_foreseen FROM entries WHERE key = wanted FOR UPDATE;
  held := coalesce(location ->> 'held', '0');
  committed := coalesce(location ->> 'committed', '0');
  reserved := coalesce(location ->> 'reserved', '0');
  level := coalesce(location ->> 'onHand', '0')::bigint - held - committed;
  IF (as_foreseen
      OR location -> 'incarnation' = foreseen -> 'incarnation'
         AND location -> 'terms' = foreseen -> 'terms'
         AND level BETWEEN numbers[5] AND numbers[6]
         AND level - reserved BETWEEN numbers[7] AND numbers[8]) IS NOT true
  THEN PERFORM conflict(); END IF;
  IF numbers[2:4] <> '{0,0,0}' THEN
    UPDATE entries
    SET stamp = CASE WHEN as_foreseen THEN commit_id ELSE -commit_id END,
        body = location || jsonb_build_object('held', held + numbers[2],
          'committed', committed + numbers[3], 'reserved', reserved + numbers[4])
    WHERE key = wanted;
  END IF;
END $$;

-- The same for pools. Each comes as the body that was foreseen and nine numbers: the stamp that it
-- was decided on, three differences, two bounds for each of two gauges, and its writer's bits.
CREATE FUNCTION shift_pools(commit_id bigint, keys text[], numbers bigint[], bodies text[])
RETURNS void LANGUAGE plpgsql AS $$
DECLARE
  o integer;
  foreseen jsonb;
  pool jsonb;
  as_foreseen boolean;
  available bigint;
  reserved bigint;
BEGIN
  FOR n IN 1 .. cardinality(keys) LOOP
    o := 9 * n - 8;
    foreseen := bodies[n];
    IF left(keys[n], 1) = 'q' THEN
      PERFORM shift_location(commit_id, keys[n], numbers[o:o + 7], foreseen);
      CONTINUE;
    END IF;
    SELECT body, stamp = numbers[o] INTO pool, as_foreseen FROM entries WHERE key = keys[n] FOR UPDATE;
    available := pool ->> 'available';
    reserved := coalesce(pool ->> 'reserved', '0');
    IF (as_foreseen
        OR pool -> 'terms' = foreseen -> 'terms'
           AND pool -> 'incarnation' IS NOT DISTINCT FROM foreseen -> 'incarnation'
           AND pool -> 'layout' IS NOT DISTINCT FROM foreseen -> 'layout'
           AND available BETWEEN numbers[o + 4] AND numbers[o + 5]
           AND available - reserved BETWEEN numbers[o + 6] AND numbers[o + 7]) IS NOT true
    THEN PERFORM conflict(); END IF;
    UPDATE entries
    SET stamp = CASE WHEN as_foreseen THEN commit_id ELSE -commit_id END,
        body = foreseen || jsonb_build_object(
          'version', (pool ->> 'version')::bigint + numbers[o + 1], 'total', pool -> 'total',
          'available', available + numbers[o + 2], 'reserved', reserved + numbers[o + 3],
          'writer', coalesce(pool ->> 'writer', '0')::bigint # numbers[o + 8])
    WHERE key = keys[n];
  END LOOP;
END $$;
