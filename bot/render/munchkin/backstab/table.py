"""Backstab's table, drawn from public facts alone, and the private card with the figures that it leaves out."""

from bot.games.munchkin.backstab.state import Table, View
from bot.games.munchkin.table import MERCHANT
from bot.render.cards import Button
from bot.render.look import DETAILS, Cast, Panel, Scene
from bot.render.munchkin.backstab import odds
from bot.render.munchkin.backstab.controls import open_moves
from bot.render.munchkin.race import leaders
from bot.render.munchkin.shared import AUTO_DRAW, icon
from bot.render.munchkin.standings import headline_name, standing
from bot.render.text import applicable, counted, escape

_EXTRAS = (Button("panel", "My hand", emoji="🎭"), AUTO_DRAW, DETAILS)
_CALLS = {"rivals": "help, heckle or lay a trick", "hero": "fight or flee", "merchant": "buy one thing, or nothing"}
_KEY = "👑 leads · ▶️ has the turn · 💭 is choosing · ✅ has chosen · 🤝 offers help · 📣 heckles, or has laid a trick"


def board(cast: Cast, scene: Scene, last_card: str) -> Panel:
    view: View = scene.view
    table, hero = view.table, headline_name(cast, view.table.hero)
    if table.phase == "merchant":
        top, card = ["### The Merchant calls", "Everyone may buy one thing."], MERCHANT
    elif table.phase in ("rivals", "hero"):
        top, card = matchup(view, hero), table.card
    else:
        top, card = _before_the_draw(view, hero, last_card), last_card
    live = scene.prompt is not None and not scene.revealing and (scene.prompt.together or bool(scene.legal))
    return Panel(
        _CALLS.get(table.phase, "draw a card"),
        "\n".join([*top, "", *_standings(cast, scene)]),
        rows=open_moves(cast, view, (table.waiting or [table.hero]) if live else []),
        extras=_EXTRAS,
        footer=f"Lv{view.content.goal} wins · round {table.round}/{view.content.rounds}",
        art=icon(card or cast.picks[table.hero].calling),
    )


def details(cast: Cast, scene: Scene) -> Panel:
    table: Table = scene.view.table
    lines = []
    for seat in _order(table):
        player, calling = table.players[seat], cast.picks[seat].calling
        health = f"❤️ {player.hp} HP" if player.hp else "👻 ghost"
        figures = [f"⚔️ force {player.force}", health, f"💰 {counted(player.coins, 'coin')}"]
        lines += [
            f"{icon(calling)} **{escape(cast.names[seat])}**{scene.tags[seat]} · level {player.level} {calling}",
            f"> {' · '.join([*figures, *applicable((player.potion, '🧪 potion'))])}",
        ]
    return Panel(text="\n".join(lines), footer=_KEY)


def matchup(view: View, hero: str) -> list[str]:
    """Head a fight: the monster, the roll that beats it, and what hangs on it."""
    table, content = view.table, view.content
    player, monster = table.players[table.hero], content.monsters[table.card]
    alone, helped = odds.least_roll(view, helped=False), odds.least_roll(view, helped=True)
    needs = f"**{hero}** has {player.force} + 🎲 and {_prospect(alone)}"
    if helped < alone and (table.phase == "rivals" or table.helpers):
        needs += f" alone; with help, **{_roll(helped)}** wins"
    lines = [f"### {table.card} · force {monster.force}", f"{needs}.", _stakes(view)]
    return lines + applicable((table.jeerers, "-# Any 📣 may hide a trick, and cut these odds."))


def _stakes(view: View) -> str:
    table, content = view.table, view.content
    player, monster = table.players[table.hero], content.monsters[table.card]
    loss = f"{monster.damage} HP"
    if monster.damage >= player.hp:
        loss = "the potion" if player.potion else "**all HP** 👻"
    if player.level + monster.levels >= content.goal:
        return f"🚨 **Win: the game!** Lose: {loss}"
    return f"-# Win: {counted(monster.levels, 'level')}, {counted(monster.loot, 'coin')} · Lose: {loss}"


def _roll(least: int) -> str:
    return {1: "any roll", 6: "a 6"}.get(least, f"{least}+")


def _prospect(least: int) -> str:
    return "**cannot win**" if least > 6 else f"wins on **{_roll(least)}**"


def _before_the_draw(view: View, hero: str, last_card: str) -> list[str]:
    to_go = view.content.goal - view.table.players[view.table.hero].level
    lines = [f"### {hero} to draw", f"**{counted(to_go, 'level')}** from victory."]
    return lines + applicable((last_card, f"-# Last card: {last_card}"))


def _order(table: Table) -> list[int]:
    """Rank as the rules would if the game ended now."""
    ranks = [(one.level, one.coins, one.hp, seat) for seat, one in enumerate(table.players)]
    return [rank[-1] for rank in sorted(ranks, reverse=True)]


def _mark(table: Table, seat: int) -> str:
    if seat in table.waiting:
        return "💭"
    if table.phase == "merchant" or (table.phase == "rivals" and seat != table.hero):
        return "✅"
    return "🤝" if seat in table.helpers else "📣" if seat in table.jeerers else ""


def _standings(cast: Cast, scene: Scene) -> list[str]:
    table: Table = scene.view.table
    ahead, shopping = leaders([player.level for player in table.players]), table.phase == "merchant"
    lines = []
    for seat in _order(table):
        player, sign = table.players[seat], icon(cast.picks[seat].calling)
        health = f"❤️{player.hp}" if player.hp else "👻"
        figures = f"💰{player.coins} {health}" if shopping else f"⚔️{player.force} {health}"
        line = standing(
            cast, seat, sign=sign, tag=scene.tags[seat], level=player.level, figures=figures,
            due=seat == table.hero and not shopping, leads=seat in ahead, mark=_mark(table, seat),
        )  # fmt: skip
        lines.append(line)
    return lines
