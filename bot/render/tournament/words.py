"""How weapons, stages, attributes and chances are written."""

from bot.games.tournament.draw import Draw
from bot.games.tournament.fighters import Fighter
from bot.language import tr, trc
from bot.render.art import face
from bot.render.text import per_cent


def weapon_icon(name: str) -> str:
    return face("tournament", name)


def stage_name(draw: Draw, number: int) -> str:
    stage = draw.stage(number)
    if stage.bracket is None:
        return tr("Semi-final {number}", number=number - len(draw) + 4) if stage.rounds_left else tr("The final")
    bracket = bracket_title(stage.bracket)
    return (
        tr("{bracket} final", bracket=bracket)
        if stage.rounds_left == 2
        else tr("{bracket}, round {round}", bracket=bracket, round=stage.round)
    )


def figures(fighter: Fighter) -> str:
    return tr(
        "strength {strength}, reach {reach}, speed {speed}",
        strength=fighter.strength,
        reach=fighter.reach,
        speed=fighter.speed,
    )


def percent(share: float) -> str:
    """Round a chance, but never to a certainty."""
    return tr("under 1%") if share < 0.005 else tr("over 99%") if share > 0.995 else per_cent(share)


def bracket_title(bracket: str) -> str:
    return {
        "long": tr("Long bracket"),
        "medium": tr("Medium bracket"),
        "short": tr("Short bracket"),
        "wild": tr("Wild bracket"),
    }[bracket]


def attribute_name(attribute: str) -> str:
    names = {
        "strength": trc("attribute", "strength"),
        "reach": trc("attribute", "reach"),
        "speed": trc("attribute", "speed"),
    }
    return names[attribute]


def pace_name(pace: str) -> str:
    return {"live": trc("pace", "live"), "quick": trc("pace", "quick"), "instant": trc("pace", "instant")}[pace]
