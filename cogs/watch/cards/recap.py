"""A finished game's recap: the chart, the Jester on each turning point, and the honours."""

from collections.abc import Iterator, Sequence
from itertools import islice

from msgspec.structs import replace

from bot.content.chances import sides_of, winning_side
from bot.content.shipped import lines_of
from bot.games.dice import Dice
from bot.games.game import AnyGame
from bot.games.timeline import Timeline, TurningPoint
from bot.render.cards import Card
from bot.render.look import Cast
from bot.render.story import narrator_at
from bot.render.text import length, per_cent, short_names
from bot.render.voice import Voice
from bot.sessions.session import Session
from cogs.watch.cards.backing import called_it
from cogs.watch.cards.chart import Line, Marker, chart_picture
from cogs.watch.cards.headlines import Headlines

TOPIC = "recap"
MOST_AWARDS = 2
_MESSAGE_ROOM, _EMBED_ROOM = 6000, 4096
_NAME_WIDTH = 130
_LONG_SHOT, _EVEN = 0.2, 0.5


def recap_card(session: Session, game: AnyGame, timeline: Timeline, *, nameless: bool) -> Card:
    """Return the recap, which is always the same. It tells the whole log, so is too slow for the event loop."""
    narrator = narrator_at(session, game, nameless=nameless)
    headlines = Headlines(narrator)
    headlines.read(session.log)
    lines, resigned = _lines(game, narrator.cast, timeline), game.resigned is not None
    # A resignation is the last point of the chart, but no turn of play.
    moments = (Timeline(timeline.points[:-1]) if resigned else timeline).turning_points()
    if len(lines) == 1:
        moments = [replace(one, side=0) for one in moments]
    names = short_names([line.name for line in lines], _NAME_WIDTH)
    voice = Voice(lines_of(TOPIC), Dice(game.seed, TOPIC).split(), talk=session.preferences.talk)
    parts = ["\n".join(_tell(nth, moment, timeline, names, headlines, voice)) for nth, moment in enumerate(moments, 1)]
    honours = filter(None, [*islice(narrator.awards(session.log), MOST_AWARDS), called_it(session, nameless=nameless)])
    chart = chart_picture(lines, [Marker(one.side, one.index) for one in moments])
    # The result is said again at the end, because on a phone the recap pushes the finale off the screen.
    # Where nobody won, the finale opens with a leader, who would pass for the winner.
    result = headlines.opening if winning_side(game) is not None else "Nobody won."
    paragraphs = filter(None, [*parts, "\n".join(honours), "" if resigned and not parts else result])
    return Card("📈 How it went", "\n\n".join(paragraphs), pictures=[chart])


def with_recap(finale: Card, recap: Card) -> Card:
    """Put a recap under a finale, less any paragraphs that Discord has no room for. The result goes last of all."""
    fields = [text for field in finale.fields for text in (field.name, field.value)]
    used = sum(map(length, [finale.title, finale.text, finale.footer, *fields, recap.title]))
    paragraphs = recap.text.split("\n\n")
    while paragraphs and length("\n\n".join(paragraphs)) > min(_MESSAGE_ROOM - used, _EMBED_ROOM):
        del paragraphs[max(len(paragraphs) - 2, 0)]
    table = Card(recap.title, "\n\n".join(paragraphs), colour=finale.colour)
    return replace(finale, pictures=[*finale.pictures, *recap.pictures], table=table)


def _lines(game: AnyGame, cast: Cast, timeline: Timeline) -> Sequence[Line]:
    """Return a line for each side that has seats. The enemies' would only mirror the party's."""
    lines = []
    for nth, side in enumerate(sides_of(game)):
        if side.seats:
            seat, chances = side.seats[0], [point.chances[nth] for point in timeline.points]
            name = f"The {side.name}" if side.name else cast.names[seat]
            lines.append(Line(name, cast.username(seat) or f"Player {seat + 1}", chances))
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
