-- Comes first in the transaction that upgrades a schema, and shuts everyone else out until it ends.

-- Instances that start at once take turns here too.
SELECT pg_advisory_xact_lock(1684628083, 0);

DO $$
DECLARE
  tables CONSTANT regclass[] := '{format, items, entries, log, feed}';
  owner CONSTANT name := (SELECT pg_get_userbyid(relowner) FROM pg_class WHERE oid = tables[1]);
  patience_millis integer;
BEGIN
  -- What an administrator adds must belong to whoever has the rest.
  IF owner <> current_user AND has_schema_privilege(owner, current_schema, 'CREATE') THEN
    PERFORM set_config('role', owner, true);
  END IF;

  -- Everyone queues behind a waiting lock, so each wait is short and a failed one lets go of all.
  -- Autovacuum gives way only to a wait of more than a second.
  FOREACH patience_millis IN ARRAY '{200, 1200, 1200}'::integer[] LOOP
    PERFORM set_config('lock_timeout', patience_millis::text, true);
    BEGIN
      EXECUTE 'LOCK TABLE ' || array_to_string(tables, ', ');
      RETURN;
    EXCEPTION WHEN lock_not_available OR deadlock_detected THEN
      PERFORM pg_sleep(0.4);
    END;
  END LOOP;
  RAISE lock_not_available USING MESSAGE = format(
    'other transactions keep using the tables of Dibs (server processes: %s); try again when they have ended',
    (SELECT coalesce(string_agg(DISTINCT coalesce(pid::text, 'a prepared transaction'), ', '), 'none now')
     FROM pg_locks
     WHERE relation = ANY (tables::oid[]) AND pid IS DISTINCT FROM pg_backend_pid()
       AND database = (SELECT oid FROM pg_database WHERE datname = current_database())));
END $$;
