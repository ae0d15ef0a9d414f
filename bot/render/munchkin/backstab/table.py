"""Backstab's table, drawn from public facts alone, and the private card with the figures that it leaves out."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from bot.games.munchkin.backstab import doors, fight
from bot.games.munchkin.backstab.events import Fought
from bot.games.munchkin.backstab.moves import affordable, counter_prices, prices_open
from bot.games.munchkin.backstab.state import Player, Table, View
from bot.games.munchkin.table import MERCHANT
from bot.language import later, tr, translated, trn
from bot.render.cards import Button, Row, Select
from bot.render.lobby import worded
from bot.render.look import DETAILS, Cast, Panel, Scene
from bot.render.munchkin.backstab.controls import haggle, open_moves
from bot.render.munchkin.backstab.doors import against_the_boss, doorway, ignored_by_the_boss
from bot.render.munchkin.backstab.effects import gear_text
from bot.render.munchkin.backstab.matchup import face_of, matchup, short_card_name, short_title
from bot.render.munchkin.backstab.offers import offer_rows, offers_are_buttons, record_of
from bot.render.munchkin.race import leaders
from bot.render.munchkin.shared import auto_draw, icon
from bot.render.munchkin.standings import AFTER_THE_LEVEL, headline_name, standing
from bot.render.own_cards import USUAL_CARDS
from bot.render.text import applicable, escape, width_of

# A phone has room for these only beside the shorter rows of moves. My hand always has both.
_BESIDE_THE_MOVES = {"draw": [DETAILS], "rivals": [DETAILS], "counter": [DETAILS]}
_ASKS = {
    "free": later("helps free"),
    "coins": later("asks coins"),
    "gear": later("asks gear"),
    "level": later("asks a level"),
}
_CROWDED = 5
_LAST_ROUNDS = 3
_KEY = later(
    "👑 leads · ▶️ has the turn · 💭 is choosing · ✅ has chosen · 🤝 offers help · 📣 heckles, or has laid a trick"
)


def _head(cast: Cast, view: View, last_card: str, records: Mapping[int, str]) -> tuple[list[str], str]:
    """Return the lines that say what is happening now, and the card to show beside them."""
    table = view.table
    if table.phase == "merchant":
        return _stall_front(cast, view), MERCHANT
    if table.phase in ("rivals", "hero"):
        top = matchup(cast, view)
        if offers_are_buttons(view):  # A menu has the records in its choices.
            top += [f"-# 🤝 **{headline_name(cast, seat)}:** {record}" for seat, record in records.items()]
        return top, table.card
    if table.counter:
        return haggle(cast, view, table.counter), table.card
    if view.content.doors:
        return doorway(cast, view), doors.open_door(view).table.card
    return _before_the_draw(cast, view, last_card)


def board(cast: Cast, scene: Scene, last_card: str, fights: Sequence[Fought]) -> Panel:
    view: View = scene.view
    table = view.table
    records = {seat: record_of(cast, fights, seat) for seat in table.helpers if view.content.doors}
    top, card = _head(cast, view, last_card, records)
    # A full table with gear on show has no room for a blank line.
    gap = applicable((len(table.players) < _CROWDED or not (table.gear or view.content.doors), ""))
    return Panel(
        _call(view),
        "\n".join([*top, *gap, *_standings(cast, scene)]),
        rows=_controls(cast, scene, records),
        extras=[Button("panel", tr("My hand"))],
        footer=_small_print(cast, view),
        art=face_of(cast, card or cast.picks[table.hero].calling),
    )


def details(cast: Cast, scene: Scene, fights: Sequence[Fought]) -> Panel:
    table: Table = scene.view.table
    lines = []
    for seat in _order(table):
        player, calling = table.players[seat], cast.picks[seat].calling
        lines += [
            tr(
                "{emoji} **{name}**{tags} · level {level} {calling}",
                emoji=icon(calling),
                name=escape(cast.names[seat]),
                tags=scene.tags[seat],
                level=player.level,
                calling=translated(calling),
            ),
            f"> {figures_of(player)}",
        ]
        if seat in table.prices:
            lines.append(f"> 🤝 {tr(_ASKS[table.prices[seat]])}")
        borne = [f"{face_of(cast, card)} {cast.card_name(card)}" for card in [*player.gear, player.curse] if card]
        lines += applicable((borne, f"> {' · '.join(borne)}"))
        if scene.view.content.doors:
            known = [record_of(cast, fights, seat), against_the_boss(cast, scene.view, seat)]
            lines.append(f"> {' '.join(known)}".rstrip())
    # The table may be in a language that the reader does not know, so its head is repeated here.
    top = _head(cast, scene.view, "", {})[0] if scene.prompt else []
    return Panel(text="\n".join([*top, "", *lines]).strip(), footer=tr(_KEY))


def figures_of(player: Player) -> str:
    health = tr("❤️ {hp} HP", hp=player.hp) if player.hp else tr("👻 ghost")
    figures = [
        tr("⚔️ force {force}", force=player.force),
        health,
        f"💰 {trn('{count} coin', '{count} coins', player.coins)}",
    ]
    return " · ".join([*figures, *applicable((player.potion, tr("🧪 potion")))])


def _stall_front(cast: Cast, view: View) -> list[str]:
    lines, piece = [tr("### The Merchant calls"), tr("Everyone may buy one thing.")], view.table.gear
    if piece:
        lines.append(
            tr(
                "-# For sale: {card} ({effects})",
                card=short_title(cast, piece),
                effects=gear_text(view.content.gear[piece]),
            )
        )
        lines += ignored_by_the_boss(view, piece)
    if not all(affordable(view, seat) for seat in range(len(view.table.players))):
        lines[1] = tr("Those who can pay buy one thing.")
    return lines


def _call(view: View) -> str:
    table = view.table
    if table.phase == "merchant":
        return tr("buy one thing, or nothing")
    if table.phase == "counter":
        return tr("accept or refuse the counter-offer")
    if table.phase not in ("rivals", "hero"):
        return tr("pick a door") if view.content.doors else tr("draw a card")
    if table.phase == "rivals":
        can_help = any(prices_open(view, seat) for seat in table.waiting)
        return tr("help, heckle or lay a trick") if can_help else tr("heckle or lay a trick")
    if not fight.may_flee(view):
        return tr("fight the boss")
    if any(counter_prices(view, seat) for seat in table.helpers):
        return tr("take or counter an offer, fight alone or flee")
    return tr("take an offer, fight alone or flee") if table.helpers else tr("fight or flee")


def _controls(cast: Cast, scene: Scene, records: Mapping[int, str]) -> list[Row]:
    table: Table = scene.view.table
    live = scene.prompt is not None and not scene.revealing and (scene.prompt.together or bool(scene.legal))
    readers = fight.asked(scene.view) if table.phase == "rivals" else range(len(table.players))
    offers = offer_rows(cast, scene.view, records)
    *rows, last = open_moves(cast, scene.view, (table.waiting or [table.hero]) if live else [], readers, offers)
    assert not isinstance(last, Select)
    auto = [auto_draw()] if table.phase == "draw" and not scene.view.content.doors else []
    return [*rows, [*last, *auto, *worded(_BESIDE_THE_MOVES.get(table.phase, []))]]


def _small_print(cast: Cast, view: View) -> str:
    table, content = view.table, view.content
    rounds = tr("round {round}/{rounds}", round=table.round, rounds=content.rounds)
    if not content.loot:
        return tr("Lv{goal} wins · {rounds}", goal=content.goal, rounds=rounds)
    if table.card == table.boss:
        return rounds
    if (match := against_the_boss(cast, view, table.hero)) and content.rounds - table.round >= _LAST_ROUNDS:
        return match if len(table.players) >= _CROWDED else f"{headline_name(cast, table.hero)}: {match}"
    if (content.doors or table.phase in ("rivals", "hero")) and len(table.players) >= _CROWDED:
        return tr("{emoji} Lv{goal} · {rounds}", emoji=face_of(cast, table.boss), goal=content.goal - 1, rounds=rounds)
    return tr(
        "At Lv{goal}, beat {card}\n{rounds}", goal=content.goal - 1, card=short_title(cast, table.boss), rounds=rounds
    )


def _before_the_draw(cast: Cast, view: View, last_card: str) -> tuple[list[str], str]:
    """Return the top of the table, and the card to show beside it."""
    table, content = view.table, view.content
    heading, to_go = (
        tr("### {name} to draw", name=headline_name(cast, table.hero)),
        content.goal - table.players[table.hero].level,
    )
    if not content.loot:
        goal = trn("**{count} level** from victory.", "**{count} levels** from victory.", to_go)
    elif to_go > 1:
        goal = trn("**{count} level** from the boss.", "**{count} levels** from the boss.", to_go - 1)
    else:
        return [heading, tr("🚨 **The boss is behind this door.**")], table.boss
    return [
        heading,
        goal,
        *applicable((last_card, tr("-# Last card: {card}", card=short_card_name(cast, last_card)))),
    ], last_card


def _order(table: Table) -> list[int]:
    """Rank as the rules would if the game ended now."""
    ranks = [(one.level, one.coins, one.hp, seat) for seat, one in enumerate(table.players)]
    return [rank[-1] for rank in sorted(ranks, reverse=True)]


def _mark(view: View, seat: int) -> str:
    table = view.table
    if seat in table.waiting:
        return "💭"
    if table.phase == "merchant":
        return "✅" if affordable(view, seat) else ""
    if table.phase == "rivals" and seat in fight.asked(view):
        return "✅"
    return "🤝" if seat in table.helpers else "📣" if seat in table.jeerers else ""


def _figures(cast: Cast, view: View, seat: int) -> str:
    """Return what matters of a player now: their purse at the stall, their offer, or between fights their gear."""
    table, player = view.table, view.table.players[seat]
    health = f"❤️{player.hp}" if player.hp else "👻"
    if table.phase == "merchant":
        return f"💰{player.coins} {health}"
    if seat in table.prices:
        return f"· {tr(_ASKS[table.prices[seat]])}"
    if table.phase != "draw":
        return f"⚔️{player.force} {health}"
    worn = "".join(face_of(cast, piece) for piece in player.gear) if player.gear and player.hp else health
    return f"⚔️{player.force} {worn} {player.curse and face_of(cast, player.curse)}".rstrip()


def _standings(cast: Cast, scene: Scene) -> list[str]:
    view: View = scene.view
    table, levels = view.table, [player.level for player in view.table.players]
    crowned = [fight.crown(view.content, table.players)] if view.content.loot else leaders(levels)
    lines = []
    for seat in _order(table):
        mark, leads = _mark(view, seat), seat in crowned
        # A phone's line has room for one sign, so a mark takes the place of the others, except of the crown.
        sign, last = mark or icon(cast.picks[seat].calling), mark if leads else ""
        due, figures = seat == table.hero and table.phase != "merchant", _figures(cast, view, seat)
        # A server's face is long markup, so the figures are measured with the usual ones.
        after = _figures(replace(cast, own_cards=USUAL_CARDS), view, seat) + (" 👑" if leads and (due or mark) else "")
        line = standing(
            cast, seat, sign=sign, tag="" if mark else scene.tags[seat], level=levels[seat], figures=figures, due=due,
            leads=leads, mark=last, width=int(AFTER_THE_LEVEL - width_of(after)),
        )  # fmt: skip
        lines.append(line)
    return lines
