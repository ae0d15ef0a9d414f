"""A Gauntlet run: its fights, its rewards and its score."""

from collections.abc import Iterator

from msgspec.structs import replace

from bot.games.battle.events import Ended
from bot.games.battle.gauntlet import Began, Finished, Taken, View
from bot.games.battle.roster import Roster
from bot.games.battle.route import Content, Reward, outfitted
from bot.games.game import Event
from bot.render.battle.board import icon, panel, phases, vitals, weapon_figures
from bot.render.battle.names import short
from bot.render.battle.narrator import FightNarrator
from bot.render.cards import BLUE, Button, Field
from bot.render.look import Cast, Panel, Passage, Scene
from bot.render.text import counted, escape, fields_of, listed


def reward_sign(reward: Reward) -> str:
    if reward.weapon:
        return icon(reward.weapon.kind)
    signs = {"⚔️": reward.damage, "🔮": reward.magic, "🪶": reward.lighter, "🛡️": reward.defense, "💪": reward.hp}
    return next((sign for sign, figure in signs.items() if figure), "💚")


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
    found = [f"{short(one.name)}, a new {one.kind} to equip: {weapon_figures(one)}" for one in [reward.weapon] if one]
    return "; ".join(found + [words for words, figure in effects.items() if figure]) or "nothing at all"


class GauntletNarrator(FightNarrator):
    """Tells each fight as a battle, and what comes between them."""

    def __init__(self, cast: Cast) -> None:
        super().__init__(cast)
        self.content: Content = cast.content
        self.roster = Roster(cast.options.party, (), self.content.weapons)
        self.stage = 0

    def words(self, event: Event) -> Iterator[Passage]:
        match event:
            case Began(stage, enemies, hp):
                self.stage, self.latest = stage, ""
                self.heading = f"Fight {stage + 1} of {len(self.content.stages)}"
                self.muster(replace(self.roster, enemies=enemies), hp)
            case Taken(hero, reward):
                self.roster = outfitted(self.roster, reward)
                taken = f"**{short(reward.name)}**: {reward_effect(reward)}"
                yield Passage(f"{reward_sign(reward)} {self.heroes[hero]} picks {taken}.", key=True)
                yield from self.jester("reward", name=self.heroes[hero], reward=short(reward.name))
            case Finished():
                yield from self._finale(event)
            case _:
                yield from super().words(event)

    def opening(self) -> Iterator[Passage]:
        yield Passage(f"📍 **{short(self.content.stages[self.stage].name)}**: {listed(self.enemies)}.")
        last = self.stage == len(self.content.stages) - 1
        yield from self.jester("boss", foe=self.enemies[0]) if last else self.once("opening")

    def ending(self, end: Ended) -> Iterator[Passage]:
        if end.winner == "party" and self.stage < len(self.content.stages) - 1:
            yield Passage(f"🏁 **Fight {self.stage + 1} is won** in {counted(end.turns, 'hero turn')}.", key=True)

    def _finale(self, end: Finished) -> Iterator[Passage]:
        stages = self.content.stages
        if end.won == len(stages):
            situation, title, verdict = "cleared", "Cleared", "🏆 **The Gauntlet is cleared**"
        elif any(self.hero_hp):
            situation, title, verdict = "stalemate", "Stalemate", "🤝 **The run grinds to a halt**"
        else:
            situation, title, verdict = "defeat", "Defeat", f"💀 **The party falls at {short(stages[end.won].name)}**"
        trail = "".join("🟩" if nth < end.won else "🟥" if nth == end.won else "⬛" for nth in range(len(stages)))
        text = f"{verdict} after {counted(end.turns, 'hero turn')}.\n{trail} **Score: {end.score}**\n{self.survivors()}"
        yield Passage(text, f"Gauntlet · End: {title}", [self.picture("field-end", "At the end")], key=True)
        yield from self.jester(situation, key=True)

    def board(self, scene: Scene) -> Panel:
        view: View = scene.view
        if view.offer:
            return self._spoils(view, scene)
        fight = panel(view.field, scene, self.cast.names, self.latest, self.struck)
        return replace(fight, footer=f"Score {view.score()}. Wounds and mana carry over. {fight.footer}".strip())

    def _spoils(self, view: View, scene: Scene) -> Panel:
        party = [
            f"{icon(hero.calling) if now.hp else '💀'} **{escape(hero.name)}**{tag} "
            f"{vitals(now.hp, hero.hp, now.mana if hero.mana else None)}"
            for hero, now, tag in zip(view.field.roster.party, view.field.fight.heroes, scene.tags, strict=True)
        ]
        offer = [f"{reward_sign(one)} **{escape(one.name)}**: {reward_effect(one)}" for one in view.offer]
        buttons = [Button(f"move:reward:{nth}", one.name, BLUE, reward_sign(one)) for nth, one in enumerate(view.offer)]
        left = counted(len(self.content.stages) - view.won(), "fight")
        return Panel(
            "pick the party's reward",
            fields=[
                *fields_of("Party", party),
                Field("End phase", phases("End")),
                *fields_of("Pick one reward", offer),
                Field("Next", f"{escape(self.content.stages[view.won()].name)} · {left} to go"),
            ],
            rows=[buttons] if scene.legal else [],
            footer=f"Score {view.score()}. Gear lasts the run. The fallen get up with {self.content.rising_hp} HP.",
        )
