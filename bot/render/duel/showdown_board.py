"""Showdown's table, and its two private cards: a player's own choice, and the details for anyone."""

from collections.abc import Iterator, Sequence

from bot.games.duel.clash import MOVES, Matchup, Stance, move_label, open_moves
from bot.games.duel.classic import SEATS
from bot.games.duel.showdown import View
from bot.language import tr, translated
from bot.render.art import face
from bot.render.cards import BLUE, Button
from bot.render.duel import showdown_guide as guide
from bot.render.look import DETAILS, Cast, Panel, Scene
from bot.render.text import applicable, bar, escape, short_names

_NAME_WIDTH = 120


def table(cast: Cast, scene: Scene) -> Panel:
    view: View = scene.view
    names, leader = short_names(cast.names, _NAME_WIDTH), _leader(view)
    order = sorted(SEATS, key=lambda seat: seat != leader)
    heading = tr("Turn {turns} · choose in secret", turns=view.turns + 1) if _fighting(view) else tr("☠️ Sudden death")
    lines = [f"### {heading}", *_stakes(view, names), ""]
    for seat in order:
        one, stance = view.matchups[seat].own, view.stances[seat]
        mark, status = "👑" if seat == leader else one.emoji, "✅" if view.decided[seat] else "💭"
        lines.append(f"{mark} **{names[seat]}** {bar(stance.hp, one.hp, 5)} **{stance.hp}** {status}")
        figures = [
            escape(translated(cast.picks[seat].champion)) + scene.tags[seat],
            *_figures(view.matchups[seat], stance),
        ]
        lines.append(f"-# {' · '.join(figures)}")
    # Two members share one row of buttons, so it can show one side's figures only against a bot.
    members = [seat for seat in SEATS if "🤖" not in scene.tags[seat]]
    buttons = _buttons(view, members[0]) if len(members) == 1 else [_button(move, move_label(move)) for move in MOVES]
    return Panel(
        tr("choose your move"),
        "\n".join([*lines, ""]),
        rows=[buttons],
        extras=[DETAILS],
        footer=tr("Last one standing wins · 🛡️ beats ⚔️ beats ✨ beats 🛡️"),
        art=face("duel", cast.picks[order[0]].champion),
    )


def _fighting(view: View) -> bool:
    return any(stance.hp for stance in view.stances)


def _leader(view: View) -> int | None:
    """Return the seat with the greater share of its HP left, if either has."""
    first, second = (view.stances[seat].hp * view.matchups[seat].foe.hp for seat in SEATS)
    return None if first == second else int(second > first)


def _could_fall(view: View, seat: int) -> bool:
    stance, poised = view.stances[seat], view.stances[1 - seat].poised
    return any(
        not view.matchups[seat].after(stance, move, against, foe_poised=poised).hp
        for move in open_moves(view.locked[seat])
        for against in open_moves(view.locked[1 - seat])
    )


def _stakes(view: View, names: Sequence[str]) -> Iterator[str]:
    endangered = [names[seat] for seat in SEATS if _could_fall(view, seat)]
    if not _fighting(view):
        yield tr("The first move to beat the other wins.")
    elif len(endangered) == len(SEATS):
        yield tr("⚠️ **Either could fall** this turn.")
    elif endangered:
        yield tr("⚠️ **{endangered}** could fall this turn.", endangered=endangered[0])
    elif not any(view.locked):
        yield tr("Outguess your foe to land your move.")
    for name, locked in zip(names, view.locked, strict=True):
        if locked:
            yield tr("🔒 {name}'s **{move_label} is locked**.", name=name, move_label=move_label(locked))


def _figures(matchup: Matchup, stance: Stance) -> list[str]:
    damage = " ".join(f"{guide.ICONS[move]}{matchup.force(move, poised=stance.poised)}" for move in MOVES)
    return applicable(
        (stance.hp, tr("deals {damage}", damage=damage)),
        (stance.poised, tr("doubled")),
        (stance.shield, tr("{shield} shield", shield=stance.shield)),
        (stance.cursed, tr("🕸️ −{curse} a turn", curse=matchup.foe.curse)),
    )


def _button(move: str, label: str, *, locked: bool = False) -> Button:
    return Button(f"move:{move}", label, BLUE, "🔒" if locked else guide.ICONS[move], locked)


def _buttons(view: View, seat: int) -> list[Button]:
    """Return one seat's moves, each with its damage."""
    stance, buttons = view.stances[seat], []
    for move in MOVES:
        damage = view.matchups[seat].force(move, poised=stance.poised)
        label = f"{move_label(move)} {damage}" if stance.hp else move_label(move)
        buttons.append(_button(move, label, locked=move == view.locked[seat]))
    return buttons


def own_card(cast: Cast, view: View, seat: int, legal: Sequence[str]) -> Panel:
    names = [escape(name) for name in cast.names]
    own, foe = view.matchups[seat].own, names[1 - seat]
    if view.choice:
        return Panel(
            text=tr(
                "You chose **{move_name}**. It is secret until {foe} chooses.",
                move_name=guide.move_name(own, view.choice),
                foe=foe,
            )
        )
    lines = []
    if view.last:
        ours, theirs = (guide.move_name(view.matchups[one].own, view.last[one]) for one in (seat, 1 - seat))
        lines.append(
            tr(
                "Turn {turns}: you chose **{ours}**, and {foe} chose **{theirs}**.",
                turns=view.turns,
                ours=ours,
                foe=foe,
                theirs=theirs,
            )
        )
    if not legal:
        return Panel(text="\n".join([*lines, tr("The duel is over.")]))
    for one, name in ((seat, tr("You")), (1 - seat, foe)):
        champion, hp = view.matchups[one].own, view.stances[one].hp
        lines.append(f"{champion.emoji} **{name}** {bar(hp, champion.hp, 5)} **{hp}**")
    lines += [*_stakes(view, names), tr("Choose for turn {turns}, here or on the board.", turns=view.turns + 1)]
    return Panel(text="\n".join(lines), rows=[_buttons(view, seat)])


def details(cast: Cast, view: View, played: Sequence[Sequence[str]]) -> Panel:
    """Return both champions in full, and how often each has made each move."""
    blocks = []
    for seat in SEATS:
        matchup, stance = view.matchups[seat], view.stances[seat]
        one, made = matchup.own, [moves[seat] for moves in played]
        lines = [
            tr(
                "{emoji} **{name}** the {champion}",
                emoji=one.emoji,
                name=escape(cast.names[seat]),
                champion=escape(translated(cast.picks[seat].champion)),
            ),
            " · ".join([tr("{hp} of {hp2} HP", hp=stance.hp, hp2=one.hp), *_figures(matchup, stance)]),
            *map(escape, guide.traits(one)),
        ]
        if made:
            lines.append(
                tr(
                    "Played: {moves}",
                    moves=", ".join(f"{guide.move_name(one, move)} ×{made.count(move)}" for move in MOVES),
                )
            )
        blocks.append("\n".join(lines))
    heading = tr("Turn {turns} · choose in secret", turns=view.turns + 1) if _fighting(view) else tr("☠️ Sudden death")
    state = "\n".join([f"**{heading}**", *_stakes(view, [escape(name) for name in cast.names])])
    return Panel(text="\n\n".join([state, *blocks, guide.triangle()]))
