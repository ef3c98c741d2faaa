-- Stops an instance whose schema has been upgraded past it.
CREATE FUNCTION require_format(writer_format integer) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  IF (SELECT version FROM format) <> writer_format THEN
    RAISE 'the schema has been upgraded past this instance of Dibs' USING ERRCODE = 'DB002';
  END IF;
END $$;
