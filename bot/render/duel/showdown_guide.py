"""Showdown's rules and lobby, worded from the numbers in play."""

from bot.games.duel.champions import Options, Pick
from bot.games.duel.clash import ABILITY, BEATS, GUARD, STRIKE
from bot.games.duel.roster import Champion, Content
from bot.render.cards import Card, Choice, Field, Select
from bot.render.duel.guide import COLOUR
from bot.render.look import Lobby, Panel
from bot.render.text import applicable, clip, counted, escape

ICONS = {STRIKE: "⚔️", GUARD: "🛡️", ABILITY: "✨"}
TRIANGLE = "\n".join(
    f"{ICONS[move]} {move.title()} beats {ICONS[beaten]} {beaten.title()}" for move, beaten in BEATS.items()
)
CYCLE = " beats ".join(ICONS[move] for move in (GUARD, STRIKE, ABILITY, GUARD))


def move_name(champion: Champion, move: str) -> str:
    return f"{ICONS[move]} {escape(champion.ability) if move == ABILITY else move.title()}"


def traits(one: Champion) -> list[str]:
    """Word what sets a champion apart, unescaped."""
    return applicable(
        (one.shield, f"Shield of {one.shield} absorbs Strikes"),
        (one.shield and one.mend, f"A winning Guard mends {one.mend} shield"),
        (one.stuns, f"{one.ability} cancels the foe's Ability"),
        (one.curse, f"{one.ability} drains {one.curse} HP every turn"),
        (one.doubles, f"{one.ability} doubles the next damage"),
    )


def rules(content: Content, options: Options) -> Card:
    fields = []
    for name, one in content.champions.items():
        figures = f"⚔️ Strike {one.strike} · 🛡️ riposte {one.riposte} · {move_name(one, ABILITY)} {one.power}"
        lines = [figures, *map(escape, traits(one))]
        fields.append(Field(f"{one.emoji} {escape(name)} · {one.hp} HP", "\n".join(lines)))
    text = (
        f"Each turn you both choose a move in secret. Bring your foe to 0 HP to win.\n\n{TRIANGLE}\n\n"
        "A beaten move does nothing, and is 🔒 **locked** for its owner next turn. A winning Guard deals its riposte.\n"
        "Two Strikes both land. So do two Abilities, unless only one of them cancels the other. "
        f"If you both Guard, I pelt you for {content.pelt} each.\n"
        "A drain starts at once, lasts all game and does not stack.\n"
        "If you fall together it is **sudden death**: the first move to beat the other wins. "
        f"After {counted(content.sudden_turns, 'tie')} I toss a coin."
    )
    return Card("🤺 Showdown · Rules", text, colour=COLOUR, fields=fields)


def lobby(draft: Lobby) -> Panel:
    content: Content = draft.content
    choices = [
        Choice(name, name, clip(". ".join([f"{one.hp} HP, {one.ability} {one.power}", *traits(one)]), 100), one.emoji)
        for name, one in content.champions.items()
    ]
    return Panel(rows=[Select("pick", "Choose your champion", choices)])


def describe(draft: Lobby, pick: Pick) -> str:
    return f"{draft.content.champions[pick.champion].emoji} {escape(pick.champion)}"
