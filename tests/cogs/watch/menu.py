"""Backing a side as a member does it."""

MENU = "🔮 Back a side to win"


async def open_menu(member, card):
    return (await member.press(card, "Back a side")).panel


async def back_from(member, card, side):
    """Back a side from a Watch card, and return the message that then shows the call."""
    menu = await open_menu(member, card)
    await member.choose(menu, MENU, side)
    return menu
