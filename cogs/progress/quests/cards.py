"""The Quests card."""

from collections.abc import Mapping, Sequence

from bot.games.registry import find_mode
from bot.language import tr, translated
from bot.render.cards import Button, Card, Field
from bot.render.look import look_of
from bot.render.text import bar, countdown
from cogs.progress.quests.pool import Quest


def _button(quest: Quest) -> Button:
    """Return the button of /play for a quest's game. A bare command might start the server's preferred rules."""
    look = look_of(find_mode(*quest.game.split("/")))
    return Button(f"play:{quest.game}", tr(look.title if look.variant == "Classic" else look.variant), emoji=look.emoji)


def _field(quest: Quest, progress: int) -> Field:
    button = _button(quest)
    done = min(progress, quest.goal)
    lines = [translated(quest.text), f"{bar(done, quest.goal, 8)} **{done}/{quest.goal}**"]
    if done == quest.goal:
        return Field(f"✅ {translated(quest.name)}", "\n".join(lines))
    if quest.company:
        lines.append(tr("Bring another member, and press **{label}**.", label=button.label))
    else:
        lines.append(tr("Press **{label}**. You can do it alone.", label=button.label))
    return Field(f"{button.emoji} {translated(quest.name)}", "\n".join(lines))


def quests_card(quests: Sequence[Quest], progress: Mapping[str, int], user_id: int, reward: int, ends: int) -> Card:
    """Show a member's progress in the week's quests, with a button to the game of each one that is still open."""
    buttons = [_button(quest) for quest in quests if progress.get(quest.key, 0) < quest.goal]
    return Card(
        tr("📜 This week's quests"),
        tr(
            "Progress: {member}\nEach quest earns {reward} renown. New ones arrive {when}.",
            member=f"<@{user_id}>",
            reward=reward,
            when=countdown(ends),
        ),
        fields=[_field(quest, progress.get(quest.key, 0)) for quest in quests],
        footer=tr("A game counts when you play it to the end."),
        rows=[buttons] if buttons else [],
    )
