"""The controls behind a battle lobby's Set-up button, and its choice of class."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from bot.chat.events import Admitting
from bot.chat.house import Click, Handler, House
from bot.chat.interactions.forms import offer_again
from bot.content.battle.setup import read_entry, write_setup
from bot.errors import InputError, RefusedError
from bot.games.battle.party import Claim, claimed_party, followed
from bot.games.battle.roster import MOST, Roster, part_name
from bot.language import tr
from bot.render.cards import Card, File
from bot.sessions import lobby, lobby_options
from bot.sessions.session import Session
from cogs.battle.cards import address, entry_form, workshop_card


def _checked(session: Session) -> Session:
    if not isinstance(session.options, Roster):
        raise RefusedError("This table has changed to rules that have no set-up.")
    return session


async def _session(house: House, click: Click) -> Session:
    return _checked(await house.tables.recall(click.control.session))


def _entries(session: Session, chosen: str) -> tuple[str, list[Any], int | None]:
    part, place = chosen.split(":")
    entries = list(getattr(session.options, part))
    found = next((nth for nth, entry in enumerate(entries) if address(nth, entry) == place), None)
    if place and found is None:
        raise RefusedError("That one is no longer in the set-up. Press Set-up to see it as it is now.")
    return part, entries, found


async def _open(house: House, click: Click) -> None:
    session = await _session(house, click)
    editable = session.is_host(click.reply.person)
    await click.reply.send(workshop_card(session.id, session.content, session.options, editable=editable))


async def _change(house: House, click: Click, change: Callable[[Session], Roster]) -> None:
    async with house.tables.change(house.clicked(click)) as session:
        roster = change(_checked(session))
        picks = followed(session.picks, session.options.party, roster.party)
        lobby_options.change_options(session, click.reply.person, roster, picks)
    await click.reply.replace(workshop_card(session.id, session.content, session.options, editable=True))


async def _form(house: House, click: Click) -> None:
    session = await _session(house, click)
    lobby.require_lobby(session)
    part, entries, place = _entries(session, click.value)
    entry = None if place is None else entries[place]
    await click.reply.form(entry_form(session.id, session.content.combat, part, click.value.split(":")[1], entry))


async def _save(house: House, click: Click) -> None:
    def saved(session: Session) -> Roster:
        part, entries, place = _entries(session, click.value)
        if place is None and len(entries) >= MOST[part]:
            raise InputError(
                "There is room for {most} in {part}. Remove one first.", most=MOST[part], part=part_name(part)
            )
        entry = read_entry(session.content.combat, part, click.form)
        entries[slice(len(entries), None) if place is None else slice(place, place + 1)] = [entry]
        roster: Roster = replace(session.options, **{part: tuple(entries)})
        return roster

    try:
        await _change(house, click, saved)
    except InputError as error:
        session = await _session(house, click)
        part, place = click.value.split(":")
        await offer_again(house, click, entry_form(session.id, session.content.combat, part, place, None), error)


async def _remove(house: House, click: Click) -> None:
    def removed(session: Session) -> Roster:
        part, entries, place = _entries(session, click.value)
        others = tuple(one for nth, one in enumerate(entries) if nth != place)
        roster: Roster = replace(session.options, **{part: others})
        return roster

    await _change(house, click, removed)


def _with_classes(session: Session) -> Roster:
    roster: Roster = session.options
    return replace(roster, party=claimed_party(session.content.combat, roster.party, session.picks))


async def _change_class(house: House, click: Click) -> None:
    """Write a member's choice into the set-up, so that it stays with the hero whoever plays or edits them."""
    await house.events.ask(Admitting(click.reply))
    person, mode = click.reply.person, (await _session(house, click)).mode
    entry = await house.organiser(mode).entry(click.reply, None) or lobby.Entry()
    async with house.tables.change(house.clicked(click)) as session:
        lobby.choose(_checked(session), person, click.value, entry)
        lobby_options.set_options(session, person, _with_classes(session))
        for seat, pick in enumerate(session.picks):
            session.set_pick(seat, Claim(pick.hero))


async def _file(house: House, click: Click) -> None:
    session = await _session(house, click)
    file = File("battle-setup.toml", write_setup(session.content.combat, _with_classes(session)))
    await click.reply.send(
        Card(content=tr("💾 Give this to `/battle start` as its `file` to play it again."), files=[file])
    )


VERBS: dict[str, Handler] = {
    "hero-class": _change_class,
    "setup": _open,
    "setup-form": _form,
    "setup-save": _save,
    "setup-remove": _remove,
    "setup-preset": lambda house, click: _change(
        house, click, lambda session: session.content.presets.get(click.value, Roster())
    ),
    "setup-file": _file,
}
