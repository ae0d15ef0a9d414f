"""Classic Munchkin, turn by turn."""

from collections.abc import Iterator
from itertools import groupby

from bot.games.game import Event
from bot.games.munchkin.cards import Content
from bot.games.munchkin.classic import State, attack_of
from bot.games.munchkin.events import Clash, Fell, Fought, Found, GameOver, RoundBegan, Traded, Turn, Won
from bot.render.cards import BLUE, GREEN, Button
from bot.render.look import Cast, Look, Narrator, Panel, Passage, Scene
from bot.render.munchkin import guide
from bot.render.munchkin.shared import AUTO_DRAW, COLOUR, FINDS, describe_pick, icon, leaderboard, signed, with_effects
from bot.render.text import INDENT, applicable, counted, fields_of, listed, ordinal

LOW_HP, RICH = 10, 50
_SHRUGS = {
    "Pitfall": "steps neatly around a Pitfall",
    "Barfight": "enjoys a Barfight, unhurt",
    "Fairy": "meets a Fairy, who helps only Wizards",
}
_FINDS = FINDS | {"Fairy": "meets a Fairy"}
_SHRUG_REMARKS = {"Pitfall": "rogue_dodge", "Barfight": "fighter_brawl", "Fairy": "fairy_snub"}
_DEALS = {
    "buy-health": "buys a health potion",
    "buy-force": "buys a force potion",
    "pass": "leaves the Merchant empty-handed",
    "broke": "cannot afford the Merchant's prices",
}


def _effects(turn: Turn) -> str:
    was, now = turn.before, turn.after
    steps = {"HP": now.hp - was.hp, "force": now.force - was.force, "coins": now.coins - was.coins}
    changes = [(step, f"{signed(step)} {label}") for label, step in steps.items()]
    return ", ".join(applicable((now.level != was.level, f"**level {now.level}**"), *changes))


