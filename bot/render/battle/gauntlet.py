"""The Gauntlet's rules and lobby."""

from msgspec.structs import replace

from bot.games.battle.gauntlet import Options
from bot.games.battle.route import Content, route_of, split_draw, twisted
from bot.games.battle.twists import PLAIN
from bot.language import later, tr, trn
from bot.render.battle import shortcuts
from bot.render.battle.figures import COLOUR, enemy_face
from bot.render.battle.guide import combat_fields, describe, hero_select, unclaimed
from bot.render.battle.map import map_button
from bot.render.battle.names import shown
from bot.render.battle.run import GauntletNarrator, score_so_far, twist_line
from bot.render.cards import Card, Field
from bot.render.look import Lobby, Look, Panel
from bot.render.text import escape


def rules(content: Content, options: Options) -> Card:
    _, twist = split_draw(content, options.draw)
    content = twisted(content, twist)
    text = trn(
        "Win {count} ever harder fight in a row, the last against a boss. **Wounds and mana "
        "carry over.** An arrow (→) shows whom an enemy will hit next, so fell it, paralyse it "
        "or heal its target first.",
        "Win {count} ever harder fights in a row, the last against a boss. **Wounds and mana "
        "carry over.** An arrow (→) shows whom an enemy will hit next, so fell it, paralyse it "
        "or heal its target first.",
        len(content.stages),
    )
    between = tr(
        "The heroes still standing take turns to pick a reward for the whole party. Gear lasts "
        "the run. The fallen get up with {rising_hp} HP, and share in the reward.",
        rising_hp=content.rising_hp,
    )
    score = tr(
        "{fight_points} for each fight won, and up to {fight_points} more: for the harm done in "
        "a lost fight, or the HP left after the boss. Everyone meets the same enemies and "
        "rewards each day, which the lobby's **Map** shows. The first run that you start counts, "
        "even if you stop it. If the run goes on without you, you get no score.",
        fight_points=content.fight_points,
    )
    fields = [Field(tr("Between fights"), between), Field(tr("Score"), score), *combat_fields(content.combat)]
    fields.append(Field(tr("Shortcuts"), tr(shortcuts.RULES)))
    if twist is not PLAIN:
        fields.insert(0, Field(tr("The twist, which overrules the rest"), twist_line(twist)))
    return Card(tr("📜 The Gauntlet"), text, colour=COLOUR, fields=fields)


def _twisted_party(draft: Lobby) -> Lobby:
    _, twist = split_draw(draft.content, draft.options.draw)
    return replace(draft, options=replace(draft.options, party=tuple(map(twist.hero, draft.options.party))))


def lobby(draft: Lobby) -> Panel:
    options: Options = draft.options
    lines = [unclaimed(draft)]
    if options.draw:
        route, twist = split_draw(draft.content, options.draw)
        boss = route_of(twisted(draft.content, twist), route)[-1].enemies[0]
        goal = trn(
            "Win {count} fight, the last against **{shown}**.",
            "Win {count} fights, the last against **{shown}**.",
            len(draft.content.stages),
            shown=escape(shown(boss.name)),
        )
        today = "" if twist is PLAIN else twist_line(twist)
        lines[:0] = [
            today,
            f"{enemy_face(boss)} {goal}",
            tr("-# {day} · Your first run of the day counts.", day=options.day),
        ]
    return Panel(text="\n".join(filter(None, lines)), rows=[hero_select(_twisted_party(draft))], extras=[map_button()])


LOOK = Look(
    title=later("Battle"),
    variant=later("Gauntlet"),
    emoji="⚔️",
    colour=COLOUR,
    pitch=later("Five fights on one set of wounds, for today's best score."),
    players="1–4",
    minutes="5",
    tip=(
        later(
            "Win five fights in a row. Wounds and mana (💧) carry over.\nAn arrow (→) shows whom an "
            "enemy hits next: fell it, paralyse it or heal them.\nA button's number is what it will "
            "do. Your first run of the day is the one that scores."
        )
    ),
    command="/battle start rules:gauntlet",
    topic="gauntlet",
    narrator=GauntletNarrator,
    rules=rules,
    lobby=lobby,
    describe=describe,
    cut_short=score_so_far,
)
