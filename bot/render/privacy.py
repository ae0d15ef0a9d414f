"""The private messages of /privacy."""

from bot.render.cards import RED, Button, Card, File

ERASE = Button("erase", "Delete my data", RED, "🗑️")
KEEP = Button("erase-not", "Keep it")
_NOT_REWRITTEN = "Messages that I have already posted, and the operator's backups, are not rewritten."
_BAR_STAYS = "If a server has barred you, the bar stays: I keep your id and its date until a moderator lifts it."

WARNING = Card(
    "🗑️ Delete your data?",
    "This removes your id and all that you typed, **in every server**, old games included:\n"
    "- your names, your fighters and the names in your battle set-ups\n"
    "- your predictions, Gauntlet scores, record, ratings and titles\n"
    "- any lines for the Jester that you uploaded, and names and faces that you gave to cards\n\n"
    "You leave any lobby, and a bot takes your seat in any live game. "
    "Other players keep their games, in which you become “Someone”.\n\n"
    f"{_BAR_STAYS} {_NOT_REWRITTEN}\n\n"
    "**This cannot be undone.** For a copy, use `/privacy export` first.",
    rows=[[ERASE, KEEP]],
)
ERASED = Card(
    "🗑️ Your data is deleted",
    f"I no longer know you, in any server. If you play again, you start afresh.\n\n{_BAR_STAYS} {_NOT_REWRITTEN}",
)
KEPT = Card("Nothing was deleted", "Your data is as it was.")


def export_card(file: File) -> Card:
    return Card(content="💾 All that I hold about you, from every server. `/privacy delete` removes it.", files=[file])
