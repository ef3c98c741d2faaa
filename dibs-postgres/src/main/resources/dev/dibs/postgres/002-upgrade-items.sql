-- From format 1 to format 2: the items.

ALTER TABLE items
  ADD reserved         bigint NOT NULL DEFAULT 0 CHECK (reserved >= 0),
  ADD mark_offset      bigint NOT NULL DEFAULT 0,
  ADD moved_at         bigint NOT NULL DEFAULT 0,
  ADD ahead_at         bigint NOT NULL DEFAULT 0,
  -- The three are 0 for an item that has had no setback of the clock.
  ADD setback_filed_at bigint NOT NULL DEFAULT 0,
  ADD setback_version  bigint NOT NULL DEFAULT 0,
  ADD setback_at       bigint NOT NULL DEFAULT 0,
  ADD writer           integer NOT NULL DEFAULT 0;

UPDATE items SET moved_at = changed_at;
