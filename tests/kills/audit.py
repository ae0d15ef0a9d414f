"""Compares the database with what members were told, with the channels and with the league. Each check lists faults."""

import re
from collections import Counter, defaultdict
from difflib import ndiff

from msgspec import msgpack

from bot.games.registry import RULESETS, listed_modes
from bot.render.boards import lobby_card
from bot.sessions.live import rows
from bot.sessions.notes import NOTES, SeatTaken
from bot.store import sessions as sql
from cogs.competition import store as competitions
from cogs.competition.rules.setup import FEWEST_ENTRANTS
from cogs.league import boards
from cogs.league.preferences import calendar_of
from cogs.league.scoring.report import Settled
from cogs.progress import renown
from cogs.progress.album.earning import cards_earned
from cogs.progress.played import parts_played
from cogs.progress.quests.measuring import progress_made
from cogs.progress.quests.week import quests_of, week_of
from tests.faults.chapters import chapters_in, chapters_of
from tests.kills.ledger import SHORTCUT

FOLLOWING, REMINDER, INVITATION = "This channel now follows", "Check-in is open", "opened a table in"
"""The only messages beside chapters that may stay. The party that causes each counts them."""


async def stored_sessions(database):
    found = await database.read("SELECT id FROM sessions ORDER BY opened_at")
    return [rows.restore(await sql.load(database, session_id)) for (session_id,) in found]


async def faults(database, sessions, ledger):
    found = [f"never played: {boards.record_board(mode)}" for mode in set(RULESETS) - {one.mode for one in sessions}]
    found += [f"lost: session {one}" for one in ledger.sent.keys() - {0, *(session.id for session in sessions)}]
    for session in sessions:
        if session.mode.hub and session.status == "abandoned" and len(session.picks) < FEWEST_ENTRANTS:
            wrong = []  # Its check-in has an audit of its own.
        elif session.status != "finished":
            wrong = [f"stuck: it is {session.status}"]
        elif session.mode.hub:
            wrong = await results(database, session, sessions)
        else:
            wrong = [*seats(session, ledger), *await moves(database, session, ledger)]
        found += [f"{fault}, in {boards.record_board(session.mode)} {session.id}" for fault in wrong]
    finished = [one for one in sessions if one.status == "finished"]
    return found + await league(database, finished) + await progress(database, finished)


def members_of(session):
    """Give the member's id for each seat that is not a bot's."""
    seated = enumerate(session.attendance.seats)
    return {nth: session.members[seat.member].id for nth, seat in seated if seat.member is not None}


def seats(session, ledger):
    return [f"lost: the seat of {one}" for one in ledger.accepted[session.id, "join"] - {*members_of(session).values()}]


async def moves(database, session, ledger):
    """Play the stored moves again. They must give the stored log, hold every acknowledged move, and none unasked."""
    game, members = session.mode(session.seed, session.content, session.options, session.picks), members_of(session)
    made, possible = ledger.made[session.id], ledger.sent[session.id] - ledger.refused[session.id]
    stored, log = Counter(), []
    arrivals = {one.seat: nth for nth, one in enumerate(session.log) if isinstance(one, SeatTaken)}
    logged = 0

    def step_on():
        log.extend(game.drain())
        while (prompt := game.prompt()) and not prompt.seats:
            game.step()
            log.extend(game.drain())

    for committed, events in (await sql.load(database, session.id)).steps:
        clicked = []  # The moves at members' seats in one commit must come from one click.
        for seat, name in msgpack.decode(committed):
            step_on()
            if name not in game.legal(seat):
                return [f"lost or doubled: the stored move {name!r} is illegal at prompt {game.number}"]
            if seat in members and logged > arrivals.get(seat, -1):
                clicked.append(move := (game.number, members[seat], name))
                if session.by_post and len(game.moves(seat)) == 1:  # It needs no click.
                    possible[move] = 1
            game.play(seat, name)
        logged += len(msgpack.decode(events))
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
    return differences("the win in (round, member)", won, counted)


def messages(channel, sessions):
    """Check that a channel tells each of its games once and in order, and holds nothing else."""
    posted = [repr(chapter) for chapter in chapters_in(channel)]
    told = [repr(chapter) for session in sessions for chapter in _chapters(session)]
    kinds = {"-": "lost", "+": "doubled"}
    changes = ndiff(told, posted) if told != posted else ()
    found = [f"{kinds[line[0]]}: the message {line[2:200]}" for line in changes if line[0] in kinds]
    found += [f"stuck: {board} still has controls" for board in channel.boards]
    # A command that was deferred and then killed stays "thinking", since its token is gone.
    plain = [one for one in channel.messages if not (one.embeds or one.loading)]
    found += [f"left behind: {one}" for one in plain if not re.search(f"{FOLLOWING}|{REMINDER}|{INVITATION}", one.text)]
    return found + ["doubled: a thread with no game"] * bool(channel.parent and not sessions)


def _chapters(session):
    if session.game:
        return chapters_of(session)
    closed = lobby_card(session, 0, nameless=False)
    return [(closed.title, closed.text)]


async def league(database, finished):
    """Count the games, wins and rated games that the standings should hold."""
    due = defaultdict(Counter)
    for session in finished:
        mode, unrated = session.mode, session.unrated_seats
        members = {seat: member for seat, member in members_of(session).items() if seat not in unrated}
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
        for fault in differences(f"a game {total} in the league's", due[total], held[total])
    ]


async def progress(database, finished):
    """Work out the albums, quests and renown that counting each finished game once gives."""
    cards, made, goals, earned = set(), Counter(), Counter(), Counter()
    for session in finished:
        week = week_of(await calendar_of(database, session.guild_id), session.ended_at / 1000)
        for number, played in parts_played(session).items():
            member = session.members[number].id
            cards |= {(member, card) for card in cards_earned(played)}
            earned[member] += renown.rules().game
            for quest in quests_of(session.guild_id, week):
                made[member, week, quest.key] += progress_made(quest, played)
                goals[member, week, quest.key] = quest.goal
    for member, _, _ in goals.keys() - (goals - made).keys():
        earned[member] += renown.rules().quest

    async def held(columns, table):
        return Counter({tuple(key): amount for *key, amount in await database.read(f"SELECT {columns} FROM {table}")})

    earned = Counter({(member,): amount for member, amount in earned.items()})
    return [
        *differences("the card", Counter(cards), await held("user_id, card, 1", "progress_album")),
        *differences("progress in", made & goals, await held("user_id, week, quest, progress", "progress_quests")),
        *differences("renown of", earned, await held("user_id, renown", "progress_renown")),
    ]


def differences(what, due, held):
    return [f"lost: {what} {key}" for key in due - held] + [f"doubled: {what} {key}" for key in held - due]
