"""The commit hook that counts a finished game. It shares the game's last commit, so it holds exactly once."""

from bot.sessions.session import Session
from bot.store.database import Database
from bot.store.engines.base import Statement
from cogs.league.calendar import Calendar, day_after
from cogs.league.preferences import calendar_of
from cogs.progress import renown, store
from cogs.progress.album.earning import cards_earned
from cogs.progress.finale import Gain, Progressed
from cogs.progress.played import Played, parts_played
from cogs.progress.quests.measuring import progress_made
from cogs.progress.quests.week import quests_of, week_of


async def commit_hook(database: Database, session: Session) -> list[Statement]:
    parts = parts_played(session)
    if not parts or session.ended_at is None:
        return []
    calendar = await calendar_of(database, session.guild_id)
    ended = session.ended_at / 1000
    standings = await store.standings_at(database, session.id, week_of(calendar, ended))
    statements: list[Statement] = []
    gains = []
    for member, played in parts.items():
        gain, writes = _count(played, member, standings[member], calendar, ended)
        statements += writes
        if gain.cards or gain.quests or gain.rank:
            gains.append(gain)
    if gains:
        session.note(Progressed(gains))
    return statements


def _count(
    played: Played, member: int, before: store.Standing, calendar: Calendar, ended: float
) -> tuple[Gain, list[Statement]]:
    """Return what is new for one member, and the statements that store it."""
    session = played.session
    earner = store.Earner(session.id, member)
    week = week_of(calendar, ended)
    cards = sorted(cards_earned(played) - before.cards)
    statements = [store.add_card(earner, card) for card in cards]

    finished = 0
    for quest in quests_of(session.guild_id, week):
        had = before.quests.get(quest.key, 0)
        if had < quest.goal and (made := progress_made(quest, played)):
            statements.append(store.put_progress(earner, week, quest.key, min(quest.goal, had + made)))
            finished += had + made >= quest.goal
    # The week before stays, since a hook that is retried may yet count one of its games.
    last_week = day_after(week, -7)
    statements.append(store.drop_weeks_before(session.guild_id, session.members[member].id, last_week))

    earned = renown.after_game(before.earned, calendar.day(ended), finished)
    statements.append(store.put_earned(earner, earned))
    rank = renown.rank_at(renown.total(earned, len(before.cards) + len(cards)))
    promoted = rank > renown.rank_at(renown.total(before.earned, len(before.cards)))
    return Gain(played.seat, len(cards), finished, renown.rules().ranks[rank].name if promoted else ""), statements
