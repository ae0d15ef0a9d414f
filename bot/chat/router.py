"""Routes a click to the handler of its verb, and answers it whatever happens."""

import logging

import discord

from bot.chat.events import MemberSeen
from bot.chat.house import Click, House
from bot.chat.stale_controls import StaleControls
from bot.chat.transport import custom_ids, payloads
from bot.chat.transport.reply import Reply
from bot.chat.venue import LinkedRefusalError
from bot.errors import JesterError, RefusedError, StoreError
from bot.language import later, speaking, tr
from bot.store.database import may_have_written

IN_DOUBT = later(
    "Something went wrong on my side, but that may have been saved all the same. "
    "Check before you try again: in a game, the board shows how things stand."
)
log = logging.getLogger(__name__)


def receive(house: House, interaction: discord.Interaction) -> Reply:
    """Make the reply to an interaction."""
    reply = Reply(interaction, house.scheduler)
    if reply.guild_id:
        house.events.publish(MemberSeen(reply))
    return reply


def on_click(house: House, interaction: discord.Interaction) -> None:
    """Take a button, a select or a form. Slash commands come in through `Tree`, in bot/chat/commands.py."""
    if not house.gateway.too_late(interaction):
        with speaking(house.languages.of_member(interaction)):
            house.scheduler.spawn(route(house, receive(house, interaction), dict(interaction.data or {})))


async def route(house: House, reply: Reply, data: payloads.Json) -> None:
    control = custom_ids.parse(data.get("custom_id", ""))
    # A form may be sent long after the board that opened it has become something else.
    judged = control if reply.from_private or "components" not in data else None
    stale = house.service(StaleControls)
    if judged:
        stale.check_board(reply, judged)
    try:
        if control is None or control.verb not in house.handlers:
            await reply.refuse(tr("That control is from another version of me. Use /game show or /play for a new one."))
        else:
            value = next(iter(data.get("values") or ()), control.argument)
            await house.handlers[control.verb](house, Click(reply, control, value, payloads.submitted(data)))
            if table := house.tables.by_id.get(control.session):
                house.greet(table, reply)
    except Exception as error:
        if not (judged and isinstance(error, RefusedError) and await stale.refused(reply, judged, error)):
            await explain(reply, error, control.session if control else 0)
        if isinstance(error, StoreError) and control and (table := house.tables.by_id.get(control.session)):
            house.delivery.wake(table)  # The commit may have arrived all the same, and the board must then say so.
    await reply.conclude()
    if control and control.session:
        house.delivery.private_answers.answered(control.session, reply)


async def explain(reply: Reply, error: BaseException, session_id: int = 0) -> None:
    """Tell a member what went wrong. "Nothing has changed" is said only if nothing can have been stored."""
    if isinstance(error, LinkedRefusalError):
        await reply.send(error.card)
        return
    if isinstance(error, JesterError) and not isinstance(error, StoreError):
        await reply.refuse(str(error))
        return
    where = f"guild {reply.guild_id} channel {reply.channel_id} session {session_id or 'none'}"
    if isinstance(error, StoreError):
        log.warning("%s: %s", where, error)
        unchanged = tr("I could not save or fetch that, so nothing has changed. Please try again in a moment.")
    else:
        log.error("%s: an interaction failed", where, exc_info=error)
        unchanged = tr("Something went wrong on my side, and nothing has changed. Please try again.")
    in_doubt = may_have_written.get() or (isinstance(error, StoreError) and error.uncertain)
    await reply.refuse(tr(IN_DOUBT) if in_doubt else unchanged)
