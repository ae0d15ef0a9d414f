"""What the league adds to a game's story: ratings, season points, achievements and the Jester's memories."""

from collections.abc import Iterator, Sequence

from bot.language import later, number, tr, translated, trn
from bot.render.look import Narrator, Passage
from bot.render.text import length, lines_within, listed
from cogs.league.scoring.achievements import achievements
from cogs.league.scoring.allowances import DAILY_GAMES
from cogs.league.scoring.report import Award, Memory, Report

TOPIC = "league"
_SCORES_ROOM, _ROOM, _REMARK_ROOM = 600, 1050, 270
_NAMED, _SEASON_LISTED = 3, 5
_WITHHELD = {
    "no_game_won": later("No title is recorded: that takes a game won against another member."),
    "no_company": later("No title or points are recorded: those take another member in the field."),
    "allowance": later("No title is recorded: only the winner's first {most} such events of a day count."),
    "calls_alone": later("Calls count in the league only when another member takes part."),
    "calls_allowance": later("Calls count in the league only in a member's first {most} tournaments of a day."),
}


def signed(change: int) -> str:
    return f"{change:+,}".replace("-", "−") if change else "±0"


def settlement(names: Sequence[str], report: Report, explained: Sequence[int] = ()) -> Passage:
    """Word a report. The story has already `explained` some seats' forfeits."""
    forfeits = {one.seat for one in report.ratings if one.forfeited and one.seat not in explained}
    changes = {one.seat: signed(one.change) for one in report.ratings}
    changes |= {seat: tr("{change}, forfeit", change=changes[seat]) for seat in forfeits}
    ratings = [f"{names[one.seat]} · **{one.rating}** ({changes[one.seat]})" for one in report.ratings]
    if report.spent:
        ratings.append(tr("Only a pair's first {most} games of a day are rated.", most=DAILY_GAMES))
    season = [f"{names[seat]} · **+{points}**" for seat, points in sorted(report.season, key=lambda one: -one[1])]
    if len(season) > _SEASON_LISTED + 1:
        season[_SEASON_LISTED:] = [tr("…and {count} more", count=len(season) - _SEASON_LISTED)]
    text = _section(tr("📈 **Ratings**"), ratings, _SCORES_ROOM) + _section(
        tr("🏆 **Season points**"), season, _SCORES_ROOM
    )
    text += "".join(f"-# {tr(_WITHHELD[reason], most=DAILY_GAMES)}\n" for reason in report.withheld)
    awards = [_award(names, award) for award in report.awards if award.feat in achievements()]
    if awards:  # A first game earns several, so they run on in small print.
        text += (
            "-# " + tr("🏅 Achievements:") + " " + lines_within(awards, _ROOM - length(text) - 40).replace("\n", " ")
        )
    return Passage(text.rstrip(), key=True, postscript=True)


def _section(heading: str, lines: Sequence[str], most: int) -> str:
    return f"{heading}\n{lines_within(lines, most - length(heading))}\n" if lines else ""


def _award(names: Sequence[str], award: Award) -> str:
    achievement, earners = achievements()[award.feat], [names[seat] for seat in award.seats]
    if len(earners) > _NAMED + 1:
        earners[_NAMED:] = [trn("{count} other", "{count} others", len(earners) - _NAMED)]
    if award.spectators:
        earners.append(trn("{count} spectator", "{count} spectators", award.spectators))
    return f"{achievement.emoji} **{translated(achievement.name)}** · {listed(earners)}"


def remark(narrator: Narrator, memory: Memory) -> Iterator[Passage]:
    words = dict(zip(("name", "rival"), (narrator.names[seat] for seat in memory.seats), strict=False))
    words |= zip(("count", "other"), (number(figure) for figure in memory.figures), strict=False)
    voice = narrator.cast.voice
    if voice.minded(key=True) and voice.fresh(memory.situation) and (line := voice.say([memory.situation], words)):
        # Always one passage, so that a place in the story never depends on the length of a name.
        yield Passage(f"🃏 *{line}*" if length(line) <= _REMARK_ROOM else "", key=True, postscript=True)
