"""How weapons, stages, attributes and chances are written."""

from bot.games.tournament.draw import Draw
from bot.games.tournament.fighters import Fighter
from bot.render.art import face


def weapon_icon(name: str) -> str:
    return face("tournament", name)


def stage_name(draw: Draw, number: int) -> str:
    stage = draw.stage(number)
    if stage.bracket is None:
        return f"Semi-final {number - len(draw) + 4}" if stage.rounds_left else "The final"
    bracket = stage.bracket.title()
    return f"{bracket} bracket final" if stage.rounds_left == 2 else f"{bracket} bracket, round {stage.round}"


def figures(fighter: Fighter) -> str:
    return f"strength {fighter.strength}, reach {fighter.reach}, speed {fighter.speed}"


def percent(share: float) -> str:
    """Round a chance, but never to a certainty."""
    return "under 1%" if share < 0.005 else "over 99%" if share > 0.995 else f"{share:.0%}"
