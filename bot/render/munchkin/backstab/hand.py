"""My hand: the private card that holds a seat's tricks, gear and curse, and every move that the seat can make."""

from collections.abc import Sequence

from bot.games.munchkin.backstab import doors, fight, gear
from bot.games.munchkin.backstab.moves import answer_of, exclusion_of, plan_of, prices_open
from bot.games.munchkin.backstab.state import View
from bot.language import later, tr, translated, trn
from bot.render.cards import BLUE, Button, Choice, Row, Select
from bot.render.look import DETAILS, Cast, Panel
from bot.render.munchkin.backstab.controls import haggle, helpers_risk, open_moves
from bot.render.munchkin.backstab.doors import against_the_boss, doorway, ignored_by_the_boss
from bot.render.munchkin.backstab.effects import dice_text, effects_text, gear_text, trick_text
from bot.render.munchkin.backstab.matchup import face_of, headline, short_title
from bot.render.munchkin.backstab.offers import FOR_PRICE, offer_rows, to_win
from bot.render.munchkin.backstab.table import figures_of
from bot.render.munchkin.shared import auto_draw
from bot.render.text import applicable, clip, listed

_WHEN = {True: later("For your own fight"), False: later("For a rival's fight")}
_MENU = 25
_ROWS = 5
_ANSWERS = {
    "heckle": later("You heckle."),
    "pass": later("You pass."),
    "buy-force": later("You buy force."),
    "buy-trick": later("You buy a trick."),
    "buy-potion": later("You buy a potion."),
    "buy-gear": later("You buy the gear."),
}


def hand(cast: Cast, view: View, seat: int, legal: Sequence[str]) -> Panel:
    """Lead with the choice in hand, if there is one, and then fold away what has no bearing on it."""
    choosing = bool(legal) and (view.table.phase != "draw" or view.content.doors)
    if choosing and view.table.phase != "merchant":
        tricks = _tricks_for_now(cast, view, seat)
    else:
        tricks = [*_tricks(cast, view, seat, own=False), *_tricks(cast, view, seat, own=True)]
    if len(view.hand) == view.content.most_tricks:
        tricks.append(tr("-# A new trick pushes out {hand}.", hand=translated(view.hand[0])))
    blocks = [
        _moment(cast, view, seat) if choosing else _receipt(view, seat),
        tricks or [tr("Your sleeves are empty.")],
        [*(_outfit_in_brief if choosing else _outfit)(cast, view, seat), *_curse(view, seat)],
    ]
    if (match := against_the_boss(cast, view, seat)) and (not choosing or view.table.phase == "merchant"):
        blocks.append([tr("-# You: {match}", match=match)])
    rows = _moves(cast, view, seat, legal)
    extras = [DETAILS] if view.content.doors else [auto_draw(), DETAILS]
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
        lie = applicable(
            (
                trick,
                tr(
                    "🎭 Your offer is false. Accept, and **{trick}** strikes; refuse, and you keep it.",
                    trick=translated(trick),
                ),
            )
        )
        return [*haggle(cast, view, view.table.counter), *lie, *_appraisal(cast, view, seat)]
    if view.table.phase != "merchant":
        return [*headline(cast, view, seat), *_helping(view, seat), *_appraisal(cast, view, seat)]
    revived = view.content.revival(view.callings[seat])
    potion = tr("-# 🧪 A potion revives you once, at {revived} HP.", revived=revived)
    ignored = ignored_by_the_boss(view, view.table.gear) if view.table.gear else []
    return [tr("### The Merchant calls"), *_appraisal(cast, view, seat), *ignored, potion]


def _openings(shown: View) -> list[str]:
    """Say which of the hero's tricks would improve the fight behind the open door."""
    alone = fight.odds(shown).chance
    better = [name for name in dict.fromkeys(shown.hand) if fight.odds(shown, trick=name).chance > alone]
    return [
        tr("💡 With **{name}** your chance alone is {chance}.", name=translated(name), chance=to_win(shown, trick=name))
        for name in better
    ]


