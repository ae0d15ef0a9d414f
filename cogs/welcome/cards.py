"""The welcome, and the lasting Play panel."""

from bot.render.cards import GREEN, Button, Card

PLAY = Button("door", "Play", GREEN, "🎲")


def welcome(buttons: list[Button]) -> Card:
    text = (
        "I run quick games of monsters, duels and betrayal, among friends or against bots.\n"
        "Press **Play** to pick one. Managers can choose channels and a weekly cup under **Set up**."
    )
    return Card("🃏 The Jester has arrived", text, rows=[buttons])


def play_panel() -> Card:
    return Card("🎲 Fancy a game?", "Press **Play** to start one, or to join one that has room.", rows=[[PLAY]])
