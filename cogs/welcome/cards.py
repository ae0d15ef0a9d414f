"""The welcome, and the lasting Play panel."""

from bot.language import later, tr
from bot.render.cards import GREEN, Button, Card
from bot.render.lobby import worded

PLAY = Button("door", later("Play"), GREEN, "🎲")


def welcome(buttons: list[Button]) -> Card:
    text = tr(
        "I run quick games of monsters, duels and betrayal, among friends or against bots.\n"
        "Press **Play** to pick one. Managers can choose channels and a weekly cup under **Set up**."
    )
    return Card(tr("🃏 The Jester has arrived"), text, rows=[worded(buttons)])


def play_panel() -> Card:
    return Card(
        tr("🎲 Fancy a game?"), tr("Press **Play** to start one, or to join one that has room."), rows=[worded([PLAY])]
    )
