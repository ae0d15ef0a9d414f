"""The tournament's table and its details card. Both are made from what has been told, never from the game's state."""

from collections.abc import Iterator, Sequence

from bot.games.predictions import points, ranking
from bot.games.tournament.match import chance
from bot.language import later, tr, translated, trn
from bot.render.cards import BLUE, Button
from bot.render.lobby import worded
from bot.render.look import DETAILS, Panel, Scene
from bot.render.text import applicable, countdown, lines_within, plain, short_names
from bot.render.tournament.bout import Bout, introduction
from bot.render.tournament.results import MEMBER, Results, prophecies
from bot.render.tournament.rounds import CORNERS, gauge
from bot.render.tournament.words import pace_name, percent, stage_name, weapon_icon

_NAME_WIDTH = 135
_PRIZES = (
    later("The winner takes the crown."),
    later("The winner reaches the final."),
    later("The winner reaches the semi-finals."),
)


def controls(scene: Scene) -> list[Button]:
    hold = Button("resume", tr("Resume"), emoji="▶️") if scene.paused else Button("pause", tr("Pause"), emoji="⏸️")
    return [hold, Button("paces", tr("Pace: {pace}", pace=pace_name(scene.pace))), *worded([DETAILS])]


def table(results: Results, scene: Scene, bout: Bout | None, begun: int) -> Panel:
    """Show the match in the log, if there is one, and then match number `begun` for the gallery to call."""
    draw, buttons, art = results.draw, [], ""
    lines = [*_fight(results, bout)] if bout else []
    if bout:
        art = weapon_icon(bout.fighters[bout.leader or 0].weapon)
    pair = draw.pairing(begun, results.winners)
    if pair and scene.pace != "instant":
        lines += [
            "\n" + tr("🔮 **Who wins next?**") if bout else "### " + tr("🔮 Who wins next?"),
            f"-# {stage_name(draw, begun)}",
        ]
        fighters = [draw.entrants[nth].fighter for nth in pair]
        odds = chance(results.cast.content, *fighters)
        sides = zip(_names(results, pair), fighters, (odds, 1 - odds), results.predictions.tally(begun), strict=True)
        for side, (name, fighter, share, calls) in enumerate(sides):
            facts = [
                translated(fighter.weapon),
                trn("pays {count} point", "pays {count} points", points(share)),
                *applicable((calls, trn("{count} call", "{count} calls", calls))),
            ]
            lines += [f"{weapon_icon(fighter.weapon)} {name} · **{percent(share)}**", f"-# {' · '.join(facts)}"]
            buttons.append(Button(f"predict:{begun}:{side}", f"{plain(name)} · {percent(share)}", BLUE, "🔮"))
        if scene.prompt and scene.prompt.length > 2 and not scene.revealing and not scene.paused:
            lines.append(tr("Predictions close {when}.", when=countdown(scene.deadline)))
        art = art or weapon_icon(fighters[odds < 1 - odds].weapon)
    fought = len(results.winners)
    footer = trn(
        "{fought} of {count} match fought · {left} still in",
        "{fought} of {count} matches fought · {left} still in",
        len(draw),
        fought=fought,
        left=len(draw.entrants) - fought,
    )
    text = "\n".join(lines) or "### " + tr("The matches are being fought")
    return Panel(text=text, rows=[buttons], extras=controls(scene), footer=footer, art=art)


def _names(results: Results, pair: Sequence[int]) -> Sequence[str]:
    return short_names([results.plain_name(nth) for nth in pair], _NAME_WIDTH)


def _fight(results: Results, bout: Bout) -> Iterator[str]:
    number, names = bout.match.number, _names(results, bout.match.pair)
    over, rounds_left = number < len(results.winners), results.draw.stage(number).rounds_left
    yield f"### {stage_name(results.draw, number)}"
    if over:
        yield tr("🏆 **{name}** wins.", name=names[bout.match.winner])
    else:
        yield tr(_PRIZES[rounds_left]) if rounds_left < len(_PRIZES) else tr("The loser is out.")
    for side, (name, hp) in enumerate(zip(names, bout.health, strict=True)):
        mark = " 👑" if side == bout.leader else ""
        yield f"{CORNERS[side]} **{name}** {gauge(hp, results.cast.content.knockout)} **{hp}**{mark}"


def details(results: Results, begun: int) -> Panel:
    """Return the next pairing's figures, the members who are still in, and how the calls stand."""
    draw, blocks = results.draw, []
    if pair := draw.pairing(begun, results.winners):
        blocks.append("\n".join([tr("**Next: {stage}**", stage=stage_name(draw, begun)), *introduction(results, pair)]))
    out = {loser for _, loser in results.bouts}
    members = [nth for nth, one in enumerate(draw.entrants) if one.seat is not None and nth not in out]
    if members:
        blocks.append(
            tr(
                "{icon} **Members still in**\n{names}",
                icon=MEMBER,
                names=lines_within([*map(results.name, members)], 500),
            )
        )
    if callers := prophecies(ranking(results.contests, results.predictions)):
        blocks.append("\n".join([tr("🔮 **Predictions**"), *callers]))
    if results.contests:
        blocks.append(tr("The Jester has called {right} of {total}.", right=results.right, total=len(results.contests)))
    return Panel(text="\n\n".join(blocks))
