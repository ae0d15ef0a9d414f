"""Backstab's board, drawn from public facts alone, and the private card that holds a seat's tricks."""

from collections.abc import Sequence

from bot.games.munchkin.backstab.moves import moves_of, plan_of
from bot.games.munchkin.backstab.state import View
from bot.render.cards import BLUE, GREEN, Button, Choice, Field, Row, Select
from bot.render.look import Cast, Panel, Scene
from bot.render.munchkin.backstab import guide
from bot.render.munchkin.shared import AUTO_DRAW, icon
from bot.render.text import INDENT, applicable, clip, counted, escape, fields_of, listed

_EXTRAS = (Button("panel", "My hand", emoji="🎭"), AUTO_DRAW)
_ANSWERS = {
    "help": "You offer help.",
    "heckle": "You heckle.",
    "pass": "You pass.",
    "buy-force": "You buy force.",
    "buy-trick": "You buy a trick.",
    "buy-potion": "You buy a potion.",
}


def board(cast: Cast, scene: Scene) -> Panel:
    view: View = scene.view
    table = view.table
    fields = fields_of("Standings", [_standing(cast, view, seat, tag) for seat, tag in enumerate(scene.tags)])
    call, situation = _situation(cast, view)
    live = scene.prompt is not None and not scene.revealing and (scene.prompt.together or bool(scene.legal))
    asked = (table.waiting or [table.hero]) if live else []
    possible = {f"move:{move}" for seat in asked for move in moves_of(view, seat)}
    rows = [
        [Button(one.action, one.label, one.style, one.emoji, disabled=one.action not in possible) for one in row]
        for row in _open_moves(cast, view)
    ]
    footer = f"First to level {view.content.goal} · round {table.round} of {view.content.rounds}"
    return Panel(call, fields=[*fields, *situation], rows=rows, extras=_EXTRAS, footer=footer)


def hand(cast: Cast, view: View, seat: int, legal: Sequence[str]) -> Panel:
    content, calling = view.content, view.callings[seat]
    fields = []
    for own, heading in ((False, "For a rival's fight"), (True, "For your own fight")):
        held = [name for name in view.hand if content.tricks[name].own == own]
        lines = [f"**{name}**: {guide.effect_of(content.tricks[name], calling)}" for name in held]
        fields += fields_of(heading, lines) if lines else []
    rows: list[Row] = []
    if lays := [move for move in legal if move.startswith("lay:")]:
        rows.append([Button(f"move:{move}", f"Lay {move.removeprefix('lay:')}", BLUE, "🎭") for move in lays])
    if view.table.phase == "hero" and (plans := [_plan(cast, view, move) for move in legal if plan_of(move).trick]):
        rows.append(Select("move", "Use a trick", plans))
    if legal:
        offered = ([one for one in row if one.action.removeprefix("move:") in legal] for row in _open_moves(cast, view))
        rows += filter(None, offered)
    status = [f"You hold {len(view.hand)} of {counted(content.most_tricks, 'trick')}."]
    if view.answer:
        answer = _ANSWERS.get(view.answer) or f"You lay {view.answer.removeprefix('lay:')}."
        status.insert(0, f"✅ {answer}")
    elif legal and view.table.phase in ("rivals", "hero"):
        status = [*_matchup(cast, view), *status]
    full = len(view.hand) == content.most_tricks
    footer = f"Your hand is full: a new trick pushes out {view.hand[0]}." if full else ""
    return Panel(text="\n".join(status), fields=fields, rows=rows, footer=footer)


def _plan(cast: Cast, view: View, move: str) -> Choice:
    plan = plan_of(move)
    deed = "fight alone" if plan.helper is None else f"fight with {clip(cast.names[plan.helper], 40)}"
    effect = guide.effect_of(view.content.tricks[plan.trick], view.callings[view.table.hero])
    return Choice(move, f"{plan.trick}: flee" if plan.flees else f"{plan.trick}: {deed}", effect)


