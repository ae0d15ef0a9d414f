"""What goes under a match: the one to come, with its odds and prediction buttons, and the host's controls."""

from collections.abc import Sequence

from bot.games.tournament.draw import Draw
from bot.games.tournament.fighters import Fighter
from bot.games.tournament.match import chance
from bot.league.predictions import points
from bot.render.cards import BLUE, Button, Field
from bot.render.look import Cast, Panel, Scene
from bot.render.text import INDENT, applicable, clip, countdown, counted, escape

_ICONS = {
    "Halberd": "🪓",
    "Lance": "🐎",
    "Two-handed sword": "⚔️",
    "Staff": "🦯",
    "Hand-and-a-half sword": "🗡️",
    "Rapier": "🤺",
    "Dagger": "🔪",
    "Cestus": "👊",
    "Gladius": "🛡️",
}


def weapon_icon(name: str) -> str:
    return _ICONS.get(name, "⚔️")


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


def panel(cast: Cast, scene: Scene, draw: Draw | None, winners: Sequence[int], begun: int) -> Panel:
    hold = Button("resume", "Resume", emoji="▶️") if scene.paused else Button("pause", "Pause", emoji="⏸️")
    extras = [hold, Button("paces", f"Pace: {scene.pace}")]
    if draw is None:
        return Panel(extras=extras)
    footer = f"{len(winners)} of {len(draw)} matches fought"
    pair = draw.pairing(begun, winners)
    if pair is None or scene.pace == "instant":
        return Panel(extras=extras, footer=footer)
    entrants = [draw.entrants[nth] for nth in pair]
    odds = chance(cast.content, entrants[0].fighter, entrants[1].fighter)
    lines, buttons = [], []
    sides = zip(entrants, (odds, 1 - odds), cast.gallery.tally(begun), strict=True)
    for side, (entrant, share, calls) in enumerate(sides):
        name, fighter = entrant.name(cast.content, cast.names), entrant.fighter
        facts = [percent(share), f"pays {points(share)} points", *applicable((calls, counted(calls, "call")))]
        lines.append(f"{weapon_icon(fighter.weapon)} **{escape(name)}** · {fighter.weapon}")
        lines.append(INDENT + " · ".join(facts))
        buttons.append(Button(f"predict:{begun}:{side}", clip(name, 34), BLUE, "🔮"))
    if scene.prompt and scene.prompt.length > 2 and not scene.revealing and not scene.paused:
        lines.append(f"Predictions close {countdown(scene.deadline)}.")
    question = Field(f"🔮 Who wins next? {stage_name(draw, begun)}", "\n".join(lines))
    return Panel(fields=[question], rows=[buttons], extras=extras, footer=footer)
