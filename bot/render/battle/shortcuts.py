"""The Gauntlet's Repeat and Finish fight buttons, each shown only when it has something to do."""

from collections.abc import Sequence

from bot.games.battle.gauntlet import View
from bot.games.battle.shortcuts import as_good_as_won, repeated_move
from bot.language import later, tr
from bot.render.cards import BLUE, Button
from bot.render.look import Scene

EXPLANATION = later(
    "**Repeat** has each of your heroes do their last action again. Near the end of a won "
    "fight, **Finish fight** hands the rest to the bot."
)
RULES = later(
    "**Repeat** has each of your heroes do their last action again, on the 🎯 target, and "
    "stops if it falls. **Finish fight** appears when a fight is as good as won and no other "
    "member has a hero standing. The bot plays it out, and spends mana only in the last "
    "fight. Both give you the board back if a hero is in danger."
)


def shortcut_buttons(scene: Scene, players: Sequence[str], target: int) -> list[Button]:
    """Return the buttons for the hero who is due, the more useful first. `players` are the seats' names."""
    view: View = scene.view
    field, buttons = view.field, []
    members = {players[hero] for hero in field.living_heroes() if not {"🤖", "💤"} & {*scene.tags[hero]}}
    if len(members) == 1 and as_good_as_won(field):
        buttons.append(Button("gauntlet-finish", tr("Finish fight"), BLUE))
    if repeated_move(view, field.fight.queue[0].who, target):
        buttons.append(Button(f"gauntlet-repeat:{target}", tr("Repeat"), BLUE))
    return buttons