def _helping(view: View, seat: int) -> list[str]:
    """Return a helper's stakes in version 1, whose button has no room for them, and warn of a fall in either."""
    if view.table.phase != "rivals" or not prices_open(view, seat):
        return []
    if not view.content.loot:
        coins = trn("{count} coin", "{count} coins", fight.helper_share(view, seat, "coins").coins)
        return [
            tr("-# If you help, a win pays {coins} and a trick. {risk}", coins=coins, risk=helpers_risk(view, seat))
        ]
    falls = fight.damage(view, seat) >= view.table.players[seat].hp
    return [tr("-# ⚠️ Help with care. {risk}", risk=helpers_risk(view, seat))] if falls else []


def _receipt(view: View, seat: int) -> list[str]:
    """Say what a seat has chosen, or else why it is not asked."""
    table = view.table
    if view.counter_trick:
        return [
            tr(
                "✅ You play {counter_trick} if your counter-offer is accepted.",
                counter_trick=translated(view.counter_trick),
            )
        ]
    if table.counter and table.counter.helper == seat and seat not in table.helpers:
        return [tr("✅ You refused the counter-offer, so your offer is withdrawn.")]
    if view.answer:
        return [f"✅ {tr(_ANSWERS[view.answer]) if view.answer in _ANSWERS else _answer(view)}"]
    why = exclusion_of(view, seat) if table.waiting and seat not in table.waiting else None
    return [why] if why else []


def _answer(view: View) -> str:
    _, trick, price = answer_of(view.answer)
    if not trick:
        return tr("You offer help {for_price}.", for_price=tr(FOR_PRICE[price]))
    if view.content.tricks[trick].effect == "betray":
        return tr(
            "You lay {trick}, and seem to offer help {for_price}.",
            trick=translated(trick),
            for_price=tr(FOR_PRICE[price]),
        )
    return tr("You lay {trick}.", trick=translated(trick))


def _appraisal(cast: Cast, view: View, seat: int) -> list[str]:
    """Say what the piece on show is worth to this seat."""
    content, calling, player, piece = view.content, view.classes[seat], view.table.players[seat], view.table.gear
    if not piece:
        return []
    gear_name = f"{short_title(cast, piece)} ({gear_text(content.gear[piece])})"
    if gear.would_wear(content, calling, player, piece):
        if not (gain := gear.force_gain(content, calling, player, piece)):
            return [tr("-# {gear_name} would not change your force.", gear_name=gear_name)]
        # A win lifts the curse before the piece goes on, and a purchase does not.
        worn = gear.wearing(content, player, piece)
        at_once = gear.added_force(content, calling, worn) - gear.added_force(content, calling, player)
        if view.table.phase == "merchant" and at_once != gain:
            if gain > 0:
                return [
                    tr(
                        "-# {gear_name} would give you {gain} more force, once your curse is lifted.",
                        gear_name=gear_name,
                        gain=gain,
                    )
                ]
            return [
                tr(
                    "-# {gear_name} would give you {gain} less force, once your curse is lifted.",
                    gear_name=gear_name,
                    gain=abs(gain),
                )
            ]
        return [
            tr("-# {gear_name} would give you {gain} more force.", gear_name=gear_name, gain=gain)
            if gain > 0
            else tr("-# {gear_name} would give you {gain} less force.", gear_name=gear_name, gain=abs(gain))
        ]
    if view.table.phase == "merchant":
        return [tr("-# {gear_name} is no better than what you wear.", gear_name=gear_name)]
    return [
        trn(
            "-# {gear_name} would be a spare, worth {count} coin to you.",
            "-# {gear_name} would be a spare, worth {count} coins to you.",
            gear.spare_price(content, piece),
            gear_name=gear_name,
        )
    ]


def _tricks(cast: Cast, view: View, seat: int, *, own: bool) -> list[str]:
    lines = [_trick(cast, view, seat, name) for name in view.hand if view.content.tricks[name].own == own]
    return [f"-# {tr(_WHEN[own])}", *lines] if lines else []


def _tricks_for_now(cast: Cast, view: View, seat: int) -> list[str]:
    """Describe the tricks for this seat's side of the fight, and only name the others."""
    own = seat == view.table.hero
    lines = [_trick(cast, view, seat, name) for name in view.hand if view.content.tricks[name].own == own]
    others = [name for name in view.hand if view.content.tricks[name].own != own]
    return [*lines, f"-# {tr(_WHEN[not own])}: {listed(map(translated, others))}"] if others else lines