class ClassicNarrator(Narrator):
    """One line a turn, and the Jester on the big moments."""

    def __init__(self, cast: Cast) -> None:
        super().__init__(cast)
        self.content: Content = cast.content
        self.leader: int | None = None
        self.top_level = 1
        self.quiet_round = True

    def tell(self, event: Event) -> Iterator[Passage]:
        match event:
            case RoundBegan(number):
                self.quiet_round = True
                yield Passage(title=f"Munchkin · Round {number}")
                if number == 1:
                    yield from self.jester("opening")
            case Turn():
                yield Passage(with_effects(self._deed(event), _effects(event)))
                yield from self._remark(event)
            case Won(seat, nth):
                news = f"🏆 **{self.names[seat]}** reaches level {self.content.goal} and finishes {ordinal(nth)}!"
                yield Passage(news, key=True)
                yield from self.jester("first_winner" if nth == 1 else "later_winner", name=self.names[seat])
            case Fell(seat):
                yield Passage(f"💀 **{self.names[seat]}** has fallen.", key=True)
            case GameOver():
                yield from self._finale(event)

    def _deed(self, turn: Turn) -> str:
        name = f"**{self.names[turn.seat]}**"
        if isinstance(turn, Fought):
            return self._fight(turn, name)
        if isinstance(turn, Traded):
            return f"{icon('Merchant')} {name} {_DEALS[turn.deal]}"
        assert isinstance(turn, Found)
        if turn.ignored:
            return f"{icon(turn.card)} {name} {_SHRUGS.get(turn.card, f'ignores {turn.card}')}"
        deed = f"{icon(turn.card)} {name} {_FINDS.get(turn.card, f'draws {turn.card}')}"
        return f"{deed}, already at full health" if self.content.finds[turn.card].heal and not _effects(turn) else deed

    def _fight(self, fight: Fought, name: str) -> str:
        if fight.gang:
            parts = [self._clash(clash, len(list(run))) for clash, run in groupby(fight.clashes)]
            return f"{icon('Gang')} {name} meets a Gang with attack {fight.attack}: {listed(parts)}"
        monster = fight.clashes[0].monster
        force = self.content.monsters[monster].force
        why = f"attack {fight.attack} against force {force}"
        if force == fight.attack:
            why = f"attack {fight.attack} against force {force}, and ties go to the {self.cast.options.ties}"
        if fight.clashes[0].end == "won":
            return f"{icon(monster)} {name} beats a {monster} ({why})"
        return f"{icon(monster)} {name} loses to a {monster} ({why})"

    def _clash(self, clash: Clash, count: int) -> str:
        whom = f"a {clash.monster}" if count == 1 else counted(count, clash.monster)
        if clash.end == "unfought":
            return f"is struck by {whom}"
        force = self.content.monsters[clash.monster].force
        return f"beats {whom} (force {force})" if clash.end == "won" else f"loses to {whom} (force {force})"

    def _remark(self, turn: Turn) -> Iterator[Passage]:
        """Speak at every great moment, and at a small one only once a game and once a round."""
        great, small = self._great_moment(turn), self._small_moment(turn)
        if turn.after.level > self.top_level:
            if self.leader not in (None, turn.seat) and turn.after.level > 3:
                small = "takes_lead"
            self.leader, self.top_level = turn.seat, turn.after.level
        situation = great or (small if self.quiet_round else None)
        if situation and turn.after.level < self.content.goal and (great or self.cast.voice.first_time(situation)):
            self.quiet_round = False
            monster = turn.clashes[0].monster if isinstance(turn, Fought) else ""
            yield from self.jester(
                situation, name=self.names[turn.seat], hp=turn.after.hp, coins=turn.after.coins, monster=monster
            )

    def _great_moment(self, turn: Turn) -> str | None:
        was, now = turn.before, turn.after
        clashes = turn.clashes if isinstance(turn, Fought) else ()
        dragons = {clash.end for clash in clashes if clash.monster == "Dragon"}
        if now.hp == 0:
            return "dragon_death" if dragons - {"won"} else "fall"
        if dragons and self.cast.voice.fresh("dragon_slain"):
            return "dragon_slain"
        if now.hp <= LOW_HP < was.hp:
            return "near_death"
        nearly_there = was.level < now.level == 9 == self.content.goal - 1
        return "level_nine" if nearly_there and self.cast.voice.first_time("level_nine") else None

    def _small_moment(self, turn: Turn) -> str | None:
        was, now = turn.before, turn.after
        if was.coins <= RICH < now.coins:
            return "rich"
        if isinstance(turn, Found):
            return _SHRUG_REMARKS.get(turn.card) if turn.ignored else None
        if isinstance(turn, Traded):
            if turn.deal == "buy-health" and was.hp == now.hp:
                return "wasted_potion"
            return "broke" if turn.deal == "broke" else None
        assert isinstance(turn, Fought)
        if turn.gang:
            return "gang_beaten" if now.level > was.level else "gang_lost"
        if now.level == was.level and turn.attack == self.content.monsters[turn.clashes[0].monster].force:
            return "tie_lost"
        return "drained" if now.force < was.force else None

    def _finale(self, over: GameOver) -> Iterator[Passage]:
        yield leaderboard(self, "Munchkin", over.order, over.players, "💀 fallen")
        if over.timed_out:
            ranking = (
                "Those still playing rank in turn order, whatever their level, below any winner and above the fallen."
            )
            yield Passage(f"⌛ The dungeon closes after {counted(self.content.rounds, 'round')}. {ranking}", key=True)
        won = over.players[over.order[0]].level >= self.content.goal
        situation = "finale" if won else "round_limit" if over.timed_out else "finale_no_winner"
        yield from self.jester(situation, key=True, name=self.names[over.order[0]])

    def board(self, scene: Scene) -> Panel:
        state: State = scene.view.state
        lines = [self._standing(state, seat, scene.tags[seat]) for seat in range(len(state.players))]
        fields = fields_of("Standings", lines)
        if not state.shopping or state.turn is None:
            draw = Button("move:draw", "Draw", BLUE, "🎴", disabled=not scene.legal)
            return Panel("draw a card", fields=fields, rows=[[draw]], extras=[AUTO_DRAW])
        health, force = self.content.health_potion, self.content.force_potion
        healing = health.gain * self.content.classes[self.cast.picks[state.turn].calling].healing
        potions = (
            ("buy-force", f"+{force.gain} force · {force.price} coins", GREEN, "💪"),
            ("buy-health", f"+{healing} HP · {health.price} coins", BLUE, "🧪"),
        )
        wares = [
            Button(f"move:{move}", label, style, sign, move not in scene.legal) for move, label, style, sign in potions
        ]
        wares.append(Button("move:pass", "Buy nothing", disabled=not scene.legal))
        coins = state.players[state.turn].coins
        text = f"{icon('Merchant')} **{self.names[state.turn]}** meets the Merchant, with {coins} coins to spend…"
        return Panel("buy one potion, or none", text, fields, [wares], [AUTO_DRAW])

    def _standing(self, state: State, seat: int, tag: str) -> str:
        player, calling = state.players[seat], self.cast.picks[seat].calling
        sign = (
            "▶️" if seat == state.turn else "🏆" if seat in state.winners else "💀" if player.hp == 0 else icon(calling)
        )
        attack = attack_of(player, self.content.classes[calling])
        return (
            f"{sign} **{self.names[seat]}**{tag} · {calling}, **level {player.level}**\n"
            f"{INDENT}attack {attack} · force {player.force} · {player.hp} HP · {counted(player.coins, 'coin')}"
        )


LOOK = Look(
    title="Munchkin",
    emoji="🎴",
    colour=COLOUR,
    pitch="Draw cards, beat monsters and race your friends to the top level.",
    command="/munchkin start",
    topic="munchkin",
    narrator=ClassicNarrator,
    rules=guide.rules,
    lobby=guide.lobby,
    describe=describe_pick,
)
