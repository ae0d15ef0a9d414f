"""My hand: the private card that holds a seat's tricks, gear and curse, and every move that the seat can make."""

from collections.abc import Sequence

from bot.games.munchkin.backstab import doors, fight, gear
from bot.games.munchkin.backstab.moves import answer_of, exclusion_of, plan_of, prices_open
from bot.games.munchkin.backstab.state import View
from bot.render.cards import BLUE, Button, Choice, Row, Select
from bot.render.look import DETAILS, Cast, Panel
from bot.render.munchkin.backstab.controls import haggle, helpers_risk, open_moves
from bot.render.munchkin.backstab.doors import against_the_boss, doorway, ignored_by_the_boss
from bot.render.munchkin.backstab.effects import dice_text, effects_text, gear_text, trick_text
from bot.render.munchkin.backstab.matchup import face_of, headline, short_title
from bot.render.munchkin.backstab.offers import FOR_PRICE, offer_rows, to_win
from bot.render.munchkin.backstab.table import figures_of
from bot.render.munchkin.shared import AUTO_DRAW
from bot.render.text import applicable, clip, counted, listed

_WHEN = {True: "For your own fight", False: "For a rival's fight"}
_MENU = 25
_ROWS = 5
_ANSWERS = {
    "heckle": "You heckle.",
    "pass": "You pass.",
    "buy-force": "You buy force.",
    "buy-trick": "You buy a trick.",
    "buy-potion": "You buy a potion.",
    "buy-gear": "You buy the gear.",
}


def hand(cast: Cast, view: View, seat: int, legal: Sequence[str]) -> Panel:
    """Lead with the choice in hand, if there is one, and then fold away what has no bearing on it."""
    choosing = bool(legal) and (view.table.phase != "draw" or view.content.doors)
    if choosing and view.table.phase != "merchant":
        tricks = _tricks_for_now(cast, view, seat)
    else:
        tricks = [*_tricks(cast, view, seat, own=False), *_tricks(cast, view, seat, own=True)]
    if len(view.hand) == view.content.most_tricks:
        tricks.append(f"-# A new trick pushes out {view.hand[0]}.")
    blocks = [
        _moment(cast, view, seat) if choosing else _receipt(view, seat),
        tricks or ["Your sleeves are empty."],
        [*(_outfit_in_brief if choosing else _outfit)(cast, view, seat), *_curse(view, seat)],
    ]
    if (match := against_the_boss(cast, view, seat)) and (not choosing or view.table.phase == "merchant"):
        blocks.append([f"-# You: {match}"])
    rows = _moves(cast, view, seat, legal)
    extras = [DETAILS] if view.content.doors else [AUTO_DRAW, DETAILS]
    return Panel(
        text="\n\n".join("\n".join(lines) for lines in blocks if lines),
        rows=rows,
        extras=[] if len(rows) == _ROWS or (choosing and view.table.phase == "rivals") else extras,
        footer=figures_of(view.table.players[seat]),
    )


def _moment(cast: Cast, view: View, seat: int) -> list[str]:
    if view.table.phase == "draw":
        shown = doors.open_door(view)
        return [*doorway(cast, view), *_appraisal(cast, shown, seat), *_openings(shown)]
    if view.table.phase == "counter" and view.table.counter:
        trick = answer_of(view.answer).trick
        lie = applicable((trick, f"🎭 Your offer is false. Accept, and **{trick}** strikes; refuse, and you keep it."))
        return [*haggle(cast, view, view.table.counter), *lie, *_appraisal(cast, view, seat)]
    if view.table.phase != "merchant":
        return [*headline(cast, view, seat), *_helping(view, seat), *_appraisal(cast, view, seat)]
    revived = view.content.revival(view.callings[seat])
    potion = f"-# 🧪 A potion revives you once, at {revived} HP."
    ignored = ignored_by_the_boss(view, view.table.gear) if view.table.gear else []
    return ["### The Merchant calls", *_appraisal(cast, view, seat), *ignored, potion]


