"""What progress adds to a member's profile."""

from bot.chat.house import House
from bot.render.cards import Button
from bot.render.text import escape
from cogs.league.events import ListingProfile
from cogs.progress import renown
from cogs.progress.wardrobe.controls import add_to_profile


def rank_text(amount: int) -> str:
    """Name the rank that this much renown reaches, and say how far off the next is."""
    reached, *ahead = renown.rules().ranks[renown.rank_at(amount) :]
    if not ahead:
        return f"{escape(reached.name)}, with {amount:,} renown"
    return f"{escape(reached.name)}, with {amount:,} renown ({escape(ahead[0].name)} at {ahead[0].renown:,})"


async def list_profile(house: House, event: ListingProfile) -> None:
    event.honours.append(("Rank", rank_text(await renown.of(house.database, event.guild_id, event.user_id))))
    event.buttons += [
        Button(f"album:{event.user_id}", "Album", emoji="📖"),
        Button(f"quests:{event.user_id}", "Quests", emoji="📜"),
    ]
    await add_to_profile(house, event)
