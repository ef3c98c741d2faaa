-- The view "availability", which says in SQL what the API says of an item. Nothing is decided by it.
--
-- The view and its functions are replaced in place, since users' grants and views hang on them. What
-- few items need is in functions that claim to cost nothing: PostgreSQL would charge a subquery to
-- every row, and then spend longer compiling a query than running it. They read with their owner's
-- rights, as a view does, and are bound to their tables when they are created.

-- The units that sales in callers' transactions have taken, and the totals do not show yet.
CREATE OR REPLACE FUNCTION availability_noted(item text) RETURNS bigint
LANGUAGE sql STABLE PARALLEL SAFE SECURITY DEFINER COST 1
RETURN (SELECT coalesce(sum((body::jsonb ->> 'units')::bigint), 0) FROM entries
        WHERE key > 'mi' || item || E'\x1f' AND key < 'mi' || item || ' '
          AND body::jsonb ->> 'step' <> 'CONFIRMATION');

-- What an item's own stock allows, or null if it is untracked.
CREATE OR REPLACE FUNCTION availability_own(i items) RETURNS bigint
LANGUAGE sql STABLE PARALLEL SAFE
RETURN CASE WHEN i.settings -> 'untracked' IS NULL THEN greatest(0,
  i.on_hand - i.held - i.committed
  - CASE WHEN i.reserved > 0 THEN availability_noted(i.sku) ELSE 0 END
  - coalesce((i.settings -> 'safetyStock')::bigint, 0)
  + coalesce((i.settings -> 'backorderLimit')::bigint, 0)
  - coalesce((i.settings -> 'spread' -> 'withheld')::bigint, 0)) END;

-- Whether an item's settings let a new buyer have so many units now.
CREATE OR REPLACE FUNCTION availability_open(i items, units bigint) RETURNS boolean
LANGUAGE sql STABLE PARALLEL SAFE
RETURN (i.settings -> 'paused' IS NULL
        AND (i.settings ->> 'opensAt')::timestamptz <= statement_timestamp()
        AND (i.settings ->> 'closesAt')::timestamptz > statement_timestamp()
        AND (i.settings -> 'perBuyerLimit')::bigint >= units) IS NOT FALSE;

CREATE OR REPLACE FUNCTION availability_of_parts(uses jsonb) RETURNS bigint
LANGUAGE sql STABLE STRICT PARALLEL SAFE SECURITY DEFINER COST 1
RETURN (SELECT min((SELECT availability_own(p) / (part -> 'quantity')::bigint
                    FROM items p WHERE p.sku = part ->> 'sku'))
        FROM jsonb_array_elements(uses) part);

CREATE OR REPLACE FUNCTION availability_parts_open(uses jsonb) RETURNS boolean
LANGUAGE sql STABLE STRICT PARALLEL SAFE SECURITY DEFINER COST 1
RETURN (SELECT bool_and((SELECT availability_open(p, (part -> 'quantity')::bigint)
                         FROM items p WHERE p.sku = part ->> 'sku'))
        FROM jsonb_array_elements(uses) part);

CREATE OR REPLACE VIEW availability AS
SELECT sku, available, on_hand,
       available > 0 AND availability_open(i, 1)
         AND availability_parts_open(settings -> 'uses') IS NOT FALSE AS on_sale
FROM items i,
     LATERAL (SELECT coalesce(least(availability_own(i), availability_of_parts(settings -> 'uses')),
                              1000000000) AS available) figure;

-- Whoever could read the items before the view existed can read it.
DO $$
DECLARE
  reader text;
BEGIN
  FOR reader IN
    SELECT CASE WHEN grantee = 0 THEN 'PUBLIC' ELSE grantee::regrole::text END
    FROM pg_class, aclexplode(relacl) WHERE oid = 'items'::regclass AND privilege_type = 'SELECT'
  LOOP
    EXECUTE format('GRANT SELECT ON availability TO %s', reader);
  END LOOP;
END $$;
