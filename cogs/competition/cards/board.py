"""The hub's board: the open tables, whom they wait for, and the leaders. It mentions nobody."""

from collections.abc import Iterator, Sequence

from bot.language import later, tr, trn
from bot.render.cards import BLUE, Button
from bot.render.look import Cast, Panel
from bot.render.text import applicable, countdown, lines_within, listed, short_names
from cogs.competition.cards.results import result
from cogs.competition.cards.words import rankings, round_name
from cogs.competition.rules.setup import Options
from cogs.competition.rules.state import Match, View

FINAL_STANDINGS = Button("hub-standings", later("Standings"))
_PAIRS_LISTED, _GROUPS_LISTED, _LEADERS_LISTED = 4, 3, 5
_NAME_IN_PAIR, _NAME = 82, 120
_ICONS = {"opening": "🚪", "blocked": "⚠️", "ready": "⏳", "playing": "⚔️"}
_URGENCY = "blocked", "ready", "opening", "playing"


def table(cast: Cast, view: View) -> Panel:
    lines = [*_open_tables(cast, view)] if view.in_play else [_interval(cast.options, view)]
    entry = [Button("enter", tr("Join"))] if view.joinable else []
    return Panel(
        text="\n".join([*lines, *_leaders(cast, view)]),
        rows=[[Button("hub-standings", tr("My game and standings"), BLUE), Button("details", tr("Tables"))]],
        extras=[*entry, Button("withdraw", tr("Withdraw")), Button("manage", tr("Manage"))],
        footer=_small_print(cast.options, view),
    )


def all_tables(cast: Cast, view: View) -> Panel:
    """List every table of the latest round."""
    if not view.rounds:
        return Panel(text=tr("The first round is about to be paired."))
    names, latest = short_names(cast.names, _NAME), view.rounds[-1]
    lines = [f"**{round_name(cast.options, view.round, view.planned)}**"]
    for number, match in enumerate(latest.matches, 1):
        if match.decided:
            lines.append(f"✅ {link(number, match)} {result(cast.options, match, names)}")
        else:
            marked = [name + " 💭" * (seat in match.progress.waiting) for seat, name in enumerate(names)]
            lines.append(_heading(cast.options, number, match, marked))
    if latest.byes:
        lines.append(tr("☕ Bye: {name}", name=listed(names[seat] for seat in latest.byes)))
    return Panel(text=lines_within(lines, 4000), footer=tr("💭 not ready · ⚔️ playing · ✅ decided"))


def link(number: int, match: Match) -> str:
    """Name a table, as a link once it has a thread."""
    return f"<#{match.progress.thread}>" if match.progress.thread else tr("**Table {number}**", number=number)


def _interval(options: Options, view: View) -> str:
    if view.round >= view.planned:
        return "### " + tr("Every game is played")
    return "### " + tr("Up next: {round}", round=round_name(options, view.round + 1, view.planned))


def _open_tables(cast: Cast, view: View) -> Iterator[str]:
    """List the tables that hold the round up, those that have not started first."""
    options, matches, whole = cast.options, view.rounds[-1].matches, short_names(cast.names, _NAME)
    names = short_names(cast.names, _NAME_IN_PAIR) if options.in_pairs else whole  # A pair keeps to one line.
    undecided = [(number, match) for number, match in enumerate(matches, 1) if not match.decided]
    room = _PAIRS_LISTED if options.in_pairs else _GROUPS_LISTED
    urgent = sorted(undecided, key=lambda one: _URGENCY.index(one[1].progress.stage))[:room]
    done = (
        " · " + tr("{done}/{total} done", done=len(matches) - len(undecided), total=len(matches))
        if len(matches) > 1
        else ""
    )
    # The log above is headed "Final" or the like already. A Swiss's round is repeated, for its count of those to come.
    yield f"### {tr('In play') if options.knockout else round_name(options, view.round, view.planned)}{done}"
    if view.deadline and options.round_time:
        deadline = max([view.deadline, *(one.progress.deadline for one in matches if one.progress.stage == "ready")])
        end = deadline + (view.planned - view.round) * options.round_time
        yield tr(
            "This round's deadline is {when}. The competition should end by <t:{end}:f>.",
            when=countdown(deadline),
            end=end,
        )
    for number, match in sorted(urgent, key=lambda one: one[0]):
        yield _heading(options, number, match, names)
        if state := _state(options, match, whole):
            yield f"-# {state}"
    if len(undecided) > room:
        yield "-# " + trn(
            "…and {count} more open table, under **Tables**.",
            "…and {count} more open tables, under **Tables**.",
            len(undecided) - room,
        )


def _heading(options: Options, number: int, match: Match, names: Sequence[str]) -> str:
    players = [names[seat] for seat in match.due]
    versus = options.in_pairs and len(players) == 2
    who = tr("{first} v {second}", first=players[0], second=players[1]) if versus else ", ".join(players)
    return f"{_ICONS[match.progress.stage]} {link(number, match)} {who}"


def _state(options: Options, match: Match, names: Sequence[str]) -> str:
    progress = match.progress
    if progress.stage == "blocked":
        limit = " " + tr("I call it all off {when}.", when=countdown(progress.deadline)) if progress.deadline else ""
        return tr("Discord gives me no thread, so I keep trying.") + limit
    if progress.stage == "opening":
        return tr("Opening…")
    if progress.stage == "playing":
        return tr("Games won: {list}", list="–".join(map(str, match.wins))) if options.best_of > 1 else ""
    if options.round_time:
        return ""
    if len(progress.waiting) == 1:
        waiting = tr("Waiting for {name}", name=names[progress.waiting[0]])
    else:
        waiting = trn("Waiting for {count} player", "Waiting for {count} players", len(progress.waiting))
    return waiting + (" · " + tr("closes {when}", when=countdown(progress.deadline)) if progress.deadline else "")


def _leaders(cast: Cast, view: View) -> list[str]:
    if cast.options.knockout or not view.standings[0].points:
        return []
    leaders = [one for one in view.standings[:_LEADERS_LISTED] if one.points]
    return ["", tr("**Standings**"), *rankings(cast.options, leaders, short_names(cast.names, _NAME))]


def _small_print(options: Options, view: View) -> str:
    entrants, still_in = len(view.standings), sum(one.status == "in" for one in view.standings)
    matches = view.rounds[-1].matches if view.in_play else ()
    bound = max((match.progress.deadline for match in matches if match.progress.stage == "playing"), default=0)
    facts = applicable(
        (
            True,
            trn("{count} entrant", "{count} entrants", entrants)
            if still_in == entrants
            else tr("{still_in} of {entrants} still in", still_in=still_in, entrants=entrants),
        ),
        (options.best_of > 1, tr("best of {best_of}", best_of=options.best_of)),
        (bound and not options.round_time, tr("games must end {when}", when=countdown(bound))),
    )
    return " · ".join(facts)