def _open_moves(cast: Cast, view: View) -> list[list[Button]]:
    """Give the buttons for the moves that need no secret."""
    table, wares = view.table, view.content.wares
    if table.phase == "rivals":
        help_, heckle = Button("move:help", "Help", GREEN, "🤝"), Button("move:heckle", "Heckle", BLUE, "📣")
        return [[help_, heckle, Button("move:pass", "Pass")]]
    if table.phase == "merchant":
        stall = [
            Button("move:buy-force", f"Force · {wares.force.price}", GREEN, "💪"),
            Button("move:buy-trick", f"Trick · {wares.trick.price}", BLUE, "🎭"),
            Button("move:buy-potion", f"Potion · {wares.potion.price}", BLUE, "🧪"),
        ]
        return [[*stall, Button("move:pass", "Buy nothing")]]
    if table.phase == "hero":
        alone = [Button("move:fight", "Fight alone", BLUE, "⚔️"), Button("move:flee", "Flee", emoji="🏃")]
        teams = [
            Button(f"move:team:{seat}", f"Fight with {clip(cast.names[seat], 24)}", GREEN, "🤝")
            for seat in table.helpers
        ]
        return [alone, teams] if teams else [alone]
    return [[Button("move:draw", "Draw", BLUE, "🎴")]]


def _winning_rolls(margin: int) -> str:
    """Say what the die must show, given the hero's lead before it."""
    return "any" if margin >= 0 else "none" if margin <= -6 else "6" if margin == -5 else f"{1 - margin}+"


def _matchup(cast: Cast, view: View) -> list[str]:
    table = view.table
    force, monster = table.players[table.hero].force, view.content.monsters[table.card]
    margin = force - monster.force
    rolls = [f"**{_winning_rolls(margin)}** alone"]
    if margin < 0 and (table.phase == "rivals" or table.helpers):
        rolls.append(f"**{_winning_rolls(margin + view.content.help)}** with help")
    return [
        f"⚔️ **{escape(cast.names[table.hero])}**: force {force} + a die must top the {table.card}'s {monster.force}.",
        f"🎲 Winning rolls, before tricks: {', '.join(rolls)}.",
        f"⚖️ At stake: {guide.stakes(monster)}.",
    ]


def _situation(cast: Cast, view: View) -> tuple[str, list[Field]]:
    """Give the call to whoever must act, and what they need to know, which goes just above the buttons."""
    table, content = view.table, view.content
    if table.phase not in ("rivals", "hero", "merchant"):
        return "draw a card", []
    waiting = f"⏳ Waiting for {listed(escape(cast.names[seat]) for seat in table.waiting)}."
    if table.phase == "merchant":
        return "buy one thing, or nothing", fields_of("The Merchant's stall", [*guide.stall(content), waiting])
    fight = fields_of("The fight", _matchup(cast, view))
    if table.phase == "rivals":
        lines = guide.rivals_choices(content)
        if any(not table.players[one].hp for one in table.waiting):
            lines.append("👻 A ghost cannot help, or pretend to.")
        return "help, heckle or lay a trick", [*fight, *fields_of("Rivals choose in secret", [*lines, waiting])]
    jeerers = listed(escape(cast.names[seat]) for seat in table.jeerers)
    lines = applicable(
        (jeerers, f"📣 {jeerers} may have laid a trick."),
        (table.helpers, "🤝 A helper takes the loot, and may be a false friend."),
    )
    lines += [f"🏃 {guide.fleeing(content)}", "🎭 Add a trick from **My hand**."]
    return "fight or flee", [*fight, *fields_of("The hero chooses", lines)]


def _standing(cast: Cast, view: View, seat: int, tag: str) -> str:
    player, calling = view.table.players[seat], cast.picks[seat].calling
    sign = "▶️" if seat == view.table.hero else icon(calling) if player.hp else "👻"
    health = " ".join([f"{player.hp} HP" if player.hp else "ghost", *applicable((player.potion, "🧪"))])
    return (
        f"{sign} **{escape(cast.names[seat])}**{tag} · {calling}, **level {player.level}**\n"
        f"{INDENT}force {player.force} · {health} · {counted(player.coins, 'coin')}"
    )