def _openings(shown: View) -> list[str]:
    """Say which of the hero's tricks would improve the fight behind the open door."""
    alone = fight.odds(shown).chance
    better = [name for name in dict.fromkeys(shown.hand) if fight.odds(shown, trick=name).chance > alone]
    return [f"💡 With **{name}** your chance alone is {to_win(shown, trick=name)}." for name in better]


def _helping(view: View, seat: int) -> list[str]:
    """Return a helper's stakes in version 1, whose button has no room for them, and warn of a fall in either."""
    if view.table.phase != "rivals" or not prices_open(view, seat):
        return []
    if not view.content.loot:
        coins = counted(fight.helper_share(view, seat, "coins").coins, "coin")
        return [f"-# If you help, a win pays {coins} and a trick. {helpers_risk(view, seat)}"]
    falls = fight.damage(view, seat) >= view.table.players[seat].hp
    return [f"-# ⚠️ Help with care. {helpers_risk(view, seat)}"] if falls else []


def _receipt(view: View, seat: int) -> list[str]:
    """Say what a seat has chosen, or else why it is not asked."""
    table = view.table
    if view.counter_trick:
        return [f"✅ You play {view.counter_trick} if your counter-offer is accepted."]
    if table.counter and table.counter.helper == seat and seat not in table.helpers:
        return ["✅ You refused the counter-offer, so your offer is withdrawn."]
    if view.answer:
        return [f"✅ {_ANSWERS.get(view.answer) or _answer(view)}"]
    why = exclusion_of(view, seat) if table.waiting and seat not in table.waiting else None
    return [why] if why else []


def _answer(view: View) -> str:
    _, trick, price = answer_of(view.answer)
    if not trick:
        return f"You offer help {FOR_PRICE[price]}."
    if view.content.tricks[trick].effect == "betray":
        return f"You lay {trick}, and seem to offer help {FOR_PRICE[price]}."
    return f"You lay {trick}."


def _appraisal(cast: Cast, view: View, seat: int) -> list[str]:
    """Say what the piece on show is worth to this seat."""
    content, calling, player, piece = view.content, view.classes[seat], view.table.players[seat], view.table.gear
    if not piece:
        return []
    name = f"{short_title(cast, piece)} ({gear_text(content.gear[piece])})"
    if gear.would_wear(content, calling, player, piece):
        if not (gain := gear.force_gain(content, calling, player, piece)):
            return [f"-# {name} would not change your force."]
        # A win lifts the curse before the piece goes on, and a purchase does not.
        worn = gear.wearing(content, player, piece)
        at_once = gear.added_force(content, calling, worn) - gear.added_force(content, calling, player)
        when = ", once your curse is lifted" if view.table.phase == "merchant" and at_once != gain else ""
        return [f"-# {name} would give you {abs(gain)} {'more' if gain > 0 else 'less'} force{when}."]
    if view.table.phase == "merchant":
        return [f"-# {name} is no better than what you wear."]
    return [f"-# {name} would be a spare, worth {counted(gear.spare_price(content, piece), 'coin')} to you."]


def _tricks(cast: Cast, view: View, seat: int, *, own: bool) -> list[str]:
    lines = [_trick(cast, view, seat, name) for name in view.hand if view.content.tricks[name].own == own]
    return [f"-# {_WHEN[own]}", *lines] if lines else []


def _tricks_for_now(cast: Cast, view: View, seat: int) -> list[str]:
    """Describe the tricks for this seat's side of the fight, and only name the others."""
    own = seat == view.table.hero
    lines = [_trick(cast, view, seat, name) for name in view.hand if view.content.tricks[name].own == own]
    others = [name for name in view.hand if view.content.tricks[name].own != own]
    return [*lines, f"-# {_WHEN[not own]}: {listed(others)}"] if others else lines


def _trick(cast: Cast, view: View, seat: int, name: str) -> str:
    return f"{face_of(cast, name)} **{name}**: {_effect(view, seat, name)}"


