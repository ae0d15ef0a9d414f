"""What progress adds to a member's profile."""

from bot.chat.house import House
from bot.language import number, tr, translated
from bot.render.cards import Button
from bot.render.text import escape
from cogs.league.events import ListingProfile
from cogs.progress import renown
from cogs.progress.wardrobe.controls import add_to_profile


def rank_text(amount: int) -> str:
    """Name the rank that this much renown reaches, and say how far off the next is."""
    reached, *ahead = renown.rules().ranks[renown.rank_at(amount) :]
    if not ahead:
        return tr("{name}, with {amount} renown", name=escape(translated(reached.name)), amount=number(amount))
    next_rank = escape(translated(ahead[0].name))
    needed = number(ahead[0].renown)
    return tr(
        "{name}, with {amount} renown ({next_rank} at {needed})",
        name=escape(translated(reached.name)),
        amount=number(amount),
        next_rank=next_rank,
        needed=needed,
    )


async def list_profile(house: House, event: ListingProfile) -> None:
    event.honours.append((tr("Rank"), rank_text(await renown.of(house.database, event.guild_id, event.user_id))))
    event.buttons += [
        Button(f"album:{event.user_id}", tr("Album"), emoji="📖"),
        Button(f"quests:{event.user_id}", tr("Quests"), emoji="📜"),
    ]
    await add_to_profile(house, event)
