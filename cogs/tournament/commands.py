"""The /tournament commands."""

from typing import Literal, NamedTuple

import discord
from discord import app_commands

from bot.chat.commands import MOST_CHOICES, THREAD_HELP, HouseCog, reply_to, tournament_group
from bot.chat.house import House
from bot.chat.opening import open_table
from bot.content.shipped import content_of
from bot.errors import RefusedError
from bot.games.tournament.classic import Classic, Drawn, Match
from bot.games.tournament.draw import Draw
from bot.games.tournament.entry import LARGEST_IN_CHAT, Options, check_size
from bot.games.tournament.fighters import parse_fighter
from bot.language import translated, trn
from bot.render.cards import Card
from bot.render.look import Cast
from bot.render.story import narrator_at
from bot.render.tournament.armoury import Named, field_card, odds_card
from bot.render.tournament.bracket import bracket_pictures
from bot.render.tournament.guide import COLOUR
from bot.sessions import play
from bot.sessions.opening import Opening
from bot.sessions.session import Session
from cogs.league.names import store_names
from cogs.tournament import controls, fighter, store

_FIGHTER_HELP = "A fighter's name here, or a weapon with strength, reach and speed: Halberd:5,5,5"


class _Shown(NamedTuple):
    """A tournament as far as the chat has been told of it."""

    cast: Cast
    draw: Draw
    winners: list[int]
    live: bool

    def named(self, nth: int) -> Named:
        entrant = self.draw.entrants[nth]
        return entrant.shown_name(self.cast.content, self.cast.names), entrant.fighter

    def everyone(self) -> list[Named]:
        return [self.named(nth) for nth in range(len(self.draw.entrants))]


async def _open_here(house: House, channel_id: int) -> Session | None:
    """Return the channel's tournament that is in its lobby or under way."""
    table = house.tables.by_channel.get(channel_id)
    session = await house.tables.committed(table) if table else None
    return session if session and session.mode is Classic else None


async def _shown(house: House, channel_id: int) -> _Shown | None:
    """Return the tournament that is under way in a channel, or else its last one."""
    session = await _open_here(house, channel_id)
    if session and session.game and (told := await house.told(channel_id)) and told[0].id == session.id:
        session, events = told
    elif (last := await store.last_drawn(house.database, channel_id)) is not None:
        session = await house.tables.recall(last)
        events = session.log
    else:
        return None
    drawn = next(event for event in session.log if isinstance(event, Drawn))
    winners = [event.pair[event.winner] for event in events if isinstance(event, Match)]
    return _Shown(narrator_at(session, play.game_of(session)).cast, Draw(drawn.entrants), winners, session.live)


