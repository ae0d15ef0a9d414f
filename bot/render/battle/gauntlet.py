"""The Gauntlet's rules, lobby and score table."""

from collections.abc import Sequence

from bot.games.battle.gauntlet import Options
from bot.games.battle.route import Content, route_of
from bot.render.battle.figures import COLOUR, enemy_face
from bot.render.battle.guide import combat_fields, describe, hero_select, unclaimed
from bot.render.battle.run import GauntletNarrator
from bot.render.cards import Button, Card, Field
from bot.render.look import Lobby, Look, Panel
from bot.render.text import countdown, counted, escape, lines_within, ordinal, scored_place
from bot.store.battle.gauntlet import Try

SCORES = Button("gauntlet-scores", "Today's scores", emoji="🏅")


def rules(content: Content, _: Options) -> Card:
    text = (
        f"Win {len(content.stages)} ever harder fights in a row, the last against a boss. **Wounds and mana carry "
        "over.** An arrow (→) shows whom an enemy will hit next, so fell it, paralyse it or heal its target first."
    )
    between = (
        "The heroes still standing take turns to pick one of three rewards for the whole party. Gear lasts the run. "
        f"The fallen get up with {content.rising_hp} HP, and share in the reward."
    )
    score = (
        f"{content.fight_points} for each fight won, and up to {content.fight_points} more: for the harm done in a "
        "lost fight, or the HP left after the boss. The whole server meets the same enemies and rewards each UTC "
        "day. The first run that you start counts, even if you stop it."
    )
    fields = [Field("Between fights", between), Field("Score", score), *combat_fields(content.combat)]
    return Card("📜 The Gauntlet", text, colour=COLOUR, fields=fields)


def lobby(draft: Lobby) -> Panel:
    options: Options = draft.options
    lines = [unclaimed(draft)]
    if options.draw:
        boss = route_of(draft.content, options.draw)[-1].enemies[0]
        goal = f"Win {counted(len(draft.content.stages), 'fight')}, the last against **{escape(boss.name)}**."
        lines[:0] = [f"{enemy_face(boss)} {goal}", f"-# {options.day} · Your first run of the day counts."]
    return Panel(text="\n".join(filter(None, lines)), rows=[hero_select(draft)], extras=[SCORES])


def _standing(own: Try | None, session_id: int) -> str:
    if own is None:
        return "You have not run today, so your next run counts."
    first = "is still under way" if own.score is None else f"scored **{own.score}**"
    if own.session_id == session_id:
        return f"This run counts for you: it {first}."
    return f"Only your first run of the day counts, and it {first}. Any other is practice."


def scores_card(day: str, tries: Sequence[Try], user_id: int, session_id: int, next_day: float) -> Card:
    """Rank a day's tries, which come best first, for a member who asked from a session's message."""
    scores = [one.score for one in tries]
    lines = [
        f"⏳ {escape(one.name)} · under way"
        if one.score is None
        else f"{scored_place(scores.index(one.score) + 1, one.score)} {escape(one.name)} · **{one.score}**"
        for one in tries
    ]
    own = next((one for one in tries if one.user_id == user_id), None)
    yours = f"{_standing(own, session_id)}\nThe next Gauntlet opens {countdown(next_day)}."
    if own and own.score is not None:
        yours = f"You are **{ordinal(scores.index(own.score) + 1)}** of {len(tries):,}. {yours}"
    table = lines_within(lines, 2000) or "Nobody has run today."
    return Card(f"🏅 Gauntlet scores · {day}", table, colour=COLOUR, fields=[Field("You", yours)])


LOOK = Look(
    title="Battle",
    variant="Gauntlet",
    emoji="⚔️",
    colour=COLOUR,
    pitch="Five fights on one set of wounds, for today's best score.",
    players="1 to 4",
    minutes="10",
    tip=(
        "Win five fights in a row. Wounds and mana (💧) carry over.\n"
        "An arrow (→) shows whom an enemy hits next: fell it, paralyse it or heal them.\n"
        "A button's number is what it will do. Your first run of the day is the one that scores."
    ),
    command="/battle start rules:gauntlet",
    topic="gauntlet",
    narrator=GauntletNarrator,
    rules=rules,
    lobby=lobby,
    describe=describe,
    afterwards=[SCORES],
)
