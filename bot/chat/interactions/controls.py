"""The controls that every game shares, by verb."""

from collections.abc import Callable

from bot.chat.events import Admitting
from bot.chat.house import Click, Handler, House, Plugin
from bot.chat.interactions import moves, speeds
from bot.chat.interactions.forms import reopen
from bot.chat.opening import offer_thread, open_table, take_offer
from bot.chat.overflow import further_table
from bot.content.shipped import stock_options
from bot.content.text import LONGEST_NAME
from bot.games.registry import find_mode
from bot.language import later, tr
from bot.render.cards import Card, Form, Input
from bot.render.lobby import draft_of, players_card
from bot.render.look import look_of
from bot.render.own_cards import OwnCards
from bot.render.rulebook import page_of
from bot.sessions import lobby, lobby_options, play, waiting_list
from bot.sessions.live.invitations import politely
from bot.sessions.lobby import Entry, FullError
from bot.sessions.opening import rematch, under_rules
from bot.sessions.session import Person, Session


def _changing(change: Callable[[Session, Person, Click], object]) -> Handler:
    """Make a handler that changes the clicked session. Someone who finds a lobby full is offered a thread."""

    async def handle(house: House, click: Click) -> None:
        table = house.clicked(click)
        try:
            async with house.change(table, click.reply) as session:
                change(session, click.reply.person, click)
                session.recognise(click.reply.person)
        except FullError as full:
            another = further_table(await house.tables.committed(table), click.reply.person)
            await offer_thread(house, click.reply, another, str(full))

    return handle


async def _entry(house: House, click: Click) -> Entry:
    await house.events.ask(Admitting(click.reply))
    session = await house.tables.committed(house.clicked(click))
    return await house.organiser(session.mode).entry(click.reply, session.options) or Entry()


def _require_room(house: House, session: Session, click: Click, entrants: int) -> None:
    if session.status == "lobby":
        seated = min(entrants, session.seating.limits()[1])  # Any more would be on a waiting list.
        house.organiser(session.mode).check(click.reply, session.options, seated)


async def _start(house: House, click: Click) -> None:
    lobby_now = await house.tables.committed(house.clicked(click))
    mode, chosen = lobby_now.mode, lobby_now.options
    options = await house.organiser(mode).options(lobby_now.guild_id, chosen)  # The day may have turned.

    def start(session: Session, person: Person, _: Click) -> None:
        _require_room(house, session, click, len(session.picks))
        if options != chosen and session.mode is mode and session.is_host(person):
            lobby_options.change_options(session, person, options, session.picks)
        lobby.start(session, person)

    await _changing(start)(house, click)


async def _join(house: House, click: Click) -> None:
    entry = await _entry(house, click)

    def join(session: Session, person: Person, _: Click) -> None:
        _require_room(house, session, click, session.entrants_with(person.id))
        lobby.join(session, person, entry)

    await _changing(join)(house, click)
    session = await house.tables.recall(click.control.session)
    seats = session.seats_of(click.reply.person.id)
    if place := waiting_list.place_of(session, click.reply.person.id):
        await click.reply.send(
            tr(
                "This competition is full, so you are number {place} on its waiting list. "
                "I will say if you get a place.",
                place=place,
            )
        )
    elif entry.pick is not None and seats and (pick := session.picks[seats[0]]) != entry.pick:
        entered = look_of(session.mode).describe(draft_of(session), pick)
        await click.reply.send(tr("Your usual place was taken, so you are entered as: {entry}.", entry=entered))


async def _pick(house: House, click: Click) -> None:
    entry = await _entry(house, click)
    await _changing(lambda session, person, _: lobby.choose(session, person, click.value, entry))(house, click)


async def _rules(house: House, click: Click) -> None:
    await click.reply.send(_rules_page(await house.tables.recall(click.control.session)))


async def _turn_page(house: House, click: Click) -> None:
    await click.reply.replace(_rules_page(await house.tables.recall(int(click.control.argument)), click.value))


def _rules_page(session: Session, wanted: str = "") -> Card:
    # The menu names its session in the argument: as one of the session's controls, it would go when play began.
    look, action = look_of(session.mode), f"rules-page:{session.id}"
    return page_of(look, session.content, session.options, session.attached[OwnCards], action=action, wanted=wanted)


async def _show_details(house: House, click: Click) -> None:
    table = house.clicked(click)
    session, loop = await house.tables.committed(table), house.delivery.loop_of(table)
    card = loop.writer.details(session) if loop else None
    await click.reply.send(card or tr("There is nothing more to show: everything is on the board."))


async def _show_players(house: House, click: Click) -> None:
    session = await house.tables.committed(house.clicked(click))
    await click.reply.send(players_card(session, click.reply.person.id))


async def _ask_name(house: House, click: Click) -> None:
    session = await house.tables.committed(house.clicked(click))
    name = session.name_of(lobby.seated_member(session, click.reply.person))
    inputs = [Input("name", tr("Your name at this table"), name, longest=2 * LONGEST_NAME)]
    await click.reply.form(Form("named", tr("Change name"), inputs, session.id))


async def _auto(house: House, click: Click) -> None:
    async with house.tables.change(house.clicked(click)) as session:
        on = play.toggle_auto(session, click.reply.person).auto
    await click.reply.send(
        tr("⏩ Auto-draw is on: I will draw for you, and stop when you have a choice. Press it again to turn it off.")
        if on
        else tr("Auto-draw is off.")
    )


async def _rematch(house: House, click: Click) -> None:
    session = await house.tables.recall(click.control.session)
    opening = rematch(session, click.reply.person)
    if click.value:
        opening = under_rules(opening, find_mode(session.mode.game, click.value))
    opening = await politely(house.database, opening, session.guild_id, click.reply.person, house.tables.now())
    await open_table(house, click.reply, opening)


async def _switch(house: House, click: Click) -> None:
    table = house.clicked(click)
    session = await house.tables.committed(table)
    session.require_host(click.reply.person, later("switch the rules"))
    mode = find_mode(session.mode.game, click.value)
    options = await house.organiser(mode).options(table.guild_id, stock_options(mode))
    async with house.change(table, click.reply) as session:
        lobby_options.switch(session, click.reply.person, mode, options)


_VERBS: dict[str, Handler] = {
    "join": _join,
    "leave": _changing(lambda session, person, _: lobby.leave_lobby(session, person)),
    "decline": _changing(lambda session, person, _: lobby.decline(session, person)),
    "pick": _pick,
    "rename": _ask_name,
    "named": _changing(lambda session, person, click: lobby.rename(session, person, click.form.get("name", ""))),
    "add-bot": _changing(lambda session, person, _: lobby.add_bot(session, person)),
    "remove-bot": _changing(lambda session, person, _: lobby.remove_bot(session, person)),
    "start": _start,
    "move": moves.move,
    "panel": moves.show_private,
    "details": _show_details,
    "players": _show_players,
    "switch": _switch,
    "speed": speeds.choose_speed,
    "host-options": speeds.show_host_options,
    "mark": _changing(
        lambda session, person, click: play.mark(
            session, person, click.control.number, click.control.argument, click.value
        )
    ),
    "next": _changing(lambda session, person, click: play.press(session, person, click.control.number)),
    "reclaim": _changing(lambda session, person, _: play.reclaim(session, person)),
    "skip": _changing(lambda session, person, _: play.skip(session, person)),
    "auto": _auto,
    "rules": _rules,
    "rules-page": _turn_page,
    "rematch": _rematch,
    "again": reopen,
    "thread": take_offer,
}
PLUGIN = Plugin(verbs=_VERBS)
