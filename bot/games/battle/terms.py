"""What members call the battle's classes, kinds of weapon, spells, effects, phases and set-ups."""

from bot.language import later, tr

_TERMS = {
    "Knight": later("Knight"),
    "Engineer": later("Engineer"),
    "Thief": later("Thief"),
    "Black Mage": later("Black Mage"),
    "White Mage": later("White Mage"),
    "Sword": later("Sword"),
    "Axe": later("Axe"),
    "Knife": later("Knife"),
    "Staff": later("Staff"),
    "Bow": later("Bow"),
    "burning": later("burning"),
    "poisoned": later("poisoned"),
    "paralysed": later("paralysed"),
    "Waiting": later("Waiting"),
    "Decision": later("Decision"),
    "Player": later("Player"),
    "Enemy": later("Enemy"),
    "End": later("End"),
    "thunder": later("Thunder"),
    "fire": later("Fire"),
    "cure": later("Cure"),
    "venom": later("Venom"),
    "paralyze": later("Paralyze"),
    "default": later("Default"),
    "hard": later("Hard"),
    "custom": later("Custom"),
}


def term(key: str) -> str:
    return tr(_TERMS[key]) if key in _TERMS else key.title()
