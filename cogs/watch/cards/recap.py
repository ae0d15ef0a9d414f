"""A finished game's recap: the chart, the Jester on each turning point, and the honours."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from bot.content.chances import sides_of
from bot.content.shipped import spoken_lines
from bot.games.dice import Dice
from bot.games.game import AnyGame
from bot.games.timeline import Timeline, TurningPoint
from bot.language import tr
from bot.render.cards import Button, Card, Select
from bot.render.look import Cast, look_of
from bot.render.sides import side_name
from bot.render.story import narrator_at, passages
from bot.render.text import length, lines_within, per_cent, short_names
from bot.render.voice import Voice
from bot.sessions.session import Session
from cogs.watch.cards.backing import called_it
from cogs.watch.cards.chart import Line, Marker, chart_picture
from cogs.watch.cards.headlines import Headlines

TOPIC = "recap"
_EMBED_ROOM = 4096
_BUTTONS_IN_A_ROW = 5
_NAME_WIDTH = 160
_LONG_SHOT, _EVEN = 0.2, 0.5


def recap_card(session: Session, game: AnyGame, timeline: Timeline) -> Card:
    """Return the recap, which is always the same. It tells the whole log, so is too slow for the event loop."""
    narrator = narrator_at(session, game)
    headlines = Headlines(narrator)
    headlines.read(session.log)
    lines, resigned = _lines(game, narrator.cast, timeline), game.resigned is not None
    # A resignation is the last point of the chart, but no turn of play.
    moments = (Timeline(timeline.points[:-1]) if resigned else timeline).turning_points()
    if len(lines) == 1:
        moments = [replace(one, side=0) for one in moments]
    names = short_names([line.name for line in lines], _NAME_WIDTH)
    voice = Voice(spoken_lines(TOPIC), Dice(game.seed, TOPIC).split(), talk=session.preferences.talk)
    parts = ["\n".join(_tell(nth, moment, timeline, names, headlines, voice)) for nth, moment in enumerate(moments, 1)]
    chart = chart_picture(lines, [Marker(one.side, one.index) for one in moments])
    text = "\n\n".join([*parts, "\n".join(narrator.awards(session.log))]).strip()
    colour = look_of(session.mode).colour
    return Card(tr("📈 How it went"), lines_within(text.split("\n"), _EMBED_ROOM), colour=colour, pictures=[chart])


def best_moment(session: Session, game: AnyGame, *, nameless: bool) -> str:
    """Return the first award, and who called the winner. It needs no chances, but it does tell the whole log."""
    narrator = narrator_at(session, game, nameless=nameless)
    for event in session.log:
        list(passages(narrator, event))
    award = next(iter(narrator.awards(session.log)), "")
    return "\n".join(filter(None, [award, called_it(session, nameless=nameless)]))


def with_recap_button(finale: Card, session_id: int, moment: str) -> Card:
    """Add the button to a finale, and the best moment if Discord has room for it."""
    # The action names the session, because a following channel's card has none. With no emoji, three share a row.
    button = Button(f"recap:{session_id}", tr("Recap"))
    first, *others = finale.rows or [[]]
    if isinstance(first, Select) or len(first) == _BUTTONS_IN_A_ROW:
        rows = [first, [button], *others]
    else:
        rows = [[*first, button], *others]
    text = f"{finale.text.rstrip()}\n{moment}".rstrip()
    return replace(finale, text=text if length(text) <= _EMBED_ROOM else finale.text, rows=rows)


def _lines(game: AnyGame, cast: Cast, timeline: Timeline) -> Sequence[Line]:
    """Return a line for each side that has seats. The enemies' would only mirror the party's."""
    lines = []
    for nth, side in enumerate(sides_of(game)):
        if side.seats:
            seat, chances = side.seats[0], [point.chances[nth] for point in timeline.points]
            name = side_name(side.name) if side.name else cast.names[seat]
            lines.append(Line(name, cast.username(seat) or tr("Player {seat}", seat=seat + 1), chances))
    return lines


def _tell(
    number: int, moment: TurningPoint, timeline: Timeline, names: Sequence[str], headlines: Headlines, voice: Voice
) -> Iterator[str]:
    before, after, side = moment.before.chances, moment.after.chances, moment.side

    def change(side: int) -> str:
        return f"{names[side]}: {per_cent(before[side])} → {per_cent(after[side])}"

    yield f"{number}\ufe0f\u20e3 **{change(side)}**"
    if moment.change < 0 and len(names) > 2:  # A fall is often a rival's doing.
        yield f"-# {change(max(range(len(names)), key=lambda rival: after[rival] - before[rival]))}"
    if cause := headlines.between(moment.before.place, moment.after.place):
        yield cause
    lasting = all(point.chances[side] == after[side] for point in timeline.points[moment.index :])
    situation = situation_of(before[side], after[side], lasting=lasting)
    if remark := voice.remark([situation], {"name": names[side]}, key=True):
        yield f"🃏 *{remark}*"


def situation_of(before: float, after: float, *, lasting: bool = True) -> str:
    """Name a change in one side's chance, as a situation of data/jester/recap.toml.

    A sure win can still be thrown away, so only a `lasting` certainty is called the end.
    """
    if lasting and after == 1:
        return "stolen" if before < _EVEN else "sealed"
    if lasting and after == 0:
        return "sunk"
    if after < before:
        return "toppled" if after < _EVEN <= before else "slipped"
    if before < _LONG_SHOT:
        return "revived"
    return "took_over" if before < _EVEN <= after else "surged"
