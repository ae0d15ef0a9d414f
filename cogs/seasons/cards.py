"""The post that ends a season, and the seasons on a member's profile."""

from collections.abc import Mapping, Sequence

from bot.language import tr, trn
from bot.render.cards import Button, Card, Field, Picture
from bot.render.pictures.finale import MOST_PLACINGS, Placing, finale_picture
from bot.render.regalia import Arms
from bot.render.text import escape, fields_of, listed, place
from bot.sessions.preferences import Talk
from cogs.league.boards import OVERVIEW
from cogs.league.calendar import month_name
from cogs.league.cards.leaderboard import all_boards
from cogs.league.store.names import UNKNOWN
from cogs.league.store.standings import Line
from cogs.seasons.review import Placed, Review, winners
from cogs.seasons.store import Win
from cogs.seasons.stories import remark, stories

PODIUM = 3
MOST_NAMED = 3
SEASONS_LISTED = 3


def season_card(guild_id: int, review: Review, talk: Talk, arms: Mapping[int, Arms] | None = None) -> Card:
    """Show a season. A sparing Jester remarks only on its champion, and a silent one leaves the facts to speak."""
    month = month_name(review.season)
    top = review.tops.get(OVERVIEW, ())
    champions = winners(top)
    headline, situation = _verdict(champions, top)
    text = [headline]
    if talk != "silent" and (quip := remark(guild_id, review.season, situation, {"name": _named(champions)})):
        text.append(quip)
    medalled = [(rank, line) for rank, line in top if rank <= PODIUM and line.score > 0][:MOST_PLACINGS]
    if medalled:
        text += [
            "",
            *(f"{place(rank)} {escape(one.name)} · **{_points(one.score)}**" for rank, one in medalled),
        ]
    fields = _boards_won(review)
    for story in stories(review):
        said = [remark(guild_id, review.season, story.situation, story.words)] if talk == "chatty" else []
        fields.append(Field(story.heading, "\n".join([story.fact, *filter(None, said)])))
    return Card(
        tr("🏆 Season over: {month}", month=month),
        "\n".join(text),
        fields=fields,
        footer=tr("A new season has begun. Start a game with /play."),
        rows=[[Button(f"standings:{next(iter(review.tops))}:{review.season}:", tr("Full standings"), emoji="📊")]],
        pictures=[_picture(month, review, top, arms or {})] if top else [],
    )


def _points(score: int) -> str:
    return trn("{count} pt", "{count} pts", score)


def _named(lines: Sequence[Line], style: str = "") -> str:
    names = [f"{style}{escape(line.name)}{style}" for line in lines]
    return listed(names if len(names) <= MOST_NAMED else [*names[: MOST_NAMED - 1], tr("others")])


def _verdict(champions: Sequence[Line], top: Placed) -> tuple[str, str]:
    """Return the headline about the champion, and the Jester's situation for it."""
    if not champions:
        return tr("There is no champion: that takes a win with another member at the table."), "no_champion"
    if len(champions) > 1:
        return tr("👑 {names} share the title.", names=_named(champions, "**")), "shared_title"
    runner_up = top[1][1].score if len(top) > 1 else 0
    close = runner_up > 0 and champions[0].score - runner_up <= 1
    return tr("👑 {names} is the champion.", names=_named(champions, "**")), "close_title" if close else "champion"


def _boards_won(review: Review) -> list[Field]:
    entries = []
    for key, board in all_boards().items():
        if key != OVERVIEW and (lines := winners(review.tops.get(key, ()))):
            score = (board.monthly or board.score)(lines[0].score)
            entries.append(f"{board.emoji} {board.name} · {_named(lines, '**')} · {score}")
    return fields_of(tr("🏅 Each board's winner"), entries) if entries else []


def _picture(month: str, review: Review, top: Placed, arms: Mapping[int, Arms]) -> Picture:
    """Put those who scored on a podium. If nobody did, all who played stand side by side."""
    scorers = [(rank, line) for rank, line in top if line.score > 0]
    placings = [
        Placing(
            line.name,
            review.usernames.get(line.user_id) or tr(UNKNOWN),
            _points(line.score) if scorers else trn("{count} game", "{count} games", line.played),
            place=rank,
            arms=arms.get(line.user_id),
        )
        for rank, line in scorers or top
    ]
    return finale_picture(month, placings, ranked=bool(scorers))


def season_titles(wins: Sequence[Win]) -> list[str]:
    seasons = [win.season for win in wins if win.board == OVERVIEW]
    if len(seasons) > 1:
        return [trn("Champion of {count} season", "Champion of {count} seasons", len(seasons))]
    return [tr("Champion of {month}", month=month_name(season)) for season in seasons]


def seasons_won(wins: Sequence[Win]) -> str:
    """List the latest seasons in which a member headed a board, with those boards."""
    seasons = [*dict.fromkeys(win.season for win in wins)]
    parts = []
    for season in seasons[:SEASONS_LISTED]:
        headed = ", ".join(board.name for key, board in all_boards().items() if Win(season, key) in wins)
        parts.append(f"{month_name(season)} ({headed})" if headed else month_name(season))
    more = len(seasons) - SEASONS_LISTED
    return listed([*parts, tr("{more} more", more=more)] if more > 0 else parts)
