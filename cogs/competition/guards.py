"""What competitions add to the shared commands: leaving, stopping, kicks, bars and refused clicks."""

from bot.chat.events import Ejecting, Quitting, Refusing
from bot.chat.house import House
from bot.language import tr
from bot.render.boards import question_card
from bot.sessions.live.tables import OverError
from cogs.competition import store
from cogs.competition.cards import manage
from cogs.competition.cards.standings import way_on
from cogs.competition.rules.hub import Hub
from cogs.competition.service import rulings

_PLAYING = "ready", "move", "panel"


async def quitting(house: House, event: Quitting) -> None:
    """Refuse a stop that would favour whoever asks for it, and say what leaving or stopping would mean."""
    session, person = event.session, event.reply.person
    if event.stopping:
        rulings.require_may_stop(session, person)
        await rulings.require_may_stop_table(house.tables, session, person)
        if session.fixture:
            text = tr("Stop this table? Its game is played again once. After a second stop, it is decided unplayed.")
            event.card = question_card(session, text, "concede", tr("Stop"))
        elif isinstance(session.game, Hub):
            event.card = manage.stopping(session, person.id)
    elif session.fixture:
        event.text = tr(
            "Leave this table? You forfeit this game, and stay in the competition. **Withdraw** in "
            "<#{hub_channel}> leaves the whole of it.",
            hub_channel=session.fixture.hub_channel,
        )
    elif session.mode is Hub:
        event.text = tr(
            "Leave the competition? You forfeit any game that you are in, and cannot come back into a knockout."
        )


async def ejecting(house: House, event: Ejecting) -> None:
    if event.session:
        await rulings.require_may_kick(house.tables, event.session, event.reply.person, event.user_id)
    else:
        await rulings.require_may_bar(house.tables, event.reply.guild_id, event.reply.person, event.user_id)


async def refusing(house: House, event: Refusing) -> None:
    """Send a member on to their own game, if they clicked at a table that is over or is not theirs."""
    tables, user_id = house.tables, event.reply.person.id
    why = tr("That game is over.")
    if not isinstance(event.error, OverError):
        table = tables.by_id.get(event.control.session)
        if event.control.verb not in _PLAYING or table is None or not tables.is_live(table):
            return
        session = await tables.committed(table)
        if not session.fixture or session.presence_of(user_id):
            return
        why = tr("You have no seat at this table.")
    if place := await store.hub_of(house.database, event.control.session):
        hub_id, round_number, number = place
        await event.reply.replace(f"{why}\n{way_on(await tables.recall(hub_id), round_number, number, user_id)}")
        event.answered = True
