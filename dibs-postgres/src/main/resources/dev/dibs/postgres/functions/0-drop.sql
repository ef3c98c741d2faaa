-- This folder always holds the current functions, and every upgrade applies all of it in order.
-- First the old ones go. 9-grant.sql learns from two settings who could call them, and what stayed.

DO $$
DECLARE
  here CONSTANT oid := (SELECT relnamespace FROM pg_class WHERE oid = 'format'::regclass);
  old record;
  rights jsonb := '{}';
  -- The view "availability" needs its functions, so they are replaced in place.
  kept oid[] := '{}';
BEGIN
  FOR old IN
    SELECT p.oid::regprocedure AS signature, proname, coalesce(proacl, acldefault('f', proowner)) AS acl
    FROM pg_proc p
    WHERE pronamespace = here AND p.oid IN (SELECT to_regprocedure(unnest(functions)) FROM format)
  LOOP
    rights := rights || jsonb_build_object(old.proname, old.acl::text);
    IF starts_with(old.proname, 'availability_') THEN
      kept := kept || old.signature::oid;
    ELSE
      EXECUTE format('DROP FUNCTION %s', old.signature);
    END IF;
  END LOOP;
  IF rights <> '{}' THEN DROP TYPE stored_entry; END IF;
  PERFORM set_config('dibs.old_rights', rights::text, true),
          set_config('dibs.other_functions',
                     ARRAY(SELECT oid FROM pg_proc WHERE pronamespace = here AND oid <> ALL (kept))::text,
                     true);
END $$;
