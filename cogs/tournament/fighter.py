"""The controls behind /tournament fighter. Every change is saved at once."""

from contextlib import suppress

from msgspec.structs import replace

from bot.chat.house import Click, Handler, House, Organiser
from bot.chat.interactions.forms import offer_again
from bot.chat.transport.reply import Reply
from bot.content.shipped import content_of
from bot.content.text import checked_name
from bot.errors import InputError, RefusedError
from bot.games.tournament.classic import Classic
from bot.games.tournament.fighters import (
    ATTRIBUTES,
    Content,
    Fighter,
    bracket_name,
    builds,
    check_points,
    parse_fighter,
    typed_fighter,
)
from bot.language import tr
from bot.render.tournament.armoury import Named, fighter_card, fighter_form
from bot.sessions import lobby
from bot.sessions.live.tables import OverError
from bot.sessions.lobby import Entry
from cogs.tournament import store


async def kept_fighter(house: House, reply: Reply) -> Named | None:
    """Return the member's fighter, unless an edit of the weapons has made it illegal."""
    content: Content = content_of(Classic)
    kept = await store.load(house.database, reply.guild_id, reply.person.id)
    weapon = content.weapons.get(kept[1].weapon) if kept else None
    if not kept or not weapon or sum(kept[1].attributes) > weapon.points or max(kept[1].attributes) > content.highest:
        return None
    return kept[0], replace(kept[1], bracket=weapon.archetype)


class FighterOrganiser(Organiser):
    """Enters a member with the fighter that they keep."""

    async def entry(self, reply: Reply, options: object) -> Entry | None:
        kept = await kept_fighter(self.house, reply)
        return Entry(*kept) if kept else None


async def show(house: House, reply: Reply) -> None:
    await reply.send(fighter_card(content_of(Classic), await kept_fighter(house, reply)))


async def _required(house: House, reply: Reply) -> Named:
    if kept := await kept_fighter(house, reply):
        return kept
    raise RefusedError("You have no fighter yet. Choose a weapon first, with /tournament fighter.")


async def _save(house: House, reply: Reply, fighter: Fighter, new_name: str | None = None) -> None:
    check_points(content_of(Classic), fighter)
    kept = await store.load(house.database, reply.guild_id, reply.person.id)
    name = new_name or (kept[0] if kept else reply.person.name)
    await store.save(house.database, reply.guild_id, reply.person.id, name, fighter)
    note = ""
    with suppress(OverError):
        note = await _enter(house, reply, new_name, fighter)
    await reply.replace(fighter_card(content_of(Classic), (name, fighter), note))


async def _enter(house: House, reply: Reply, name: str | None, fighter: Fighter) -> str:
    """Put the fighter in the member's place in this channel's lobby, if they have one, and say so.

    Without a `name`, the place keeps the one that it has, which the member may have chosen for this table.
    """
    table = house.tables.by_channel.get(reply.channel_id)
    session = await house.tables.committed(table) if table else None
    if not table or not session or session.mode is not Classic or session.game or not session.seats_of(reply.person.id):
        return ""
    try:
        async with house.tables.change(table) as session:
            lobby.seated_member(session, reply.person)
            was: Fighter = session.picks[session.seats_of(reply.person.id)[0]]
            pick = replace(fighter, bracket="wild") if was.bracket == "wild" else fighter
            lobby.reenter(session, reply.person, Entry(name, pick))
            entered: Fighter = session.picks[session.seats_of(reply.person.id)[0]]
    except RefusedError as refusal:
        return tr("Saved, but not entered here. {refusal}", refusal=refusal)
    return tr("Saved, and entered in the {bracket} bracket here.", bracket=bracket_name(entered.bracket))


async def _weapon(house: House, click: Click) -> None:
    content = content_of(Classic)
    await _save(house, click.reply, next(builds(content, parse_fighter(content, click.value).weapon))[1])


async def _typed(house: House, click: Click) -> None:
    content, (name, fighter) = content_of(Classic), await _required(house, click.reply)
    try:
        typed = typed_fighter(content, fighter.weapon, [click.form.get(key, "") for key in ATTRIBUTES])
        typed_name = checked_name(click.form.get("name", ""))
        await _save(house, click.reply, typed, None if typed_name == name else typed_name)
    except InputError as error:
        await offer_again(house, click, fighter_form(content, name, fighter), error)


async def _form(house: House, click: Click) -> None:
    await click.reply.form(fighter_form(content_of(Classic), *await _required(house, click.reply)))


VERBS: dict[str, Handler] = {
    "fighter": lambda house, click: show(house, click.reply),
    "fighter-weapon": _weapon,
    "fighter-build": lambda house, click: _save(house, click.reply, parse_fighter(content_of(Classic), click.value)),
    "fighter-form": _form,
    "fighter-typed": _typed,
}
