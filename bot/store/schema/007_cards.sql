-- A server's own name or face for a card, under the member who gave it. `card` is the usual name, and `part` is
-- 'name' or 'face'.
CREATE TABLE own_cards (
    guild_id BIGINT NOT NULL,
    card TEXT NOT NULL,
    part TEXT NOT NULL,
    user_id BIGINT NOT NULL,
    given TEXT NOT NULL,
    PRIMARY KEY (guild_id, card, part)
);
CREATE INDEX own_cards_by_user ON own_cards (user_id);