def _effect(view: View, seat: int, name: str) -> str:
    """Say what a trick would do in this seat's hands, and in its own fight what another die comes to."""
    table, content = view.table, view.content
    if content.tricks[name].effect == "reroll" and seat == table.hero and table.phase in ("rivals", "hero"):
        luck = fight.odds(view, trick=name).luck
        return dice_text(luck) if luck > 0 else f"cancel a die of bad luck: {dice_text(luck)}"
    return trick_text(content, name, view.callings[seat], table.players[seat].level)


def _outfit_in_brief(cast: Cast, view: View, seat: int) -> list[str]:
    worn = [short_title(cast, piece) for piece in view.table.players[seat].gear]
    return [f"-# You wear {listed(worn)}."] if worn else []


def _outfit(cast: Cast, view: View, seat: int) -> list[str]:
    content, player = view.content, view.table.players[seat]
    if not content.loot:
        return []
    if not player.gear:
        return ["-# You wear no gear. Every monster shows a piece to win."]
    pieces = [f"{face_of(cast, one)} **{cast.card_name(one)}**: {gear_text(content.gear[one])}" for one in player.gear]
    sets = [
        f"✨ **{name} set**, {count} pieces: +{(count - 1) * content.loot.set_force} force"
        for name, count in gear.sets_working(content, player).items()
        if count > 1
    ]
    return ["-# You wear", *pieces, *sets]


def _curse(view: View, seat: int) -> list[str]:
    if not (name := view.table.players[seat].curse):
        return []
    curse = view.content.curses[name]
    return [f"-# {curse.emoji} **{name}**: {effects_text(curse.effects)}, until you win or help to win."]


def _moves(cast: Cast, view: View, seat: int, legal: Sequence[str]) -> list[Row]:
    if not legal:
        return []
    tricky = [move for move in legal if view.table.phase == "hero" and plan_of(move).trick]
    plans = [_plan(cast, view, move) for move in tricky if not plan_of(move).counter]
    counters = [_plan(cast, view, move) for move in tricky if plan_of(move).counter]
    # The controls of a message must differ in their actions, though a menu plays its choice and not its argument.
    secret = [Select("move:trick", "Use a trick", plans)] if plans else _lays(cast, view, legal)
    for start in range(0, len(counters), _MENU)[:2]:  # A message has room for two such menus.
        prompt = "⚖️ More counter-offers with a trick" if start else "⚖️ Counter-offer with a trick"
        secret.append(Select(f"move:haggle{start}", prompt, counters[start : start + _MENU]))
    return [*secret, *open_moves(cast, view, [seat], [seat], offer_rows(cast, view, {}, compact=bool(counters)))]


def _lays(cast: Cast, view: View, legal: Sequence[str]) -> list[Row]:
    """Return a button for each trick that can be laid, and a menu for those that must name a price."""
    buttons, priced = [], []
    for move in legal:
        if not move.startswith("lay:"):
            continue
        _, trick, price = answer_of(move)
        if view.content.loot and view.content.tricks[trick].effect == "betray":
            priced.append(Choice(move, f"{trick}: seem to help {FOR_PRICE[price]}", emoji=face_of(cast, trick)))
        else:
            buttons.append(Button(f"move:{move}", f"Lay {trick}", BLUE, face_of(cast, trick)))
    rows: list[Row] = [buttons] if buttons else []
    return [*rows, Select("move:false", "🎭 Make a false offer", priced)] if priced else rows


def _plan(cast: Cast, view: View, move: str) -> Choice:
    flees, helper, trick, counter = plan_of(move)
    effect = clip(_effect(view, view.table.hero, trick), 100)
    if flees:
        return Choice(move, f"{trick}: flee", effect)
    deed = "fight alone"
    if helper is not None:
        deed = f"with {clip(cast.names[helper], 32)} {FOR_PRICE[counter or view.table.price(helper)]}"
    return Choice(move, f"{trick}: {deed} · {to_win(view, helper, trick)}", effect)
