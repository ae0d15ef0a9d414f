"""The private messages of /privacy."""

from bot.language import later, tr
from bot.render.cards import RED, Button, Card, File
from bot.render.lobby import worded

ERASE = Button("erase", later("Delete my data"), RED, "🗑️")
KEEP = Button("erase-not", later("Keep it"))
_NOT_REWRITTEN = later("Messages that I have already posted, and the operator's backups, are not rewritten.")
_BAR_STAYS = later("If a server has barred you, the bar stays: I keep your id and its date until a moderator lifts it.")

_IN_BRIEF = later(
    "**What I keep:** your Discord id and names, what you type into my commands and forms, and your games and results. "
    "I do not read your chat. I keep it only to run the games and the league, until you use `/privacy delete`, "
    "or until 30 days after I am removed from the server."
)


def erased_card() -> Card:
    return Card(
        tr("🗑️ Your data is deleted"),
        tr("I no longer know you, in any server. If you play again, you start afresh.")
        + f"\n\n{tr(_BAR_STAYS)} {tr(_NOT_REWRITTEN)}",
    )


def kept_card() -> Card:
    return Card(tr("Nothing was deleted"), tr("Your data is as it was."))


def notice(privacy_url: str | None, support_url: str | None) -> str:
    """Return the links to the operator's policy and contact. With no policy, say in brief what is kept."""
    policy = tr("[Read the privacy policy](<{url}>).", url=privacy_url) if privacy_url else tr(_IN_BRIEF)
    return f"{policy}\n" + tr("[Contact this bot's operator](<{url}>).", url=support_url) if support_url else policy


def policy_card(notice: str) -> Card:
    return Card(
        tr("🔒 Your privacy"),
        f"{notice}\n\n" + tr("`/privacy export` gives you your data, and `/privacy delete` removes it."),
    )


def warning_card(notice: str) -> Card:
    return Card(
        tr("🗑️ Delete your data?"),
        tr(
            "This removes your id and all that you typed, **in every server**, old games included:\n"
            "- your names, your fighters and the names in your battle set-ups\n"
            "- your predictions, Gauntlet scores, record, ratings and titles\n"
            "- any lines for the Jester that you uploaded, and names and faces that you gave to cards\n\n"
            "You leave any lobby, and forfeit any game that you are playing. "
            "Other players keep their games, in which you become “Someone”. "
            "Until midnight in each server, your new games are unrated. "
            "I keep only a keyed hash of your id for that, and delete it then."
        )
        + f"\n\n{tr(_BAR_STAYS)} {tr(_NOT_REWRITTEN)}\n\n"
        + tr("**This cannot be undone.** For a copy, use `/privacy export` first.")
        + f"\n\n{notice}",
        rows=[worded([ERASE, KEEP])],
    )


def export_card(file: File, notice: str) -> Card:
    content = tr("💾 All that I hold about you, from every server. `/privacy delete` removes it.") + f"\n\n{notice}"
    return Card(content=content, files=[file])
