-- A weekly cup that members play has a `game` and a `format`, and may have `rounds`. The show has no `game`.
ALTER TABLE cups ADD COLUMN game TEXT;
ALTER TABLE cups ADD COLUMN format TEXT;
ALTER TABLE cups ADD COLUMN rounds BIGINT;
