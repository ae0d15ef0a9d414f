"""What goes under a match: the one to come, with its odds and prediction buttons, and the host's controls."""

from collections.abc import Sequence

from bot.games.tournament.draw import Draw
from bot.games.tournament.fighters import Fighter
from bot.games.tournament.match import chance
from bot.league.predictions import points
from bot.render.cards import BLUE, Button, Field
from bot.render.look import Cast, Panel, Scene
from bot.render.text import INDENT, clip, countdown, counted, escape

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
    return f"{stage.bracket.title()} bracket" + (" final" if stage.rounds_left == 2 else f", round {stage.round}")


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
    for side, (entrant, share, calls) in enumerate(
        zip(entrants, (odds, 1 - odds), cast.gallery.tally(begun), strict=True)
    ):
        name, fighter = entrant.name(cast.content, cast.names), entrant.fighter
        backing = f" · {counted(calls, 'call')}" if calls else ""
        lines.append(f"{weapon_icon(fighter.weapon)} **{escape(name)}** · {fighter.weapon}")
        lines.append(f"{INDENT}{percent(share)} · pays {points(share)} points{backing}")
        buttons.append(Button(f"predict:{begun}:{side}", clip(name, 34), BLUE, "🔮"))
    if scene.prompt and scene.prompt.length > 2 and not scene.revealing and not scene.paused:
        lines.append(f"Predictions close {countdown(scene.deadline)}.")
    return Panel(
        fields=[Field(f"🔮 Who wins next? {stage_name(draw, begun)}", "\n".join(lines))],
        rows=[buttons],
        extras=extras,
        footer=footer,
    )
