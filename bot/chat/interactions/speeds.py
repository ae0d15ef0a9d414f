"""The lobby's select of speeds, and the private panel for the host's controls that the board has no room for."""

from bot.chat.house import Click, House
from bot.chat.opening import open_table
from bot.errors import RefusedError
from bot.language import later
from bot.render.lobby import SPEEDS, host_card
from bot.sessions import lobby, speeds
from bot.sessions.preferences import load_preferences
from bot.sessions.session import BY_POST_SECONDS


async def show_host_options(house: House, click: Click) -> None:
    session = await house.tables.committed(house.clicked(click))
    lobby.require_lobby(session)
    session.require_host(click.reply.person, later("change the table's options"))
    await click.reply.send(host_card(session))


async def choose_speed(house: House, click: Click) -> None:
    if click.value not in [choice.value for choice in SPEEDS]:
        raise RefusedError("That is not one of the speeds. Choose one from the lobby's menu.")
    clock = int(click.value)
    if clock >= BY_POST_SECONDS and not click.reply.in_thread:
        await _move_to_thread(house, click, clock)
        return
    reply, table = click.reply, house.clicked(click)
    preferences = await load_preferences(house.database, table.guild_id)
    async with house.tables.change(table) as session:
        speeds.require_open(session, reply.person)
        if (by_post := clock >= BY_POST_SECONDS) != session.by_post:
            host = session.members.get(session.attendance.host, reply.person)
            await house.tables.require_room(table.guild_id, host, session.mode, by_post=by_post)
        speeds.set_clock(session, clock, preferences.turn_seconds or house.tables.settings.turn_seconds)
    if reply.from_private:
        await reply.replace(host_card(session))
    house.delivery.hand_over(table, reply)


async def _move_to_thread(house: House, click: Click, clock: int) -> None:
    """Open the same lobby in a thread, and close this one. It is locked meanwhile, so that nobody is left behind."""
    async with house.tables.change(house.clicked(click)) as session:
        speeds.require_open(session, click.reply.person)
        if table := await open_table(house, click.reply, speeds.moved(session, click.reply.person, clock)):
            session.attendance.moved_to = table.channel_id
            session.end("stopped")
