"""Classic Munchkin's table, and the private card with the figures that the table leaves out."""

from collections.abc import Sequence

from bot.games.munchkin.cards import Content
from bot.games.munchkin.classic import State, attack_of, healing_of
from bot.games.munchkin.table import MERCHANT
from bot.language import tr, translated, trc, trn
from bot.render.cards import BLUE, GREEN, Button, Select
from bot.render.look import DETAILS, Cast, Panel, Scene
from bot.render.munchkin.race import leaders
from bot.render.munchkin.shared import auto_draw, card_word, icon
from bot.render.munchkin.standings import AFTER_THE_LEVEL, headline_name, standing
from bot.render.text import applicable, escape, listed, width_of

MONSTERS_NAMED = 3


def board(cast: Cast, scene: Scene, last_card: str) -> Panel:
    state: State = scene.view.state
    seat = state.turn
    if seat is not None and state.shopping:
        call, art, buttons = tr("buy one potion, or none"), icon(MERCHANT), _wares(cast, state, seat, scene.legal)
        purse = trn("{count} coin", "{count} coins", state.players[seat].coins)
        top = [
            tr("### The Merchant calls"),
            tr("**{name}** has **{purse}**, and may buy one potion.", name=headline_name(cast, seat), purse=purse),
        ]
    else:
        call, buttons = (
            tr("draw a card"),
            [Button("move:draw", trc("verb", "Draw"), BLUE, "🎴", disabled=not scene.legal)],
        )
        art = icon(last_card or cast.picks[0].calling)
        top = [tr("### The last card is drawn")]
        if seat is not None:
            top = [tr("### {name} to draw", name=headline_name(cast, seat)), *_prospects(cast, state, seat)]
        top += applicable((last_card, tr("-# Last card: {last_card}", last_card=card_word(last_card))))
    text = "\n".join([*top, "", *_standings(cast, scene)])
    footer = tr("Lv{goal} wins · round {round}", goal=cast.content.goal, round=state.round)
    return Panel(call, text, rows=[buttons], extras=[auto_draw(), DETAILS], footer=footer, art=art)


def details(cast: Cast, scene: Scene) -> Panel:
    state: State = scene.view.state
    # The table may be in a language that the reader does not know, so its head and its choices are repeated here.
    lines = []
    if state.turn is not None:
        table = board(cast, scene, "")
        choices = [one.label for row in table.rows if not isinstance(row, Select) for one in row]
        lines += [table.text.partition("\n\n")[0], f"-# {' | '.join(choices)}", ""]
    for seat in _order(state):
        player, calling = state.players[seat], cast.picks[seat].calling
        lines += [
            tr(
                "{emoji} **{name}**{tags} · level {level} {calling}",
                emoji=icon(calling),
                name=escape(cast.names[seat]),
                tags=scene.tags[seat],
                level=player.level,
                calling=translated(calling),
            ),
            tr(
                "> ⚔️ attack {attack} · force {force} · ❤️ {hp} HP · ",
                attack=_attack(cast, state, seat),
                force=player.force,
                hp=player.hp,
            )
            + trn("{count} coin", "{count} coins", player.coins),
        ]
    return Panel(
        text="\n".join(lines),
        footer=tr("Round {round} of at most {rounds}", round=state.round, rounds=cast.content.rounds),
    )


def _attack(cast: Cast, state: State, seat: int) -> int:
    return attack_of(state.players[seat], cast.content.classes[cast.picks[seat].calling])


def _prospects(cast: Cast, state: State, seat: int) -> list[str]:
    """Say which monsters the player would beat, among those nearest their attack, and what the card could decide."""
    content: Content = cast.content
    attack, player = _attack(cast, state, seat), state.players[seat]
    nearest = sorted(content.monsters.items(), key=lambda one: abs(one[1].force - attack))[:MONSTERS_NAMED]
    reach = attack + (cast.options.ties == "player")
    beaten = listed(tr("a {monster}", monster=translated(name)) for name, monster in nearest if monster.force < reach)
    feared = listed(
        (tr("a {monster}", monster=translated(name)) for name, monster in nearest if monster.force >= reach), "or"
    )
    if beaten and feared:
        verdict = tr(
            "⚔️ Attack **{attack}** beats {beaten}, but not {feared}.", attack=attack, beaten=beaten, feared=feared
        )
    else:
        verdict = (
            tr("⚔️ Attack **{attack}** beats {beaten}.", attack=attack, beaten=beaten)
            if beaten
            else tr("⚔️ Attack **{attack}** beats no monster yet.", attack=attack)
        )
    match_point = beaten and player.level == content.goal - 1
    return [verdict, *applicable((match_point, tr("🚨 **One more win finishes!**")))]


def _wares(cast: Cast, state: State, seat: int, legal: Sequence[str]) -> list[Button]:
    content: Content = cast.content
    health, force = content.health_potion, content.force_potion
    healing = healing_of(content, state.players[seat], content.classes[cast.picks[seat].calling])
    return [
        Button(
            "move:buy-force",
            tr("+{gain} force · {price} coins", gain=force.gain, price=force.price),
            GREEN,
            "💪",
            "buy-force" not in legal,
        ),
        Button(
            "move:buy-health",
            tr("+{healing} HP · {price} coins", healing=healing, price=health.price),
            BLUE,
            "🧪",
            "buy-health" not in legal,
        ),
        Button("move:pass", tr("Buy nothing"), disabled=not legal),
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
            sign, figures = "🏆", tr("· finished")
        elif seat in state.fallen:
            sign, figures = "💀", tr("· fallen")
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