class TournamentCog(HouseCog):
    """Opens tournaments, and answers questions about them."""

    tournament = tournament_group()

    @tournament.command(description="Open a tournament lobby")
    @app_commands.describe(
        per_bracket="Fighters in each of the four brackets: 1, 2, 4 … 64 (default: 4, growing to fit)",
        pace="live: round by round; quick: a match at a time; instant: a summary",
        thread=THREAD_HELP,
        fighters="rolled: generated fighters roll 1 to 10 (default); built: they spend points, for closer matches",
    )
    async def start(
        self,
        interaction: discord.Interaction,
        per_bracket: app_commands.Range[int, 1, 64] | None = None,
        pace: Literal["live", "quick", "instant"] = "live",
        thread: bool = False,
        fighters: Literal["rolled", "built"] = "rolled",
    ) -> None:
        if per_bracket is not None:
            check_size(per_bracket, LARGEST_IN_CHAT)
        opening = Opening(Classic, Options(per_bracket, fighters), pace)
        await open_table(self.house, reply_to(interaction), opening, thread=thread)

    @tournament.command(name="fighter", description="Make or change the fighter that you enter")
    async def own_fighter(self, interaction: discord.Interaction) -> None:
        await fighter.show(self.house, reply_to(interaction))

    @tournament.command(description="The bracket of this channel's tournament, as far as it has got")
    async def bracket(self, interaction: discord.Interaction) -> None:
        reply = reply_to(interaction)
        self.house.limits.check("picture", reply)
        told = await self.house.told(reply.channel_id)
        if told and (card := self.house.organiser(told[0].mode).bracket(*told)):
            await reply.send(card)
            return
        shown = await _shown(self.house, reply.channel_id)
        if shown is None:
            raise RefusedError("No tournament has been drawn here. Open one with /tournament start.")
        fought = len(shown.winners)
        if shown.live:
            title = trn(
                "🏰 The tournament, after {fought} of {count} match",
                "🏰 The tournament, after {fought} of {count} matches",
                len(shown.draw),
                fought=fought,
            )
        else:
            title = trn(
                "🏰 The last tournament, after {fought} of {count} match",
                "🏰 The last tournament, after {fought} of {count} matches",
                len(shown.draw),
                fought=fought,
            )
        await reply.send(
            Card(title, colour=COLOUR, pictures=bracket_pictures(shown.cast, shown.draw, shown.winners, whole=True))
        )

    @tournament.command(
        name="champions", description="This server's past winners, of weekly cups and of other tournaments"
    )
    async def roll(self, interaction: discord.Interaction) -> None:
        reply = reply_to(interaction)
        await store_names(self.house.database, reply.guild_id, reply.person)
        await reply.send(await controls.latest_champions(self.house, reply.guild_id))

    @tournament.command(description="The exact odds of a pairing; with no options, of the match at hand")
    @app_commands.describe(first=_FIGHTER_HELP, second=_FIGHTER_HELP)
    async def odds(self, interaction: discord.Interaction, first: str | None = None, second: str | None = None) -> None:
        reply = reply_to(interaction)
        self.house.limits.check("odds", reply)
        session, shown = await _open_here(self.house, reply.channel_id), None
        if session and not session.game:
            content, entered = session.content, list(zip(session.names(), session.picks, strict=True))
            seated = [entered[seat] for seat in session.seats_of(reply.person.id)]
        else:
            shown, seated = await _shown(self.house, reply.channel_id), []
            content, entered = (shown.cast.content, shown.everyone()) if shown else (content_of(Classic), [])

        def find(typed: str) -> Named:
            if known := next((one for one in entered if one[0].casefold() == typed.strip().casefold()), None):
                return known
            parsed = parse_fighter(content, typed)
            return translated(parsed.weapon), parsed

        sides = [find(typed) for typed in (first, second) if typed] or seated
        if not sides and shown and (pair := shown.draw.pairing(len(shown.winners), shown.winners)):
            sides = [shown.named(nth) for nth in pair]
        if not sides and (own := await fighter.kept_fighter(self.house, reply)):
            content, sides = content_of(Classic), [own]
        if not sides:
            raise RefusedError("No match is coming up here. Name two fighters, such as Halberd:5,5,5 and Lance:9,5,5.")
        await reply.send(odds_card(content, *sides) if len(sides) == 2 else field_card(content, sides[0]))

    @odds.autocomplete("first")
    @odds.autocomplete("second")
    async def _suggest(self, interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        table = self.house.tables.by_channel.get(interaction.channel_id or 0)
        session = await _open_here(self.house, table.channel_id) if table and not table.lock.locked() else None
        examples = session.names() if session else []
        if session and session.game and (shown := await _shown(self.house, session.channel_id)):
            examples += [name for name, _ in shown.everyone() if name not in examples]
        values = {name: name for name in examples}
        values |= {f"{translated(weapon)}:5,5,5": f"{weapon}:5,5,5" for weapon in content_of(Classic).weapons}
        matches = [one for one in values if typed.casefold() in one.casefold()]
        return [app_commands.Choice(name=one, value=values[one]) for one in matches[:MOST_CHOICES]]
