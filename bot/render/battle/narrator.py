"""A fight, blow by blow."""

from collections.abc import Iterator, Sequence
from typing import Any

from bot.games.battle.events import Ended, EnemyTurn, Entered, Equipped, Healed, Onslaught, Struck
from bot.games.battle.roster import Roster
from bot.games.game import Event
from bot.render.battle.board import icon, panel
from bot.render.battle.names import short, told_apart
from bot.render.battle.onslaught import enemy_line, hp_left, onslaught_lines
from bot.render.cards import Picture
from bot.render.look import Cast, Narrator, Panel, Passage, Scene
from bot.render.text import applicable, counted, escape, listed

TURNS_A_CHAPTER = 8
_ENDS = {"party": ("🏆", "Victory"), "enemies": ("💀", "Defeat"), None: ("🤝", "Stalemate")}


class FightNarrator(Narrator):
    """Tells the fight of its `roster`, keeping the HP and effects told so far for each chapter's picture."""

    room = 1500
    heading = "Battle"
    latest = ""
    chapters_told = 0

    def muster(self, roster: Roster, hero_hp: Sequence[int]) -> None:
        roster = told_apart(roster)
        self.roster, self.hero_hp, self.enemy_hp = roster, list(hero_hp), [one.hp for one in roster.enemies]
        self.heroes = [short(one.name) for one in roster.party]
        self.enemies = [short(one.name) for one in roster.enemies]
        self.effects: list[set[str]] = [set() for _ in roster.enemies]
        self.turns = self.chapter = self.struck = 0

    def tell(self, event: Event) -> Iterator[Passage]:
        for passage in self.words(event):
            if passage.text and not passage.text.startswith("🃏"):
                self.latest = passage.text
            yield passage

    def words(self, event: Event) -> Iterator[Passage]:
        match event:
            case Entered():
                yield from self._phase(event)
            case Equipped(hero, weapon):
                if self.cast.whole:
                    yield Passage(f"✋ {self.heroes[hero]} equips {short(self.roster.weapons[weapon].name)}.")
            case Struck():
                yield from self._strike(event)
            case Healed(hero, ally, spell, gain, hp):
                self.hero_hp[ally] = hp
                yield Passage(
                    f"{icon(spell)} **{self.heroes[hero]}** casts {spell.title()} on {self.heroes[ally]}: "
                    f"+{gain} → {hp} HP"
                )
                yield from self.once("cure", name=self.heroes[hero], ally=self.heroes[ally])
            case Onslaught(turns):
                yield from self._onslaught(turns)
            case Ended():
                yield from self.ending(event)

    def once(self, situation: str, **words: Any) -> Iterator[Passage]:
        if self.cast.voice.first_time(situation):
            yield from self.jester(situation, **words)

    def opening(self) -> Iterator[Passage]:
        return self.jester("opening")

    def _phase(self, entered: Entered) -> Iterator[Passage]:
        if entered.phase == "Waiting" and (not self.chapter or self.turns >= TURNS_A_CHAPTER):
            self.chapter, self.turns = self.chapter + 1, 0
            self.chapters_told += 1
            # Delivery knows a picture by its name, so no two of a run may share one.
            picture = self.picture(f"field-{self.chapters_told}", f"As chapter {self.chapter} began")
            yield Passage(title=f"{self.heading} · Chapter {self.chapter}", pictures=[picture])
            yield from self.opening() if self.chapter == 1 else ()
        self.turns += entered.who is not None
        if self.cast.whole:
            names = self.heroes if entered.phase == "Player" else self.enemies
            phase = f"{entered.phase} phase"
            yield Passage(f"[{phase}]" if entered.who is None else f"[{phase}: {names[entered.who]}]")

    def _strike(self, blow: Struck) -> Iterator[Passage]:
        name, foe = self.heroes[blow.hero], self.enemies[blow.enemy]
        self.enemy_hp[blow.enemy], self.struck = blow.hp, blow.enemy
        weapon = None if blow.weapon is None else self.roster.weapons[blow.weapon]
        hits = blow.spell is None or self.cast.content.combat.spells[blow.spell].hits
        if blow.spell:
            deed = f"{icon(blow.spell)} **{name}** casts {blow.spell.title()} on {foe}"
        else:
            sign, held = (icon(weapon.kind), short(weapon.name)) if weapon else ("🧸", "a toy")
            deed = f"{sign} **{name}** hits {foe} with {held}"
        harm = f"{blow.damage} damage → {hp_left(blow.hp)}" if blow.damage else "no damage"
        result = applicable((hits, harm), (blow.effect, f"**{blow.effect}**"))
        if blow.effect:
            self.effects[blow.enemy].add(blow.effect)
        yield Passage(f"{deed}: {', '.join(result) or 'nothing happens'}")
        if not blow.hp and any(self.enemy_hp):
            yield from self.once("enemy_down", name=name, foe=foe)
        elif blow.effect:
            yield from self.once(blow.effect, foe=foe)
        elif hits and not blow.damage:
            yield from self.once("no_damage" if weapon else "toy", name=name, foe=foe)

    def _onslaught(self, turns: Sequence[EnemyTurn]) -> Iterator[Passage]:
        """Tell a run of enemy turns in few lines; a log file has them one by one, with their phases."""
        for one in turns:
            self.enemy_hp[one.enemy] = one.hp
            self.effects[one.enemy].discard("paralysed")
            if one.hero is not None:
                self.hero_hp[one.hero] = one.hero_hp
        if self.cast.whole:
            for nth, one in enumerate(turns):
                between = f"[Waiting phase]\n[Decision phase]\n[Enemy phase: {self.enemies[one.enemy]}]\n"
                line = enemy_line([one], self.heroes, self.enemies)
                yield Passage(between + line if nth else line)
        else:
            yield from map(Passage, onslaught_lines(turns, self.heroes, self.enemies))
        felled = next((one for one in turns if one.hero is not None and not one.hero_hp), None)
        standing = [nth for nth, hp in enumerate(self.hero_hp) if hp]
        if felled and felled.hero is not None and len(standing) > 1:
            yield from self.jester("hero_down", name=self.heroes[felled.hero], foe=self.enemies[felled.enemy])
        elif felled and standing:
            yield from self.jester("last_hero", name=self.heroes[standing[0]])
        elif withered := next((one for one in turns if not one.hp), None):
            yield from self.once("withered", foe=self.enemies[withered.enemy])

    def picture(self, name: str, moment: str) -> Picture:
        """Give the field as it is now, labelled with the `moment`, since the text below it goes on."""
        roster, hero_hp, enemy_hp = self.roster, list(self.hero_hp), list(self.enemy_hp)
        effects = [tuple(sorted(one)) for one in self.effects]

        def draw() -> bytes:
            from bot.render.battle.battlefield import Figure, battlefield

            party, foes = enumerate(roster.party), enumerate(roster.enemies)
            return battlefield(
                [Figure(one.name, f"Hero {nth + 1}", one.calling, hero_hp[nth], one.hp) for nth, one in party],
                [Figure(one.name, f"Enemy {nth + 1}", "", enemy_hp[nth], one.hp, effects[nth]) for nth, one in foes],
                moment,
            )

        left = listed(f"{one.name} with {hp} HP" for one, hp in zip(roster.party, hero_hp, strict=True))
        right = listed(f"{one.name} with {hp} HP" for one, hp in zip(roster.enemies, enemy_hp, strict=True))
        return Picture(
            f"{name}.png", f"The battlefield. {moment}: on the left, {left}; on the right, {right}.", draw, top=True
        )

    def survivors(self) -> str:
        return "\n".join(
            f"{icon(hero.calling)} **{escape(hero.name)}** ({player}) · {hp}/{hero.hp} HP"
            if hp
            else f"💀 **{escape(hero.name)}** ({player}) · down"
            for hero, hp, player in zip(self.roster.party, self.hero_hp, self.names, strict=True)
        )

    def ending(self, end: Ended) -> Iterator[Passage]:
        sign, word = _ENDS[end.winner]
        text = f"{sign} **{word}** after {counted(end.turns, 'hero turn')}.\n{self.survivors()}"
        yield Passage(text, f"{self.heading} · End: {word}", [self.picture("field-end", "At the end")], key=True)
        yield from self.jester("flawless" if end.winner == "party" and all(self.hero_hp) else word.lower(), key=True)

    def board(self, scene: Scene) -> Panel:
        return panel(scene.view, scene, self.cast.names, self.latest, self.struck)


class ClassicNarrator(FightNarrator):
    """The one fight of a Classic battle."""

    def __init__(self, cast: Cast) -> None:
        super().__init__(cast)
        self.muster(cast.options, [hero.hp for hero in cast.options.party])
