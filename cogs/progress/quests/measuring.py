"""How far a finished game takes a member in a quest."""

from cogs.progress.played import Played
from cogs.progress.quests.deeds import VOCABULARIES
from cogs.progress.quests.pool import Quest


def progress_made(quest: Quest, played: Played) -> int:
    """Count the times that the member did the quest's deed, with all of its details, from any seat that they held."""
    game = played.game
    if quest.game != f"{game.game}/{game.rules}" or (quest.company and not played.company):
        return 0
    if quest.deed == "finish":
        return 1
    if quest.deed == "win":
        return int(played.won)
    holders = played.session.attendance.seats
    own = {seat for seat, holder in enumerate(holders) if holder.member == holders[played.seat].member}
    return sum(
        (deed.seat is None or deed.seat in own) and deed.name == quest.deed and set(quest.details) <= set(deed.details)
        for deed in VOCABULARIES[quest.game].find(game, played.log)
    )
