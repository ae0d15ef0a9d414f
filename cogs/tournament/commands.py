"""The /tournament commands."""

from typing import Literal, NamedTuple

import discord
from discord import app_commands

from bot.chat.commands import THREAD_HELP, HouseCog, reply_to
from bot.chat.house import House
from bot.chat.opening import open_table
from bot.content.shipped import content_of
from bot.errors import RefusedError
from bot.games.tournament.classic import Classic, Drawn, Match
from bot.games.tournament.draw import Draw
from bot.games.tournament.entry import LARGEST_IN_CHAT, Options, check_size
from bot.games.tournament.fighters import parse_fighter
from bot.render.cards import Card
from bot.render.league.leaderboard import champions_card
from bot.render.look import Cast
from bot.render.story import narrator_of
from bot.render.tournament.armoury import Named, field_card, odds_card
from bot.render.tournament.bracket import bracket_pictures
from bot.render.tournament.guide import COLOUR
from bot.sessions import play
from bot.sessions.opening import Opening
from bot.store import standings
from cogs.tournament import fighter

CHAMPIONS_LISTED = 12
LIVE_BRACKET = "🏰 The tournament, after {} of {} matches"
LAST_BRACKET = "🏰 The last tournament, after {} of {} matches"
_FIGHTER_HELP = "A fighter's name here, or a weapon with strength, reach and speed: Halberd:5,5,5"


class _Shown(NamedTuple):
    """A tournament as far as the chat has been told of it."""

    cast: Cast
    draw: Draw
    winners: list[int]
    live: bool

    def named(self, nth: int) -> Named:
        entrant = self.draw.entrants[nth]
        return entrant.name(self.cast.content, self.cast.names), entrant.fighter

    def everyone(self) -> list[Named]:
        return [self.named(nth) for nth in range(len(self.draw.entrants))]


async def _shown(house: House, channel_id: int) -> _Shown | None:
    told = await house.told(channel_id)
    drawn = next((event for event in told[0].log if isinstance(event, Drawn)), None) if told else None
    if told is None or drawn is None:
        return None
    session, events = told
    winners = [event.pair[event.winner] for event in events if isinstance(event, Match)]
    return _Shown(narrator_of(play.game_of(session), session.names()).cast, Draw(drawn.entrants), winners, session.live)


class TournamentCog(HouseCog):
    """Opens tournaments, and answers questions about them."""

    tournament = app_commands.Group(
        name="tournament", description="A tournament of four brackets, with the Jester commenting"
    )

    @tournament.command(description="Open a tournament lobby")
    @app_commands.describe(
        per_bracket="Fighters in each of the four brackets: 1, 2, 4 … 64 (default: 4, growing to fit)",
        pace="live: round by round; quick: a match at a time; instant: a summary",
        thread=THREAD_HELP,
    )
    async def start(
        self,
        interaction: discord.Interaction,
        per_bracket: app_commands.Range[int, 1, 64] | None = None,
        pace: Literal["live", "quick", "instant"] = "live",
        thread: bool = False,
    ) -> None:
        if per_bracket is not None:
            check_size(per_bracket, LARGEST_IN_CHAT)
        await open_table(self.house, reply_to(interaction), Opening(Classic, Options(per_bracket), pace), thread=thread)

    @tournament.command(name="fighter", description="Make or change the fighter that you enter")
    async def own_fighter(self, interaction: discord.Interaction) -> None:
        await fighter.show(self.house, reply_to(interaction))

    @tournament.command(description="The bracket of this channel's tournament, as far as it has got")
    async def bracket(self, interaction: discord.Interaction) -> None:
        reply = reply_to(interaction)
        shown = await _shown(self.house, reply.channel_id)
        if shown is None:
            raise RefusedError("No tournament has been drawn here. Open one with /tournament start.")
        progress = len(shown.winners), len(shown.draw)
        title = (LIVE_BRACKET if shown.live else LAST_BRACKET).format(*progress)
        await reply.send(
            Card(title, colour=COLOUR, pictures=bracket_pictures(shown.cast, shown.draw, shown.winners, whole=True))
        )

    @tournament.command(description="This server's past winners, of weekly cups and of other tournaments")
    async def champions(self, interaction: discord.Interaction) -> None:
        reply, database = reply_to(interaction), self.house.database
        cups, others = [
            await standings.champions(database, reply.guild_id, CHAMPIONS_LISTED, cup=cup) for cup in (True, False)
        ]
        await reply.send(champions_card(cups, others))

    @tournament.command(description="The exact odds of a pairing; with no options, of the match at hand")
    @app_commands.describe(first=_FIGHTER_HELP, second=_FIGHTER_HELP)
    async def odds(self, interaction: discord.Interaction, first: str | None = None, second: str | None = None) -> None:
        reply = reply_to(interaction)
        shown = await _shown(self.house, reply.channel_id)
        content = shown.cast.content if shown else content_of(Classic)
        entered = shown.everyone() if shown else []

        def find(typed: str) -> Named:
            if known := next((one for one in entered if one[0].casefold() == typed.strip().casefold()), None):
                return known
            parsed = parse_fighter(content, typed)
            return parsed.weapon, parsed

        sides = [find(typed) for typed in (first, second) if typed]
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
        shown = await _shown(self.house, table.channel_id) if table and not table.lock.locked() else None
        examples = [f"{weapon}:5,5,5" for weapon in content_of(Classic).weapons]
        examples += [name for name, _ in shown.everyone()] if shown else []
        return [app_commands.Choice(name=one, value=one) for one in examples if typed.casefold() in one.casefold()][:25]
