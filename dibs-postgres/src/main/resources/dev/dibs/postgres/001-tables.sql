-- The tables of Dibs at format 1, and views for reading them. Dibs applies the numbered files that a
-- schema lacks when it starts, and then those in functions/. docs/upgrading.md says how to do that
-- yourself.
--
-- Read the tables as you like, but write only through Dibs: it guards rows by their stamp, the id of
-- the commit that wrote them last. Times are milliseconds since 1970.

CREATE TABLE format (version integer NOT NULL);
INSERT INTO format VALUES (1);

-- No changing column is indexed and pages keep room, so an update touches no index.
CREATE TABLE items (
  stamp        bigint NOT NULL,
  incarnation  bigint NOT NULL,
  version      bigint NOT NULL,
  changed_at   bigint NOT NULL,
  counted_at   bigint NOT NULL,
  on_hand      bigint NOT NULL,
  held         bigint NOT NULL,
  committed    bigint NOT NULL,
  sold         bigint NOT NULL,
  mark         bigint NOT NULL,
  lowest_mark  bigint NOT NULL,
  highest_mark bigint NOT NULL,
  sku          text COLLATE "C" PRIMARY KEY,
  settings     jsonb NOT NULL,
  CONSTRAINT no_total_is_negative CHECK (least(on_hand, held, committed, sold) >= 0)
) WITH (fillfactor = 70);

-- Everything else. A key is a letter for the kind of entry, then names joined by U+001F.
CREATE TABLE entries (
  stamp bigint NOT NULL,
  due   bigint,
  key   text COLLATE "C" PRIMARY KEY,
  tag   text COLLATE "C",
  body  text NOT NULL
);
ALTER TABLE entries ALTER body SET STORAGE EXTERNAL;
CREATE INDEX entries_by_due ON entries (left(key, 1), due, key) WHERE due IS NOT NULL;
CREATE INDEX entries_by_tag ON entries (tag, key) WHERE tag IS NOT NULL;

-- A row a commit. It starts with a negative position, in the order in which commits took their
-- locks, and gets its place in the feed once it is visible. A row with -1 events voids its id.
CREATE SEQUENCE log_order MINVALUE -9000000000000000000 MAXVALUE -1 START -9000000000000000000;
CREATE TABLE log (
  id          bigint PRIMARY KEY,
  position    bigint NOT NULL,
  at          bigint NOT NULL,
  event_count integer NOT NULL,
  events      bytea NOT NULL
);
ALTER TABLE log ALTER events SET STORAGE EXTERNAL;
CREATE INDEX log_by_position ON log (position);

CREATE TABLE feed (first_kept bigint NOT NULL, next_position bigint NOT NULL);
INSERT INTO feed VALUES (1, 1);

CREATE VIEW orders AS
SELECT substr(key, 2) AS id,
       o ->> 'state' AS state,
       o ->> 'buyer' AS buyer,
       to_timestamp((o ->> 'at')::bigint / 1000.0) AS placed_at,
       to_timestamp(due / 1000.0) AS expires_at,
       (o ->> 'version')::bigint AS version
FROM entries, LATERAL (SELECT body::jsonb AS o) parsed
WHERE key >= 'o' AND key < 'p';

CREATE VIEW order_lines AS
SELECT substr(key, 2) AS order_id,
       CASE WHEN line -> 'units' IS NULL THEN line ->> 'name' END AS sku,
       CASE WHEN line -> 'units' IS NOT NULL THEN line ->> 'name' END AS pool,
       line -> 'units' -> 'all' AS units,
       (line ->> 'quantity')::bigint AS quantity,
       coalesce((line ->> 'shipped')::bigint, 0) AS shipped,
       coalesce((line ->> 'refunded')::bigint, 0) AS refunded,
       coalesce((line ->> 'returned')::bigint, 0) AS returned
FROM entries, jsonb_array_elements(body::jsonb -> 'lines') AS line
WHERE key >= 'o' AND key < 'p';

CREATE VIEW history AS
SELECT split_part(substr(key, 2), E'\x1f', 1) AS sku,
       (page ->> 'firstVersion')::bigint + n - 1 AS version,
       to_timestamp((page ->> 'at')::bigint / 1000.0) AS at,
       movement ->> 0 AS type,
       movement ->> 1 AS order_id,
       (movement ->> 2)::bigint AS on_hand_delta,
       (movement ->> 3)::bigint AS held_delta,
       (movement ->> 4)::bigint AS committed_delta,
       (movement ->> 5)::bigint AS sold_delta,
       movement ->> 6 AS reason
FROM entries,
     LATERAL (SELECT body::jsonb AS page OFFSET 0) parsed,
     jsonb_array_elements(page -> 'movements') WITH ORDINALITY AS lines (movement, n)
WHERE key >= 'h' AND key < 'i';

CREATE VIEW units AS
SELECT split_part(substr(key, 2), E'\x1f', 1) AS pool,
       split_part(key, E'\x1f', 2) AS unit,
       body::jsonb ->> 'orderId' AS order_id
FROM entries
WHERE key >= 'u' AND key < 'v';

-- jsonb cannot hold U+0000, so the view shows U+FFFD in its place. Escaped backslashes are
-- respelled first, so that the text after one is not taken for an escape.
CREATE VIEW records AS
SELECT split_part(substr(key, 2), E'\x1f', 1) AS collection,
       split_part(key, E'\x1f', 2) AS key,
       nullif(split_part(key, E'\x1f', 3), '') AS sort,
       r -> 'value' AS value,
       (r ->> 'version')::bigint AS version,
       to_timestamp(due / 1000.0) AS expires_at
FROM entries,
     LATERAL (SELECT replace(replace(body, E'\\\\', E'\\u005c'), E'\\u0000', E'\\ufffd')::jsonb AS r) parsed
WHERE key >= 'r' AND key < 's' AND (due IS NULL OR to_timestamp(due / 1000.0) > now());
