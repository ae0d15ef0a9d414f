"""A fight, blow by blow."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice
from typing import Any

from msgspec.structs import replace

from bot.games.battle.events import Ended, EnemyTurn, Entered, Equipped, Healed, Onslaught, Struck
from bot.games.battle.roster import Laws, Roster
from bot.games.battle.terms import term
from bot.games.game import Event
from bot.language import later, tr, trn
from bot.render.battle.awards import awards
from bot.render.battle.board import panel, phases
from bot.render.battle.controls import toy_button
from bot.render.battle.details import details
from bot.render.battle.feuds import Feuds
from bot.render.battle.figures import Figure, enemy_face, icon
from bot.render.battle.names import shown, told_apart
from bot.render.battle.onslaught import enemy_line, hp_left, onslaught_lines
from bot.render.battle.summary import summary
from bot.render.cards import Drawing, Picture
from bot.render.look import Cast, Narrator, Panel, Passage, Scene
from bot.render.pictures.finale import Placing, finale_picture
from bot.render.text import applicable, clip, escape, listed

TURNS_A_CHAPTER = 8
FALLS_MOURNED = 2
NEARLY_DOWN = 0.12  # A share of full HP.
_RULES = {
    "hit": later("A hit does its damage less the target's defense. The lighter the weapon, the sooner the next turn."),
    "spell": later("Spells take a staff and mana (💧), which does not come back by itself."),
    "burning": later("A burning enemy loses HP on each of its turns, to the end of the fight."),
    "poisoned": later("A poisoned enemy loses HP on each of its turns, to the end of the fight."),
    "paralysed": later("A paralysed enemy misses its next attack."),
}


class FightNarrator(Narrator):
    """Tells the fight of its `roster`, keeping the HP and effects told so far for each chapter's picture."""

    room = 1500
    chapters_told = 0
    names_phases = False
    """Whether the log file names each phase."""

    def __init__(self, cast: Cast) -> None:
        super().__init__(cast)
        self.heading = tr("Battle")
        self.laws: Laws = cast.content.combat
        self.dealt: Counter[int] = Counter()
        self.falls: Counter[int] = Counter()
        self._explained: set[str] = set()

    def muster(self, roster: Roster, hero_hp: Sequence[int]) -> None:
        roster = told_apart(roster)
        self.roster, self.hero_hp, self.enemy_hp = roster, list(hero_hp), [one.hp for one in roster.enemies]
        self.heroes = [escape(shown(one.name)) for one in roster.party]
        self.enemies = [escape(shown(one.name)) for one in roster.enemies]
        self.signed = [f"{enemy_face(one)} **{escape(shown(one.name))}**" for one in roster.enemies]
        self.feuds = Feuds()
        self.effects: list[set[str]] = [set() for _ in roster.enemies]
        self.turns = self.chapter = self.struck = 0

    def tell(self, event: Event) -> Iterator[Passage]:
        match event:
            case Entered():
                yield from self._phase(event)
            case Equipped(hero, weapon):
                if self.cast.whole:
                    yield Passage(
                        tr(
                            "✋ {hero} equips {shown}.",
                            hero=self.heroes[hero],
                            shown=escape(shown(self.roster.weapons[weapon].name)),
                        )
                    )
            case Struck():
                yield from self._strike(event)
            case Healed(hero, ally, spell, gain, hp):
                self.hero_hp[ally] = hp
                yield Passage(
                    tr(
                        "{icon} **{hero}** casts {term} on {hero2}: +{gain} → {hp} HP",
                        icon=icon(spell),
                        hero=self.heroes[hero],
                        term=term(spell),
                        hero2=self.heroes[ally],
                        gain=gain,
                        hp=hp,
                    )
                )
                yield from self.explain(tr(_RULES["spell"]))
                if gain and hero != ally:
                    yield from self.once("cure", name=self.heroes[hero], ally=self.heroes[ally])
            case Onslaught(turns):
                yield from self._onslaught(turns)
            case Ended():
                yield from self.ending(event)

    def summary(self, event: Event) -> str:
        return summary(self.heroes, event) if isinstance(event, Onslaught) else ""

    def awards(self, log: Sequence[Event]) -> Iterator[str]:
        return awards(self.heroes, log)

    def once(self, situation: str, **words: Any) -> Iterator[Passage]:
        if self.cast.voice.first_time(situation):
            yield from self.jester(situation, **words)

    def explain(self, rule: str) -> Iterator[Passage]:
        """State a rule, the first time that it matters."""
        if rule not in self._explained:
            self._explained.add(rule)
            yield Passage(f"💡 {rule}" if self.cast.whole else f"-# 💡 {rule}")

    def opening(self) -> Iterator[Passage]:
        return self.jester("opening")

    def _phase(self, entered: Entered) -> Iterator[Passage]:
        if entered.phase == "Waiting" and (not self.chapter or self.turns >= TURNS_A_CHAPTER):
            self.chapter, self.turns = self.chapter + 1, 0
            self.chapters_told += 1
            # Delivery knows a picture by its name, so no two of a run may share one.
            picture = self.picture(
                f"field-{self.chapters_told}", tr("As chapter {chapter} began", chapter=self.chapter)
            )
            yield Passage(
                title=tr("{heading} · Chapter {chapter}", heading=self.heading, chapter=self.chapter),
                pictures=[picture],
            )
            yield from self.opening() if self.chapter == 1 else ()
        self.turns += entered.who is not None
        if self.cast.whole and self.names_phases:
            names = self.heroes if entered.phase == "Player" else self.enemies
            phase = tr("{term} phase", term=term(entered.phase))
            yield Passage(f"[{phase}]" if entered.who is None else f"[{phase}: {names[entered.who]}]")

    def _strike(self, blow: Struck) -> Iterator[Passage]:
        name, foe = self.heroes[blow.hero], self.enemies[blow.enemy]
        self.dealt[blow.hero] += self.enemy_hp[blow.enemy] - blow.hp
        self.enemy_hp[blow.enemy], self.struck = blow.hp, blow.enemy
        weapon = None if blow.weapon is None else self.roster.weapons[blow.weapon]
        hits = blow.spell is None or self.laws.spells[blow.spell].hits
        if blow.spell:
            deed = tr(
                "{icon} **{name}** casts {term} on {foe}",
                icon=icon(blow.spell),
                name=name,
                term=term(blow.spell),
                foe=foe,
            )
        else:
            sign, held = (icon(weapon.kind), escape(shown(weapon.name))) if weapon else ("🧸", tr("a toy"))
            deed = tr("{sign} **{name}** hits {foe} with {held}", sign=sign, name=name, foe=foe, held=held)
        harm = (
            tr("{damage} damage → {hp_left}", damage=blow.damage, hp_left=hp_left(blow.hp))
            if blow.damage
            else tr("no damage")
        )
        result = applicable((hits, harm), (blow.effect, f"**{term(blow.effect or '')}**"))
        if blow.effect:
            self.effects[blow.enemy].add(blow.effect)
        yield Passage(f"{deed}: " + (", ".join(result) or tr("nothing happens")))
        yield from self.explain(tr(_RULES[blow.effect or ("spell" if blow.spell else "hit")]))
        if not blow.hp:
            yield from self._on_a_kill(blow)
        elif blow.effect and self.cast.voice.first_time("effect"):
            yield from self.jester(blow.effect, foe=foe)
        elif hits and not (blow.damage or blow.effect):
            yield from self.once("no_damage" if weapon else "toy", name=name, foe=foe)

    def _on_a_kill(self, blow: Struck) -> Iterator[Passage]:
        name, foe = self.heroes[blow.hero], self.enemies[blow.enemy]
        self.feuds.note_kill(blow.hero)
        if (ally := self.feuds.felled_by.get(blow.enemy)) is not None:
            yield from self.once("revenge", name=name, foe=foe, ally=self.heroes[ally])
        elif len(self.heroes) > 1 and self.feuds.on_a_streak(blow.hero):
            yield from self.once("hat_trick", name=name)
        elif any(self.enemy_hp):
            yield from self.once("enemy_down", name=name, foe=foe)

    def _onslaught(self, turns: Sequence[EnemyTurn]) -> Iterator[Passage]:
        """Tell a run of enemy turns in few lines; a log file has them one by one."""
        for one in turns:
            self.enemy_hp[one.enemy] = one.hp
            self.feuds.note_blow(one)
            self.effects[one.enemy].discard("paralysed")
            if one.hero is not None:
                self.hero_hp[one.hero] = one.hero_hp
        if self.cast.whole:
            for nth, one in enumerate(turns):
                between = tr(
                    "[Waiting phase]\n[Decision phase]\n[Enemy phase: {enemy}]\n", enemy=self.enemies[one.enemy]
                )
                line = enemy_line([one], self.heroes, self.signed)
                yield Passage(between + line if nth and self.names_phases else line)
        else:
            yield from map(Passage, onslaught_lines(turns, self.heroes, self.signed))
        yield from islice(self._on_an_onslaught(turns), 1)

    def _on_an_onslaught(self, turns: Sequence[EnemyTurn]) -> Iterator[Passage]:
        """Offer remarks, the most telling first. Only those that are taken count as said."""
        blows = [(one.hero, one.enemy) for one in turns if one.hero is not None and one.damage]
        felled = {hero: enemy for hero, enemy in blows if not self.hero_hp[hero]}
        self.falls.update(felled.keys())
        standing = [nth for nth, hp in enumerate(self.hero_hp) if hp]
        if not standing:
            return
        if felled and len(standing) == 1:
            yield from self.once("last_hero", name=self.heroes[standing[0]])
        for hero, enemy in felled.items():
            if self.falls[hero] == 2:
                yield from self.once("down_again", name=self.heroes[hero])
            elif self.falls.total() <= FALLS_MOURNED:
                yield from self.jester("hero_down", name=self.heroes[hero], foe=self.enemies[enemy])
        if withered := next((one for one in turns if not one.hp), None):
            yield from self.once("withered", foe=self.enemies[withered.enemy])
        for hero, enemy in reversed(blows):
            if 0 < self.hero_hp[hero] <= NEARLY_DOWN * self.roster.party[hero].hp:
                yield from self.once("close_call", name=self.heroes[hero], foe=self.enemies[enemy])
            elif len(standing) > 2 and hero in standing and self.feuds.picks_on(enemy, hero):
                yield from self.once("picked_on", name=self.heroes[hero], foe=self.enemies[enemy])

    def lone_survivor(self) -> str | None:
        """Name the one hero left standing, of a party that was larger."""
        standing = [name for name, hp in zip(self.heroes, self.hero_hp, strict=True) if hp]
        return standing[0] if len(standing) == 1 < len(self.heroes) else None

    def last_word(self, situation: str) -> Iterator[Passage]:
        """Remark on how the game ended, unless it was a defeat by a whisker."""
        left = [nth for nth, hp in enumerate(self.enemy_hp) if hp]
        if situation == "defeat" and len(left) == 1:
            (foe,) = left
            if self.enemy_hp[foe] <= NEARLY_DOWN * self.roster.enemies[foe].hp:
                return self.jester(self.cast.voice.fitting("so_close", situation), key=True, foe=self.enemies[foe])
        return self.jester(situation, key=True)

    def picture(self, name: str, moment: str) -> Picture:
        """Return the field as it is now, labelled with the `moment`, since the text below it goes on."""
        heroes = [
            Figure(
                shown(one.name),
                tr("Hero {nth}", nth=nth + 1),
                term(one.calling),
                self.hero_hp[nth],
                one.hp,
                arms=self.cast.regalia(nth).arms,
            )
            for nth, one in enumerate(self.roster.party)
        ]
        enemies = [
            Figure(
                shown(one.name),
                tr("Enemy {nth}", nth=nth + 1),
                "",
                self.enemy_hp[nth],
                one.hp,
                tuple(sorted(self.effects[nth])),
            )
            for nth, one in enumerate(self.roster.enemies)
        ]
        left, right = (
            listed(tr("{name} with {hp} HP", name=clip(one.name, 24), hp=one.hp) for one in side)
            for side in (heroes, enemies)
        )
        draw = Drawing("bot.render.battle.battlefield", "battlefield", (heroes, enemies, moment))
        return Picture(
            f"{name}.png",
            tr(
                "The battlefield. {moment}: on the left, {left}; on the right, {right}.",
                moment=moment,
                left=left,
                right=right,
            ),
            draw,
            top=True,
        )

    def portrait(self, title: str, verdict: str) -> Picture:
        """Return the finale's picture: the party under the mightiest enemy that still stands, or else that fell."""
        party = [
            Placing(
                shown(one.name),
                tr("Hero {nth}", nth=nth + 1),
                tr("dealt {dealt}", dealt=self.dealt[nth]),
                not self.hero_hp[nth],
                icon(one.calling),
                arms=self.cast.regalia(nth).arms,
            )
            for nth, one in enumerate(self.roster.party)
        ]
        enemies = zip(self.roster.enemies, self.enemy_hp, strict=True)
        enemy, hp = max(enemies, key=lambda pair: (pair[1] > 0, pair[0].hp))
        foe = Placing(
            shown(enemy.name),
            tr("The enemy"),
            tr("{hp} HP left", hp=hp) if hp else tr("felled"),
            not hp,
            enemy_face(enemy),
        )
        return finale_picture(title, party, verdict=verdict, ranked=False, foe=foe)

    def survivors(self) -> str:
        """Return a line for each hero, with a star for whoever dealt most."""
        lines, most = [], max(self.dealt.values(), default=0)
        for nth, (hero, hp) in enumerate(zip(self.roster.party, self.hero_hp, strict=True)):
            sign, health = (icon(hero.calling), tr("{hp}/{hp2} HP", hp=hp, hp2=hero.hp)) if hp else ("💀", tr("down"))
            line = tr(
                "{sign} **{hero}** ({name}) · {health} · dealt {dealt}",
                sign=sign,
                hero=self.heroes[nth],
                name=self.names[nth],
                health=health,
                dealt=self.dealt[nth],
            )
            lines.append(f"{line} ⭐" if self.dealt[nth] == most > 0 else line)
        return "\n".join(lines)

    def ending(self, end: Ended) -> Iterator[Passage]:
        if end.winner == "party":
            situation, word, verdict = (
                "victory",
                tr("Victory"),
                trn("🏆 **Victory** after {count} hero turn.", "🏆 **Victory** after {count} hero turns.", end.turns),
            )
        elif end.winner:
            situation, word, verdict = (
                "defeat",
                tr("Defeat"),
                trn("💀 **Defeat** after {count} hero turn.", "💀 **Defeat** after {count} hero turns.", end.turns),
            )
        else:
            situation, word, verdict = (
                "stalemate",
                tr("Stalemate"),
                trn(
                    "🤝 **Stalemate** after {count} hero turn.", "🤝 **Stalemate** after {count} hero turns.", end.turns
                ),
            )
        picture = self.portrait(
            word, trn("The battle took {count} hero turn", "The battle took {count} hero turns", end.turns)
        )
        text = f"{verdict}\n{self.survivors()}"
        yield Passage(text, tr("{heading} · End: {word}", heading=self.heading, word=word), [picture], key=True)
        if end.winner == "party" and (name := self.lone_survivor()):
            yield from self.jester(self.cast.voice.fitting("comeback", "victory"), key=True, name=name)
        else:
            yield from self.last_word("flawless" if end.winner == "party" and all(self.hero_hp) else situation)


class ClassicNarrator(FightNarrator):
    """The one fight of a Classic battle."""

    names_phases = True

    def __init__(self, cast: Cast) -> None:
        super().__init__(cast)
        self.muster(cast.options, [hero.hp for hero in cast.options.party])

    def board(self, scene: Scene) -> Panel:
        field = replace(scene.view, roster=self.roster)
        toy = partial(toy_button, field)
        return panel(
            field, scene, self.cast.names, self.struck, tr("Fell every enemy"), toy, [phases(field.fight.phase)]
        )

    def details(self, scene: Scene) -> Panel:
        return details(replace(scene.view, roster=self.roster), self.names)
