"""A Gauntlet run: its fights, its rewards and its score."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from bot.games.battle.combat import Field
from bot.games.battle.events import Ended
from bot.games.battle.gauntlet import Began, Finished, Taken, Twisted, View
from bot.games.battle.roster import Roster
from bot.games.battle.route import Content, Reward, outfitted, twisted
from bot.games.battle.twists import PLAIN, Affected, Twist
from bot.games.game import Event
from bot.render.art import face
from bot.render.battle.board import hero_line, panel
from bot.render.battle.details import details
from bot.render.battle.figures import weapon_figures
from bot.render.battle.names import told_apart
from bot.render.battle.narrator import FightNarrator
from bot.render.battle.shortcuts import EXPLANATION, shortcut_buttons
from bot.render.cards import BLUE, Button
from bot.render.look import DETAILS, Cast, Panel, Passage, Scene
from bot.render.text import counted, escape, fields_of, listed


def reward_sign(reward: Reward) -> str:
    return face("battle", reward.name)


def reward_effect(reward: Reward) -> str:
    weapons = f"every {listed(reward.kinds)}" if reward.kinds else "every weapon"
    effects = {
        f"+{reward.damage} damage for {weapons}": reward.damage,
        f"{weapons} is {reward.lighter}% lighter": reward.lighter,
        f"+{reward.magic} magic for every Staff": reward.magic,
        f"+{reward.defense} defense for all": reward.defense,
        f"+{reward.hp} HP for all, now and at full": reward.hp,
        f"all heal {reward.heals}% of full HP": reward.heals,
        f"mages regain {reward.mana}% of full mana": reward.mana,
    }
    found = [f"{escape(one.name)}, a new {one.kind} to equip: {weapon_figures(one)}" for one in [reward.weapon] if one]
    return "; ".join(found + [words for words, figure in effects.items() if figure]) or "nothing at all"


def reward_line(reward: Reward) -> str:
    return f"{reward_sign(reward)} **{escape(reward.name)}**: {reward_effect(reward)}"


def twist_line(twist: Twist) -> str:
    return f"{escape(twist.emoji)} **{escape(twist.name)}**: {escape(twist.text)}"


def trail_of(won: int, fights: int) -> str:
    """Return a square for each fight of an ended run: won, lost, or never reached."""
    return "".join("🟩" if nth < won else "🟥" if nth == won else "⬛" for nth in range(fights))


def score_so_far(view: View) -> str:
    return f"{trail_of(view.won(), len(view.content.stages))} **Score: {view.score()}**"


def _field(view: View) -> Field:
    return replace(view.field, roster=told_apart(view.field.roster))


class GauntletNarrator(FightNarrator):
    """Tells each fight as a battle, and what comes between them."""

    def __init__(self, cast: Cast) -> None:
        super().__init__(cast)
        self.content: Content = cast.content
        self.roster = Roster(cast.options.party, (), self.content.weapons)
        self.stage, self.twist = 0, PLAIN

    def tell(self, event: Event) -> Iterator[Passage]:
        match event:
            case Twisted(name):
                self.twist = next(one for one in self.content.twists if one.name == name)
                self.content = twisted(self.content, self.twist)
                self.laws = self.content.combat
                self.roster = Roster(tuple(map(self.twist.hero, self.roster.party)), (), self.content.weapons)
            case Affected():
                self.hero_hp[event.hero] = event.hp
                yield from self._affected(event)
            case Began(stage, enemies, hp):
                self.stage = stage
                self.heading = f"Fight {stage + 1} of {len(self.content.stages)}"
                self.muster(replace(self.roster, enemies=enemies), hp)
            case Taken(hero, reward):
                self.roster = outfitted(self.roster, reward)
                taken = f"**{escape(reward.name)}**: {reward_effect(reward)}"
                yield Passage(f"{reward_sign(reward)} {self.heroes[hero]} picks {taken}.", key=True)
                hurt = 2 * sum(self.hero_hp) < sum(one.hp for one in self.roster.party)
                spurned = self.twist.rests and not (reward.heals or reward.hp)
                situation = "no_rest" if hurt and spurned else "reward"
                yield from self.once(situation, name=self.heroes[hero], reward=escape(reward.name))
            case Finished():
                yield from self._finale(event)
            case _:
                yield from super().tell(event)

    def summary(self, event: Event) -> str:
        # A reward's step also shows who comes next, which can move the chances more than the reward does.
        return f"📍 The party meets {listed(self.enemies)}." if isinstance(event, Began) else super().summary(event)

    def _affected(self, change: Affected) -> Iterator[Passage]:
        sign, name = escape(self.twist.emoji), self.heroes[change.hero]
        if change.hp_change:
            verb = "regains" if change.hp_change > 0 else "loses"
            yield Passage(f"{sign} {name} {verb} {abs(change.hp_change)} → {change.hp} HP")
        if change.mana_change:
            yield Passage(f"{sign} {name} regains {change.mana_change} mana")

    def opening(self) -> Iterator[Passage]:
        if self.twist is not PLAIN and not self.stage:
            yield Passage(twist_line(self.twist), key=True)
        yield Passage(f"📍 **{escape(self.content.stages[self.stage].name)}**: {listed(self.enemies)}.")
        if self.twist.aim != "hidden":
            yield from self.explain("An arrow (→) shows whom an enemy will hit next.")
        if not self.cast.whole:
            yield from self.explain(EXPLANATION)
        last = self.stage == len(self.content.stages) - 1
        yield from self.jester("boss", foe=self.enemies[0]) if last else self.once("opening")

    def ending(self, end: Ended) -> Iterator[Passage]:
        if end.winner == "party" and self.stage < len(self.content.stages) - 1:
            yield Passage(f"🏁 **Fight {self.stage + 1} is won** in {counted(end.turns, 'hero turn')}.", key=True)
            if self.twist.heals or self.twist.mana:
                yield from self.explain("The twist restores the party as the next fight begins. Gear lasts the run.")
            else:
                yield from self.explain("Wounds and mana carry over to the next fight, and gear lasts the run.")
            if not all(self.hero_hp):
                yield from self.explain(f"The fallen get up with {self.content.rising_hp} HP, and share in the reward.")
            if name := self.lone_survivor():
                yield from self.once("comeback", name=name)

    def _finale(self, end: Finished) -> Iterator[Passage]:
        stages = self.content.stages
        if end.won == len(stages):
            situation, title, verdict = "cleared", "Cleared", "🏆 **The Gauntlet is cleared**"
        elif any(self.hero_hp):
            situation, title, verdict = "stalemate", "Stalemate", "🤝 **The run grinds to a halt**"
        else:
            situation, title, verdict = "defeat", "Defeat", f"💀 **The party falls at {escape(stages[end.won].name)}**"
        trail = trail_of(end.won, len(stages))
        text = f"{verdict} after {counted(end.turns, 'hero turn')}.\n{trail} **Score: {end.score}**\n{self.survivors()}"
        summary = f"{end.won} of {len(stages)} fights won · {counted(end.score, 'point')}"
        picture = self.portrait(f"Gauntlet: {title}", " · ".join(filter(None, [summary, self.cast.options.day])))
        yield Passage(text, f"Gauntlet · End: {title}", [picture], key=True)
        yield from self.last_word(situation)

    def board(self, scene: Scene) -> Panel:
        view: View = scene.view
        fight = f"Fight {view.stage + 1} of {len(self.content.stages)}"
        twist = "" if view.twist is PLAIN else f" · {escape(view.twist.emoji)} {escape(view.twist.name)}"
        progress = f"{fight}{twist}\nScore: {view.score()}"
        if view.offer:
            return self._spoils(view, scene, progress)
        shortcuts = partial(shortcut_buttons, scene, self.cast.names)
        return panel(_field(view), scene, self.cast.names, self.struck, progress, shortcuts)

    def details(self, scene: Scene) -> Panel:
        view: View = scene.view
        card = details(_field(view), self.names)
        route = [
            f"{'✅' if nth < view.won() else '📍' if nth == view.won() else '▫️'} {escape(stage.name)}"
            for nth, stage in enumerate(self.content.stages)
        ]
        twist = [] if view.twist is PLAIN else fields_of("The twist", [twist_line(view.twist)])
        return replace(card, fields=[*twist, *card.fields, *fields_of("The run", route)])

    def _spoils(self, view: View, scene: Scene, progress: str) -> Panel:
        field, picker, stages = _field(view), view.picker(), self.content.stages
        lines = [
            "### Pick one reward",
            *map(reward_line, view.offer),
            f"-# {'🟩' * view.won()}{'⬛' * (len(stages) - view.won())} Next: {escape(stages[view.won()].name)}",
            *(hero_line(field, nth, tag, due=nth == picker) for nth, tag in enumerate(scene.tags)),
        ]
        buttons = [Button(f"move:reward:{nth}", one.name, BLUE, reward_sign(one)) for nth, one in enumerate(view.offer)]
        rows = [buttons] if scene.legal else []
        art = reward_sign(view.offer[-1])
        return Panel("pick the party's reward", "\n".join(lines), rows=rows, extras=[DETAILS], footer=progress, art=art)
