"""Compares the database with what members were told, with the channels and with the league. Each check lists faults."""

from collections import Counter, defaultdict
from difflib import ndiff

from msgspec import msgpack

from bot.games.registry import RULESETS, listed_modes
from bot.sessions.live import rows
from bot.sessions.notes import NOTES
from bot.store import sessions as sql
from cogs.competition import store as competitions
from cogs.league import boards
from cogs.league.scoring.report import Settled
from tests.faults.chapters import chapters_in, chapters_of
from tests.kills.ledger import SHORTCUT


async def stored_sessions(database):
    found = await database.read("SELECT id FROM sessions ORDER BY opened_at")
    return [rows.restore(await sql.load(database, session_id)) for (session_id,) in found]


async def faults(database, sessions, ledger):
    found = [f"never played: {boards.record_board(mode)}" for mode in set(RULESETS) - {one.mode for one in sessions}]
    found += [f"lost: session {one}" for one in ledger.sent.keys() - {session.id for session in sessions}]
    for session in sessions:
        if session.status != "finished":
            wrong = [f"stuck: it is {session.status}"]
        elif session.mode.hub:
            wrong = [*seats(session, ledger), *await results(database, session, sessions)]
        else:
            wrong = [*seats(session, ledger), *await moves(database, session, ledger)]
        found += [f"{fault}, in {boards.record_board(session.mode)} {session.id}" for fault in wrong]
    for channel in ledger.fake.channels.values():
        played = [one for one in sessions if one.channel_id == channel.id and one.game]
        found += [f"{fault}, in {channel}" for fault in messages(channel, played)]
    return found + await league(database, [one for one in sessions if one.status == "finished"])


def members_of(session):
    """Give the member's id for each seat that is not a bot's."""
    seated = enumerate(session.attendance.seats)
    return {nth: session.members[seat.member].id for nth, seat in seated if seat.member is not None}


def seats(session, ledger):
    return [f"lost: the seat of {one}" for one in ledger.joined[session.id] - {*members_of(session).values()}]


async def moves(database, session, ledger):
    """Play the stored moves again. They must give the stored log, hold every acknowledged move, and none unasked."""
    game, members = session.mode(session.seed, session.content, session.options, session.picks), members_of(session)
    made, possible = ledger.made[session.id], ledger.sent[session.id] - ledger.refused[session.id]
    stored, log = Counter(), []

    def step_on():
        log.extend(game.drain())
        while (prompt := game.prompt()) and not prompt.seats:
            game.step()
            log.extend(game.drain())

    for committed, _ in (await sql.load(database, session.id)).steps:
        clicked = []  # The moves at members' seats in one commit must come from one click.
        for seat, name in msgpack.decode(committed):
            step_on()
            if name not in game.legal(seat):
                return [f"lost or doubled: the stored move {name!r} is illegal at prompt {game.number}"]
            if seat in members:
                clicked.append((game.number, members[seat], name))
            game.play(seat, name)
        if not all(move in made for move in clicked):
            number, member, _ = clicked[0]
            if (number, member, SHORTCUT) in possible and game.number != number:  # A shortcut always ends a turn.
                clicked = [(number, member, SHORTCUT), *(move for move in clicked if move[1] != member)]
        stored.update(clicked)
    step_on()
    found = [f"lost: the acknowledged move {move}" for move in made - stored]
    found += [f"doubled: the move {move} is stored more often than it was made" for move in stored - possible]
    if (
        log != [event for event in session.log if not isinstance(event, tuple(NOTES))]
        or game.save() != session.game.save()
    ):
        found.append("lost or doubled: the stored moves do not give the stored log and state")
    return found


async def results(database, hub, sessions):
    """Check that each game of a competition was counted once, for its winner."""
    by_id, won = {one.id: one for one in sessions}, Counter()
    for claim in await competitions.claims(database, hub.id):
        if (table := by_id[claim.table_id]).status == "finished":
            places, members = table.game.outcome().places, members_of(table)
            won[claim.round, members[min(members, key=places.__getitem__)]] += 1
    entrants, counted = members_of(hub), Counter()
    for number, played in enumerate(hub.game.view(None).rounds, 1):
        for match in played.matches:
            counted.update({(number, entrants[seat]): wins for seat, wins in zip(match.seats, match.wins, strict=True)})
    return _differences("the win in (round, member)", won, counted)


def messages(channel, sessions):
    """Check that a channel tells each of its games once and in order, and holds nothing else."""
    posted = [repr(chapter) for chapter in chapters_in(channel)]
    told = [repr(chapter) for session in sessions for chapter in chapters_of(session)]
    kinds = {"-": "lost", "+": "doubled"}
    changes = ndiff(told, posted) if told != posted else ()
    found = [f"{kinds[line[0]]}: the message {line[2:200]}" for line in changes if line[0] in kinds]
    found += [f"stuck: {board} still has controls" for board in channel.boards]
    # A command that was deferred and then killed stays "thinking", since its token is gone.
    found += [f"left behind: {one}" for one in channel.messages if not (one.embeds or one.loading)]
    return found + ["doubled: a thread with no game"] * bool(channel.parent and not sessions)


async def league(database, finished):
    """Count the games, wins and rated games that the standings should hold."""
    due = defaultdict(Counter)
    for session in finished:
        members, mode = members_of(session), session.mode
        if not mode.hub and mode.seating.watched:
            continue
        winners = {members.get(seat) for seat in session.game.outcome().winners}
        for board in [boards.COMPETITIONS] if mode.hub else [boards.OVERVIEW, boards.record_board(mode)]:
            for member in set(members.values()):
                due["played"][board, member] += 1
                due["won"][board, member] += member in winners
        for change in (one for note in session.log if isinstance(note, Settled) for one in note.report.ratings):
            due["rated"][boards.ranking_board(mode), members[change.seat]] += 1
    held, counted = (
        defaultdict(Counter),
        {boards.COMPETITIONS, boards.OVERVIEW, *map(boards.record_board, listed_modes())},
    )
    query = "SELECT board, user_id, played, won FROM league_standings WHERE period = ?"
    for board, member, played, won in await database.read(query, boards.ALL_TIME):
        if board in counted:
            held["played"][board, member], held["won"][board, member] = played, won
        elif board.endswith(".rated"):
            held["rated"][board, member] = played
    return [
        fault
        for total in ("played", "won", "rated")
        for fault in _differences(f"a game {total} in the league's", due[total], held[total])
    ]


def _differences(what, due, held):
    return [f"lost: {what} {key}" for key in due - held] + [f"doubled: {what} {key}" for key in held - due]
