-- Drops some of the oldest commits if they are from before the cutoff, as all below the position
-- old_before are, whatever their dates. Returns whether more may be.
CREATE FUNCTION trim_log(cutoff bigint, old_before bigint) RETURNS boolean LANGUAGE plpgsql
SET lock_timeout = '5s'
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
                    WHERE position >= greatest(bounds.first_kept, old_before) AND position < kept
                      AND at >= cutoff
                    ORDER BY position LIMIT 1), kept);
  IF kept = bounds.first_kept THEN RETURN false; END IF;
  UPDATE feed SET first_kept = kept, last_dropped = commit_before(kept) WHERE first_kept < kept;
  DELETE FROM log WHERE position >= bounds.first_kept AND position < kept;
  RETURN kept = bounds.first_kept + most;
END $$;