def _trick(cast: Cast, view: View, seat: int, name: str) -> str:
    return f"{face_of(cast, name)} **{translated(name)}**: {_effect(view, seat, name)}"


def _effect(view: View, seat: int, name: str) -> str:
    """Say what a trick would do in this seat's hands, and in its own fight what another die comes to."""
    table, content = view.table, view.content
    if content.tricks[name].effect == "reroll" and seat == table.hero and table.phase in ("rivals", "hero"):
        luck = fight.odds(view, trick=name).luck
        return dice_text(luck) if luck > 0 else tr("cancel a die of bad luck: {dice_text}", dice_text=dice_text(luck))
    return trick_text(content, name, view.callings[seat], table.players[seat].level)


def _outfit_in_brief(cast: Cast, view: View, seat: int) -> list[str]:
    worn = [short_title(cast, piece) for piece in view.table.players[seat].gear]
    return [tr("-# You wear {items}.", items=listed(worn))] if worn else []


def _outfit(cast: Cast, view: View, seat: int) -> list[str]:
    content, player = view.content, view.table.players[seat]
    if not content.loot:
        return []
    if not player.gear:
        return [tr("-# You wear no gear. Every monster shows a piece to win.")]
    pieces = [f"{face_of(cast, one)} **{cast.card_name(one)}**: {gear_text(content.gear[one])}" for one in player.gear]
    sets = [
        tr(
            "✨ **{name} set**, {count} pieces: +{count2} force",
            name=translated(name),
            count=count,
            count2=(count - 1) * content.loot.set_force,
        )
        for name, count in gear.sets_working(content, player).items()
        if count > 1
    ]
    return [tr("-# You wear"), *pieces, *sets]


def _curse(view: View, seat: int) -> list[str]:
    if not (name := view.table.players[seat].curse):
        return []
    curse = view.content.curses[name]
    return [
        tr(
            "-# {emoji} **{name}**: {effects}, until you win or help to win.",
            emoji=curse.emoji,
            name=translated(name),
            effects=effects_text(curse.effects),
        )
    ]


def _moves(cast: Cast, view: View, seat: int, legal: Sequence[str]) -> list[Row]:
    if not legal:
        return []
    tricky = [move for move in legal if view.table.phase == "hero" and plan_of(move).trick]
    plans = [_plan(cast, view, move) for move in tricky if not plan_of(move).counter]
    counters = [_plan(cast, view, move) for move in tricky if plan_of(move).counter]
    # The controls of a message must differ in their actions, though a menu plays its choice and not its argument.
    secret = [Select("move:trick", tr("Use a trick"), plans)] if plans else _lays(cast, view, legal)
    for start in range(0, len(counters), _MENU)[:2]:  # A message has room for two such menus.
        prompt = tr("⚖️ More counter-offers with a trick") if start else tr("⚖️ Counter-offer with a trick")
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
            priced.append(
                Choice(
                    move,
                    tr("{trick}: seem to help {for_price}", trick=translated(trick), for_price=tr(FOR_PRICE[price])),
                    emoji=face_of(cast, trick),
                )
            )
        else:
            buttons.append(
                Button(f"move:{move}", tr("Lay {trick}", trick=translated(trick)), BLUE, face_of(cast, trick))
            )
    rows: list[Row] = [buttons] if buttons else []
    return [*rows, Select("move:false", tr("🎭 Make a false offer"), priced)] if priced else rows


def _plan(cast: Cast, view: View, move: str) -> Choice:
    flees, helper, trick, counter = plan_of(move)
    effect = clip(_effect(view, view.table.hero, trick), 100)
    if flees:
        return Choice(move, tr("{trick}: flee", trick=translated(trick)), effect)
    label = tr("{trick}: fight alone", trick=translated(trick))
    if helper is not None:
        label = tr(
            "{trick}: with {name} {for_price}",
            trick=translated(trick),
            name=clip(cast.names[helper], 32),
            for_price=tr(FOR_PRICE[counter or view.table.price(helper)]),
        )
    return Choice(move, f"{clip(label, 92)} · {to_win(view, helper, trick)}", effect)
