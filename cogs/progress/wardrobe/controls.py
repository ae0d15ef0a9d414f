"""The chooser's controls, which always act on whoever uses them, and what the wardrobe adds to other cards."""

from bot.chat.events import ListingArms
from bot.chat.house import Click, House
from bot.chat.transport.reply import Reply
from bot.errors import RefusedError
from bot.language import tr, translated
from bot.render.cards import Button
from cogs.league.events import ListingProfile
from cogs.league.store.hidden import among
from cogs.progress.wardrobe import cards, store, tables
from cogs.progress.wardrobe.unlocks import Deeds, deeds_of, items, title_name


async def _admit(house: House, reply: Reply) -> Deeds:
    """Return what unlocks a member's choices, or refuse one who is barred or has asked for too many previews."""
    if await among(house.database, reply.guild_id, [reply.person.id]):
        raise RefusedError("You are barred from this server's games, so you cannot wear a title or chosen arms.")
    house.limits.check("picture", reply)
    return await deeds_of(house.database, reply.guild_id, reply.person.id)


async def open_chooser(house: House, click: Click) -> None:
    """Open the chooser from a profile or, with the number of a page of titles, in place of the clicked card."""
    reply = click.reply
    deeds = await _admit(house, reply)
    worn = await store.worn(house.database, reply.guild_id, reply.person.id)
    show = reply.replace if click.value else reply.send
    await show(cards.chooser_card(reply.person, worn, deeds, int(click.value or 0)))


async def wear(house: House, click: Click) -> None:
    reply, database = click.reply, house.database
    named, _, page = click.control.argument.partition(":")
    slot = next((one for one in items() if one == named), None)
    key = "" if click.value == cards.NOTHING else click.value
    if slot is None or (key and key not in items()[slot]):
        raise RefusedError("That is no longer on offer. Open **Wear it** again from /profile.")
    deeds = await _admit(house, reply)
    if key and not deeds.unlock(item := items()[slot][key]):
        raise RefusedError("You have not unlocked {name} yet. {how}", name=translated(item.name), how=item.how)
    await database.write(store.wear(reply.guild_id, reply.person.id, slot, key))
    worn = await store.worn(database, reply.guild_id, reply.person.id)
    house.scheduler.spawn(tables.refresh(house, reply.guild_id, reply.person.id))
    await reply.replace(cards.chooser_card(reply.person, worn, deeds, int(page)))


async def show_locked(house: House, click: Click) -> None:
    deeds = await deeds_of(house.database, click.reply.guild_id, click.reply.person.id)
    await click.reply.replace(cards.locked_card(deeds, int(click.value)))


async def add_to_profile(house: House, event: ListingProfile) -> None:
    worn = await store.worn(house.database, event.guild_id, event.user_id)
    event.arms = worn.arms
    if title := title_name(worn.title):
        event.titles.insert(0, title)
    if event.own:
        event.buttons.append(Button("wardrobe", tr("Wear it"), emoji="🎽"))


async def list_arms(house: House, event: ListingArms) -> None:
    event.arms |= {user: one.arms for user, one in (await store.worn_by(house.database, event.guild_id)).items()}
