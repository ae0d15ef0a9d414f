"""A Gauntlet run: its fights, its rewards and its score."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from bot.games.battle.combat import Field
from bot.games.battle.events import Ended
from bot.games.battle.gauntlet import Began, Finished, Taken, Twisted, View
from bot.games.battle.roster import Roster
from bot.games.battle.route import Content, Reward, outfitted, twisted
from bot.games.battle.terms import term
from bot.games.battle.twists import PLAIN, Affected, Twist
from bot.games.game import Event
from bot.language import tr, translated, trn
from bot.render.art import face
from bot.render.battle.board import hero_line, panel
from bot.render.battle.details import details
from bot.render.battle.figures import weapon_figures
from bot.render.battle.names import shown, told_apart
from bot.render.battle.narrator import FightNarrator
from bot.render.battle.shortcuts import EXPLANATION, shortcut_buttons
from bot.render.cards import BLUE, Button
from bot.render.look import DETAILS, Cast, Panel, Passage, Scene
from bot.render.text import escape, fields_of, listed


def reward_sign(reward: Reward) -> str:
    return face("battle", reward.name)


def reward_effect(reward: Reward) -> str:
    kinds = listed(map(term, reward.kinds))
    effects = {
        (
            tr("+{damage} damage for every {kinds}", damage=reward.damage, kinds=kinds)
            if kinds
            else tr("+{damage} damage for every weapon", damage=reward.damage)
        ): reward.damage,
        (
            tr("every {kinds} is {lighter}% lighter", kinds=kinds, lighter=reward.lighter)
            if kinds
            else tr("every weapon is {lighter}% lighter", lighter=reward.lighter)
        ): reward.lighter,
        tr("+{magic} magic for every Staff", magic=reward.magic): reward.magic,
        tr("+{defense} defense for all", defense=reward.defense): reward.defense,
        tr("+{hp} HP for all, now and at full", hp=reward.hp): reward.hp,
        tr("all heal {heals}% of full HP", heals=reward.heals): reward.heals,
        tr("mages regain {mana}% of full mana", mana=reward.mana): reward.mana,
    }
    found = [
        tr(
            "{shown}, a new {term} to equip: {weapon_figures}",
            shown=escape(shown(one.name)),
            term=term(one.kind),
            weapon_figures=weapon_figures(one),
        )
        for one in [reward.weapon]
        if one
    ]
    return "; ".join(found + [words for words, figure in effects.items() if figure]) or tr("nothing at all")


def reward_line(reward: Reward) -> str:
    return f"{reward_sign(reward)} **{escape(shown(reward.name))}**: {reward_effect(reward)}"


def twist_line(twist: Twist) -> str:
    return f"{escape(twist.emoji)} **{escape(shown(twist.name))}**: {escape(translated(twist.text))}"


def trail_of(won: int, fights: int) -> str:
    """Return a square for each fight of an ended run: won, lost, or never reached."""
    return "".join("🟩" if nth < won else "🟥" if nth == won else "⬛" for nth in range(fights))


def score_so_far(view: View) -> str:
    return tr(
        "{trail_of} **Score: {score}**", trail_of=trail_of(view.won(), len(view.content.stages)), score=view.score()
    )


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
                self.heading = tr("Fight {stage} of {total}", stage=stage + 1, total=len(self.content.stages))
                self.muster(replace(self.roster, enemies=enemies), hp)
            case Taken(hero, reward):
                self.roster = outfitted(self.roster, reward)
                taken = f"**{escape(shown(reward.name))}**: {reward_effect(reward)}"
                yield Passage(
                    tr(
                        "{reward_sign} {hero} picks {taken}.",
                        reward_sign=reward_sign(reward),
                        hero=self.heroes[hero],
                        taken=taken,
                    ),
                    key=True,
                )
                hurt = 2 * sum(self.hero_hp) < sum(one.hp for one in self.roster.party)
                spurned = self.twist.rests and not (reward.heals or reward.hp)
                situation = "no_rest" if hurt and spurned else "reward"
                yield from self.once(situation, name=self.heroes[hero], reward=escape(shown(reward.name)))
            case Finished():
                yield from self._finale(event)
            case _:
                yield from super().tell(event)

    def summary(self, event: Event) -> str:
        # A reward's step also shows who comes next, which can move the chances more than the reward does.
        return (
            tr("📍 The party meets {enemies}.", enemies=listed(self.enemies))
            if isinstance(event, Began)
            else super().summary(event)
        )

    def _affected(self, change: Affected) -> Iterator[Passage]:
        sign, name = escape(self.twist.emoji), self.heroes[change.hero]
        if change.hp_change:
            amount = abs(change.hp_change)
            yield Passage(
                tr("{sign} {name} regains {amount} → {hp} HP", sign=sign, name=name, amount=amount, hp=change.hp)
                if change.hp_change > 0
                else tr("{sign} {name} loses {amount} → {hp} HP", sign=sign, name=name, amount=amount, hp=change.hp)
            )
        if change.mana_change:
            yield Passage(
                tr("{sign} {name} regains {mana_change} mana", sign=sign, name=name, mana_change=change.mana_change)
            )

    def opening(self) -> Iterator[Passage]:
        if self.twist is not PLAIN and not self.stage:
            yield Passage(twist_line(self.twist), key=True)
        yield Passage(f"📍 **{escape(shown(self.content.stages[self.stage].name))}**: {listed(self.enemies)}.")
        if self.twist.aim != "hidden":
            yield from self.explain(tr("An arrow (→) shows whom an enemy will hit next."))
        if not self.cast.whole:
            yield from self.explain(tr(EXPLANATION))
        last = self.stage == len(self.content.stages) - 1
        yield from self.jester("boss", foe=self.enemies[0]) if last else self.once("opening")

    def ending(self, end: Ended) -> Iterator[Passage]:
        if end.winner == "party" and self.stage < len(self.content.stages) - 1:
            yield Passage(
                trn(
                    "🏁 **Fight {stage} is won** in {count} hero turn.",
                    "🏁 **Fight {stage} is won** in {count} hero turns.",
                    end.turns,
                    stage=self.stage + 1,
                ),
                key=True,
            )
            if self.twist.heals or self.twist.mana:
                yield from self.explain(
                    tr("The twist restores the party as the next fight begins. Gear lasts the run.")
                )
            else:
                yield from self.explain(tr("Wounds and mana carry over to the next fight, and gear lasts the run."))
            if not all(self.hero_hp):
                yield from self.explain(
                    tr(
                        "The fallen get up with {rising_hp} HP, and share in the reward.",
                        rising_hp=self.content.rising_hp,
                    )
                )
            if name := self.lone_survivor():
                yield from self.once("comeback", name=name)

    def _finale(self, end: Finished) -> Iterator[Passage]:
        stages = self.content.stages
        if end.won == len(stages):
            situation, title, verdict = (
                "cleared",
                tr("Cleared"),
                trn(
                    "🏆 **The Gauntlet is cleared** after {count} hero turn.",
                    "🏆 **The Gauntlet is cleared** after {count} hero turns.",
                    end.turns,
                ),
            )
        elif any(self.hero_hp):
            situation, title, verdict = (
                "stalemate",
                tr("Stalemate"),
                trn(
                    "🤝 **The run grinds to a halt** after {count} hero turn.",
                    "🤝 **The run grinds to a halt** after {count} hero turns.",
                    end.turns,
                ),
            )
        else:
            situation, title, verdict = (
                "defeat",
                tr("Defeat"),
                trn(
                    "💀 **The party falls at {shown}** after {count} hero turn.",
                    "💀 **The party falls at {shown}** after {count} hero turns.",
                    end.turns,
                    shown=escape(shown(stages[end.won].name)),
                ),
            )
        trail = trail_of(end.won, len(stages))
        text = tr(
            "{verdict}\n{trail} **Score: {score}**\n{survivors}",
            verdict=verdict,
            trail=trail,
            score=end.score,
            survivors=self.survivors(),
        )
        summary = trn(
            "{won} of {total} fights won · {count} point",
            "{won} of {total} fights won · {count} points",
            end.score,
            won=end.won,
            total=len(stages),
        )
        picture = self.portrait(
            tr("Gauntlet: {title}", title=title), " · ".join(filter(None, [summary, self.cast.options.day]))
        )
        yield Passage(text, tr("Gauntlet · End: {title}", title=title), [picture], key=True)
        yield from self.last_word(situation)

    def board(self, scene: Scene) -> Panel:
        view: View = scene.view
        fight = tr("Fight {stage} of {total}", stage=view.stage + 1, total=len(self.content.stages))
        twist = "" if view.twist is PLAIN else f" · {escape(view.twist.emoji)} {escape(shown(view.twist.name))}"
        progress = tr("{fight}{twist}\nScore: {score}", fight=fight, twist=twist, score=view.score())
        if view.offer:
            return self._spoils(view, scene, progress)
        shortcuts = partial(shortcut_buttons, scene, self.cast.names)
        return panel(_field(view), scene, self.cast.names, self.struck, progress, shortcuts)

    def details(self, scene: Scene) -> Panel:
        view: View = scene.view
        card = details(_field(view), self.names)
        route = [
            f"{'✅' if nth < view.won() else '📍' if nth == view.won() else '▫️'} {escape(shown(stage.name))}"
            for nth, stage in enumerate(self.content.stages)
        ]
        twist = [] if view.twist is PLAIN else fields_of(tr("The twist"), [twist_line(view.twist)])
        if view.offer:
            card = replace(card, text="\n".join([tr("### Pick one reward"), *map(reward_line, view.offer)]))
        route.append(tr("Score: {score}", score=view.score()))
        return replace(card, fields=[*twist, *card.fields, *fields_of(tr("The run"), route)])

    def _spoils(self, view: View, scene: Scene, progress: str) -> Panel:
        field, picker, stages = _field(view), view.picker(), self.content.stages
        lines = [
            tr("### Pick one reward"),
            *map(reward_line, view.offer),
            tr(
                "-# {value}{value2} Next: {shown}",
                value="🟩" * view.won(),
                value2="⬛" * (len(stages) - view.won()),
                shown=escape(shown(stages[view.won()].name)),
            ),
            *(hero_line(field, nth, tag, due=nth == picker) for nth, tag in enumerate(scene.tags)),
        ]
        buttons = [
            Button(f"move:reward:{nth}", shown(one.name), BLUE, reward_sign(one)) for nth, one in enumerate(view.offer)
        ]
        rows = [buttons] if scene.legal else []
        art = reward_sign(view.offer[-1])
        return Panel(
            tr("pick the party's reward"), "\n".join(lines), rows=rows, extras=[DETAILS], footer=progress, art=art
        )
