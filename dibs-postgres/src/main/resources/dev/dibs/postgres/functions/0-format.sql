-- Stops an instance whose schema has been upgraded past it. A caller's transaction may still see the
-- old row of "format", but it always runs the newest function.
CREATE FUNCTION check_format(writer_format integer) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  IF writer_format <> 2 OR writer_format <> (SELECT version FROM format) THEN
    RAISE 'the schema has been upgraded past this instance of Dibs, which writes format %: upgrade Dibs',
      writer_format USING ERRCODE = 'DB002';
  END IF;
END $$;

-- The same, for a caller that has not made the settings.
CREATE FUNCTION require_format(writer_format integer) RETURNS void LANGUAGE sql
SET search_path FROM CURRENT SET jit = off AS $$
  SELECT check_format(writer_format)
$$;

-- An instance of format 1 never asks, so the functions that it starts with refuse it. So do
-- clock_micros and unnumbered, which its commits and its numbering still call if they were under
-- way during the upgrade. No current function may take these signatures. The error is of a class
-- which tells such an instance that nothing was written.
DO $$
DECLARE
  signature text;
BEGIN
  FOREACH signature IN ARRAY ARRAY[
    'clock_micros() RETURNS bigint',
    'unnumbered(integer) RETURNS bigint[]',
    'load_keys(text[], text[]) RETURNS void',
    'lock_keys(text, text[], bigint[], text[], text, integer, boolean) RETURNS void',
    'number_log(bigint[]) RETURNS void',
    'read_log(bigint, integer, integer) RETURNS void',
    'commit_batch(bigint, bigint, bigint, integer, text[], bigint[], text[], integer, text[], bigint[],
                  bigint[], text[], text[], text[], bigint[], text[], text[], text[], bigint[],
                  boolean[], integer, bytea) RETURNS void']
  LOOP
    EXECUTE format('CREATE FUNCTION %s LANGUAGE plpgsql AS %L', signature, $body$
      BEGIN
        RAISE undefined_function USING MESSAGE =
          'the schema has been upgraded past this instance of Dibs, which writes format 1: upgrade Dibs';
      END $body$);
  END LOOP;
END $$;
