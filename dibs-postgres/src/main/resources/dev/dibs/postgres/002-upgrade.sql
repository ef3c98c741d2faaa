-- From format 1 to format 2.

UPDATE format SET version = 2;
