"""Classic Munchkin's table, and the private card with the figures that the table leaves out."""

from collections.abc import Sequence

from bot.games.munchkin.cards import Content
from bot.games.munchkin.classic import State, attack_of, healing_of
from bot.games.munchkin.table import MERCHANT
from bot.render.cards import BLUE, GREEN, Button
from bot.render.look import DETAILS, Cast, Panel, Scene
from bot.render.munchkin.race import leaders
from bot.render.munchkin.shared import AUTO_DRAW, icon
from bot.render.munchkin.standings import AFTER_THE_LEVEL, headline_name, standing
from bot.render.text import applicable, counted, escape, listed, width_of

MONSTERS_NAMED = 3


def board(cast: Cast, scene: Scene, last_card: str) -> Panel:
    state: State = scene.view.state
    seat = state.turn
    if seat is not None and state.shopping:
        call, art, buttons = "buy one potion, or none", icon(MERCHANT), _wares(cast, state, seat, scene.legal)
        purse = counted(state.players[seat].coins, "coin")
        top = ["### The Merchant calls", f"**{headline_name(cast, seat)}** has **{purse}**, and may buy one potion."]
    else:
        call, buttons = "draw a card", [Button("move:draw", "Draw", BLUE, "🎴", disabled=not scene.legal)]
        art = icon(last_card or cast.picks[0].calling)
        top = ["### The last card is drawn"]
        if seat is not None:
            top = [f"### {headline_name(cast, seat)} to draw", *_prospects(cast, state, seat)]
        top += applicable((last_card, f"-# Last card: {last_card}"))
    text = "\n".join([*top, "", *_standings(cast, scene)])
    footer = f"Lv{cast.content.goal} wins · round {state.round}"
    return Panel(call, text, rows=[buttons], extras=[AUTO_DRAW, DETAILS], footer=footer, art=art)


def details(cast: Cast, scene: Scene) -> Panel:
    state: State = scene.view.state
    lines = []
    for seat in _order(state):
        player, calling = state.players[seat], cast.picks[seat].calling
        lines += [
            f"{icon(calling)} **{escape(cast.names[seat])}**{scene.tags[seat]} · level {player.level} {calling}",
            f"> ⚔️ attack {_attack(cast, state, seat)} · force {player.force} · ❤️ {player.hp} HP · "
            + counted(player.coins, "coin"),
        ]
    return Panel(text="\n".join(lines), footer=f"Round {state.round} of at most {cast.content.rounds}")


def _attack(cast: Cast, state: State, seat: int) -> int:
    return attack_of(state.players[seat], cast.content.classes[cast.picks[seat].calling])


def _prospects(cast: Cast, state: State, seat: int) -> list[str]:
    """Say which monsters the player would beat, among those nearest their attack, and what the card could decide."""
    content: Content = cast.content
    attack, player = _attack(cast, state, seat), state.players[seat]
    nearest = sorted(content.monsters.items(), key=lambda one: abs(one[1].force - attack))[:MONSTERS_NAMED]
    reach = attack + (cast.options.ties == "player")
    beaten = listed(f"a {name}" for name, monster in nearest if monster.force < reach)
    feared = listed((f"a {name}" for name, monster in nearest if monster.force >= reach), "or")
    if beaten and feared:
        verdict = f"beats {beaten}, but not {feared}"
    else:
        verdict = f"beats {beaten}" if beaten else "beats no monster yet"
    match_point = beaten and player.level == content.goal - 1
    return [f"⚔️ Attack **{attack}** {verdict}.", *applicable((match_point, "🚨 **One more win finishes!**"))]


def _wares(cast: Cast, state: State, seat: int, legal: Sequence[str]) -> list[Button]:
    content: Content = cast.content
    health, force = content.health_potion, content.force_potion
    healing = healing_of(content, state.players[seat], content.classes[cast.picks[seat].calling])
    return [
        Button("move:buy-force", f"+{force.gain} force · {force.price} coins", GREEN, "💪", "buy-force" not in legal),
        Button("move:buy-health", f"+{healing} HP · {health.price} coins", BLUE, "🧪", "buy-health" not in legal),
        Button("move:pass", "Buy nothing", disabled=not legal),
    ]


def _order(state: State) -> list[int]:
    racing = [seat for seat in range(len(state.players)) if seat not in (*state.winners, *state.fallen)]
    return [*state.winners, *sorted(racing, key=lambda seat: -state.players[seat].level), *reversed(state.fallen)]


def _standings(cast: Cast, scene: Scene) -> list[str]:
    state: State = scene.view.state
    ahead = state.winners[:1] or leaders([player.level if player.hp else 1 for player in state.players])
    lines = []
    for seat in _order(state):
        player = state.players[seat]
        if seat in state.winners:
            sign, figures = "🏆", "· finished"
        elif seat in state.fallen:
            sign, figures = "💀", "· fallen"
        else:
            sign, figures = icon(cast.picks[seat].calling), f"⚔️{_attack(cast, state, seat)} ❤️{player.hp}"
        tag = scene.tags[seat] if seat not in (*state.winners, *state.fallen) else ""
        crown = " 👑" if seat == state.turn and seat in ahead else ""
        line = standing(
            cast, seat, sign=sign, tag=tag, level=player.level, figures=figures,
            due=seat == state.turn, leads=seat in ahead, width=int(AFTER_THE_LEVEL - width_of(figures + crown)),
        )  # fmt: skip
        lines.append(line)
    return lines
