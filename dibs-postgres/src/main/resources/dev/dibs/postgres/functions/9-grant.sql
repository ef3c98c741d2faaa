-- Records the new functions, and lets those call each who could call the old one of its name, or else
-- could commit.

DO $$
DECLARE
  here CONSTANT oid := (SELECT relnamespace FROM pg_class WHERE oid = 'format'::regclass);
  rights CONSTANT jsonb := current_setting('dibs.old_rights');
  created CONSTANT oid[] := ARRAY(SELECT oid FROM pg_proc WHERE pronamespace = here
                                  AND oid <> ALL (current_setting('dibs.other_functions')::oid[]));
  command text;
BEGIN
  UPDATE format SET functions = ARRAY(SELECT unnest(created)::regprocedure::text ORDER BY 1);
  IF rights = '{}' THEN RETURN; END IF;
  FOR command IN
    SELECT format(template, p.oid::regprocedure,
                  CASE WHEN grantee = 0 THEN 'PUBLIC' ELSE grantee::regrole::text END,
                  CASE WHEN is_grantable THEN 'WITH GRANT OPTION' END)
    FROM pg_proc p,
         LATERAL (VALUES (1, 'REVOKE ALL ON FUNCTION %s FROM %s',
                          coalesce(proacl, acldefault('f', proowner))),
                         (2, 'GRANT EXECUTE ON FUNCTION %s TO %s %s',
                          coalesce(rights ->> proname, rights ->> 'commit_batch')::aclitem[])
                 ) AS change (turn, template, acl),
         aclexplode(nullif(acl, '{}'))
    WHERE p.oid = ANY (created) ORDER BY turn
  LOOP
    EXECUTE command;
  END LOOP;
END $$;
