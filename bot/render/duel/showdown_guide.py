"""Showdown's rules and lobby, worded from the numbers in play."""

from bot.games.duel.champions import Options, Pick
from bot.games.duel.clash import ABILITY, BEATS, GUARD, STRIKE, move_label
from bot.games.duel.roster import Champion, Content
from bot.language import tr, translated, trn
from bot.render.cards import Card, Choice, Field, Select
from bot.render.duel.guide import COLOUR
from bot.render.look import Lobby, Panel
from bot.render.text import applicable, clip, escape

ICONS = {STRIKE: "⚔️", GUARD: "🛡️", ABILITY: "✨"}


def triangle() -> str:
    labels = {move: f"{icon} {move_label(move)}" for move, icon in ICONS.items()}
    return "\n".join(
        tr("{move} beats {beaten}", move=labels[move], beaten=labels[beaten]) for move, beaten in BEATS.items()
    )


def move_name(champion: Champion, move: str) -> str:
    return f"{ICONS[move]} {escape(translated(champion.ability)) if move == ABILITY else move_label(move)}"


def traits(one: Champion) -> list[str]:
    """Word what sets a champion apart, unescaped."""
    return applicable(
        (one.shield, tr("Shield of {shield} absorbs Strikes", shield=one.shield)),
        (one.shield and one.mend, tr("A winning Guard mends {mend} shield", mend=one.mend)),
        (one.stuns, tr("{ability} cancels the foe's Ability", ability=translated(one.ability))),
        (one.curse, tr("{ability} drains {curse} HP every turn", ability=translated(one.ability), curse=one.curse)),
        (one.doubles, tr("{ability} doubles the next damage", ability=translated(one.ability))),
    )


def rules(content: Content, options: Options) -> Card:
    fields = []
    for name, one in content.champions.items():
        figures = tr(
            "⚔️ Strike {strike} · 🛡️ riposte {riposte} · {move_name} {power}",
            strike=one.strike,
            riposte=one.riposte,
            move_name=move_name(one, ABILITY),
            power=one.power,
        )
        lines = [figures, *map(escape, traits(one))]
        fields.append(
            Field(
                tr("{emoji} {name} · {hp} HP", emoji=one.emoji, name=escape(translated(name)), hp=one.hp),
                "\n".join(lines),
            )
        )
    text = trn(
        "Each turn you both choose a move in secret. Bring your foe to 0 HP to win.\n\n{triangle}\n\n"
        "A beaten move does nothing, and is 🔒 **locked** for its owner next turn. A winning "
        "Guard deals its riposte.\nTwo Strikes both land. So do two Abilities, unless only one of "
        "them cancels the other. If you both Guard, I pelt you for {pelt} each.\nA drain starts "
        "at once, lasts all game and does not stack.\nIf you fall together it is **sudden "
        "death**: the first move to beat the other wins. After {count} tie I toss a coin.",
        "Each turn you both choose a move in secret. Bring your foe to 0 HP to win.\n\n{triangle}\n\n"
        "A beaten move does nothing, and is 🔒 **locked** for its owner next turn. A winning "
        "Guard deals its riposte.\nTwo Strikes both land. So do two Abilities, unless only one of "
        "them cancels the other. If you both Guard, I pelt you for {pelt} each.\nA drain starts "
        "at once, lasts all game and does not stack.\nIf you fall together it is **sudden "
        "death**: the first move to beat the other wins. After {count} ties I toss a coin.",
        content.sudden_turns,
        triangle=triangle(),
        pelt=content.pelt,
    )
    return Card(tr("🤺 Showdown · Rules"), text, colour=COLOUR, fields=fields)


def lobby(draft: Lobby) -> Panel:
    content: Content = draft.content
    choices = [
        Choice(
            name,
            translated(name),
            clip(
                ". ".join(
                    [
                        tr("{hp} HP, {ability} {power}", hp=one.hp, ability=translated(one.ability), power=one.power),
                        *traits(one),
                    ]
                ),
                100,
            ),
            one.emoji,
        )
        for name, one in content.champions.items()
    ]
    return Panel(rows=[Select("pick", tr("Choose your champion"), choices)])


def describe(draft: Lobby, pick: Pick) -> str:
    return f"{draft.content.champions[pick.champion].emoji} {escape(translated(pick.champion))}"
