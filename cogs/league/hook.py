"""The league's commit hook. It sums a session up for the league, and logs what the league reports."""

from collections import defaultdict

from msgspec.structs import replace

from bot.content.chances import winning_side
from bot.games.game import AnyGame
from bot.games.predictions import Predictions
from bot.games.registry import RULESETS
from bot.sessions.notes import Conceded, Reclaimed, Resigned, Vacated
from bot.sessions.policy import policy_of
from bot.sessions.session import Session
from bot.store.database import Database
from bot.store.engines.base import Statement
from cogs.league.backings import Backings
from cogs.league.preferences import calendar_of
from cogs.league.scoring.memories import choose_memories
from cogs.league.scoring.report import Recalled, Report, Settled
from cogs.league.scoring.settlement import Settlement
from cogs.league.scoring.summary import Player, Summary, drawn_seats
from cogs.league.store import results as sql


async def commit_hook(database: Database, session: Session) -> list[Statement]:
    game = session.game
    if game is None or session.mode.seating.watched or not RULESETS[session.mode].listed:
        return []
    if session.live:
        summary = await _summary(database, session)
        session.note(*map(Recalled, await choose_memories(database, summary, predicting=game.contest() is not None)))
        return []
    if game.resigned is not None and game.number == 1:  # Nothing was played.
        return []
    if session.status == "finished":
        summary = await finished_summary(database, session, game)
    elif session.status in ("stopped", "abandoned") and session.mode.rated and game.number > 1:
        summary = await _summary(database, session)
    else:
        return []
    return log_settlement(session, await Settlement.of(database, summary, finished=session.status == "finished"))


def log_settlement(session: Session, settlement: Settlement) -> list[Statement]:
    """Put what the league reports in a session's log, and return the statements that make it true."""
    if settlement.report != Report():
        session.note(Settled(settlement.report))
    session.note(*map(Recalled, settlement.memories))
    return settlement.statements


async def _summary(database: Database, session: Session) -> Summary:
    """Sum a session up. The stored rows say who is erased, since another process may just have done that."""
    stored, quits = await sql.members(database, session.id), quit_order(session)
    policy = policy_of(session)
    # Removal from a competition is a ruling, which moves nobody's rating.
    seen = {*session.attendance.unrated, *(session.attendance.kicked if policy.drawn else ())}
    players, erased = [], []
    for seat, member in enumerate(one.member for one in session.attendance.seats):
        if member is None or member in seen:
            continue
        seen.add(member)
        person = session.members.get(member)
        if person and ((member, person.id) in stored or member in session.unsaved.members):
            proof = sql.as_member(session.id, member, person.id)
            names = person.own_name, person.username, person.name
            players.append(Player(person.id, *names, seat, proof, quit=quits.get(member)))
        else:
            erased.append(Player(sql.ERASED, "", "", "", seat, sql.ALWAYS, quit=quits.get(member)))
    at = session.ended_at or session.opened_at
    calendar = await calendar_of(database, session.guild_id)
    return Summary(session.guild_id, session.id, session.mode, at, policy.scoring, players, calendar, erased=erased)


def quit_order(session: Session) -> dict[int | None, int]:
    """Return the order in which members left for good. Those whom one clock timed out share a number."""
    quits: dict[int | None, int] = {}
    moment = 0
    for event in session.log:
        moment += not isinstance(event, Vacated) or event.left
        if isinstance(event, Vacated | Conceded | Resigned):
            quits.setdefault(session.attendance.seats[event.seat].member, moment)
        elif isinstance(event, Reclaimed):
            quits.pop(session.attendance.seats[event.seat].member, None)
    if session.mode.pageant:  # Nobody makes a move in one, so a member leaves without a bot taking over.
        quits |= {member: moment for member, presence in session.attendance.presence.items() if presence.left}
    return quits


async def finished_summary(database: Database, session: Session, game: AnyGame) -> Summary:
    summary = await _summary(database, session)
    outcome, seats, predictions = game.verdict(), session.attendance.seats, Predictions()
    feats: defaultdict[int | None, set[str]] = defaultdict(set)
    for seat, feat in game.feats(session.log) if game.standard() and game.resigned is None else ():
        feats[seats[seat].member].add(feat)
    for call in await sql.load_predictions(database, session.id) if outcome.contests else ():
        predictions.add(*call)
    winner = winning_side(game) if session.attached[Backings] and session.calls_score else None
    backings = [] if winner is None else [*session.attached[Backings].values()]
    drawn = drawn_seats(session.mode, outcome)

    def placed(player: Player) -> Player:
        # Whoever's opponent resigns has won, even if they were away at the time.
        left = None if game.forfeited and player.seat in outcome.winners else player.quit
        return replace(
            player, place=outcome.places[player.seat], won=player.seat in outcome.winners, quit=left,
            drew=player.seat in drawn and left is None, feats=frozenset(feats[seats[player.seat].member]),
        )  # fmt: skip

    return replace(
        summary, players=[*map(placed, summary.players)], erased=[*map(placed, summary.erased)],
        standard=game.standard(), victor=outcome.victor or "", outsider=outcome.outsider,
        contests=outcome.contests, predictions=predictions, backings=backings, winning_side=winner,
        cup_name=session.competition.name if session.competition else "",
    )  # fmt: skip
