"""The table of a fight: who is due, what threatens, and as many fighters as fit a phone above the controls."""

from collections.abc import Callable, Sequence
from itertools import islice

from bot.games.battle.combat import Field, Turn
from bot.games.battle.events import Phase
from bot.games.battle.terms import term
from bot.language import later, tr
from bot.render.battle.controls import controls
from bot.render.battle.figures import enemy_face, icon
from bot.render.battle.names import fitted, shown
from bot.render.cards import Button, Row, Select
from bot.render.look import DETAILS, Panel, Scene
from bot.render.text import applicable, bar, escape, short_names, width_of

# Sizes on a phone, in px. The controls and the fighters' lines share what a table's fixed parts leave of a screen.
SHARED_HEIGHT, LINE_HEIGHT, MENU_HEIGHT, BUTTON_HEIGHT = 352, 19.25, 46, 40
LINE_WIDTH, BUTTONS_WIDTH, BUTTON_MARGIN, BUTTON_EMOJI = 268, 310, 34, 26
FIGHTER_WIDTH = 170  # What a gauge and the thumbnail leave of a line. A sentence may wrap, but a fighter must not.
NAME_IN_HEADING, NAMES_IN_HEADING, NAME_IN_QUEUE, NAME_OF_VICTIM, NARROWEST_NAME = 160, 150, 84, 60, 40
TURNS_FORESEEN = 3
_LAST_PHASES = ("Player", "Enemy", "End")


def phases(now: Phase) -> str:
    """Name the five phases in their order, with the present one marked."""
    player, enemy, end = (f"**▸{term(one)}**" if one == now else term(one) for one in _LAST_PHASES)
    return tr("-# Waiting › Decision › {player}/{enemy} › {end}", player=player, enemy=enemy, end=end)


def _place(field: Field, turn: Turn) -> int:
    return turn.who if turn.is_hero else len(field.roster.party) + turn.who


def _names(field: Field, room: float) -> Sequence[str]:
    """Shorten every fighter's name, the heroes' first."""
    return fitted(field.roster.party + field.roster.enemies, max(room, NARROWEST_NAME))


def _line(field: Field, place: int, gauge: str, figures: str, *, bold: bool) -> str:
    name = _names(field, FIGHTER_WIDTH - width_of(figures))[place]
    return f"{gauge} **{name}** {figures}" if bold else f"{gauge} {name} {figures}"


def hero_line(field: Field, nth: int, tag: str, *, due: bool) -> str:
    hero, now, held = field.roster.party[nth], field.fight.heroes[nth], field.held(nth)
    mana = f" · 💧{now.mana}" if field.laws.classes[hero.calling].spells else ""
    hand = f" {icon(held.kind)}" if held and due else ""
    sign = "▶️" if due else icon(hero.calling) if now.hp else "💀"
    figures = f"❤️{now.hp}{mana}{hand}{tag}" if now.hp else tr("is down") + tag
    return _line(field, nth, f"{sign} {bar(now.hp, hero.hp, 4)}", figures, bold=due)


def _enemy_line(field: Field, nth: int, mark: str) -> str:
    enemy, now = field.roster.enemies[nth], field.fight.enemies[nth]
    figures = f"❤️{now.hp}{''.join(map(icon, now.effects))}"
    if now.aim is not None:
        crowded = len(now.effects) > 1
        spare = FIGHTER_WIDTH - width_of(f"{enemy.name}{figures} →")
        victim = _names(field, max(spare, NAME_OF_VICTIM))[now.aim]
        figures += f" →{icon(field.roster.party[now.aim].calling) if crowded else victim}"
    gauge = f"{mark or enemy_face(enemy)} {bar(now.hp, enemy.hp, 4)}"
    return _line(field, len(field.roster.party) + nth, gauge, figures, bold=bool(mark))


def threat(field: Field) -> str:
    """Say what the first enemy in the queue that can strike will do."""
    able = (one.who for one in field.fight.queue if not one.is_hero)
    nth = next((who for who in able if field.will_strike(who)), None)
    if nth is None:
        return tr("💫 No enemy can strike next turn.")
    aim = field.fight.enemies[nth].aim
    targets = field.living_heroes() if aim is None else [aim]
    blows = {one: field.blow(nth, one) for one in targets}
    least, most = min(blows.values()), max(blows.values())
    doomed = [one for one in targets if blows[one] >= field.fight.heroes[one].hp]
    hit = later("💥 {enemy} will hit {hero} for {most}.")
    spare = LINE_WIDTH - width_of(tr(hit, enemy=shown(field.roster.enemies[nth].name), hero="", most=most))
    hero = _names(field, max(spare, NAME_OF_VICTIM))[(doomed or targets)[0]]
    if doomed:
        line = (
            later("⚠️ {enemy} will fell **{hero}**!") if len(targets) == 1 else later("⚠️ {enemy} could fell **{hero}**!")
        )
    elif len(targets) == 1:
        line = hit
    else:
        line = (
            later("💥 {enemy} will hit for {most}.")
            if least == most
            else later("💥 {enemy} will hit for {least} to {most}.")
        )
    room = LINE_WIDTH - width_of(tr(line, enemy="", hero=hero, least=least, most=most).replace("**", ""))
    return tr(line, enemy=_names(field, room)[len(field.roster.party) + nth], hero=hero, least=least, most=most)


def _lines_free(rows: Sequence[Row], scene: Scene) -> int:
    """Count the lines that the controls leave room for. A seat that a bot holds may add a row, to reclaim it."""
    used = BUTTON_HEIGHT * any(scene.tags)
    for row in rows:
        if isinstance(row, Select):
            used += MENU_HEIGHT
            continue
        free = 0.0
        for button in row:
            size = width_of(button.label) + BUTTON_MARGIN + BUTTON_EMOJI * bool(button.emoji)
            if size > free:
                used, free = used + BUTTON_HEIGHT, BUTTONS_WIDTH
            free -= size
    return int((SHARED_HEIGHT - used) / LINE_HEIGHT)


def _most_pressing(field: Field, target: int, count: int) -> set[int]:
    """Choose whom to show: whoever is due, the target, the hurt, the fallen heroes, and then by the queue."""
    heroes, roster, fight = len(field.roster.party), field.roster, field.fight
    shares = [now.hp / one.hp for one, now in zip(roster.party, fight.heroes, strict=True)]
    shares += [now.hp / one.hp for one, now in zip(roster.enemies, fight.enemies, strict=True)]
    queue = [_place(field, turn) for turn in fight.queue]
    hurt = sorted((one for one in queue if shares[one] < 1), key=shares.__getitem__)
    return set([*dict.fromkeys([queue[0], heroes + target, *hurt, *range(heroes), *queue])][: max(count, 2)])


def _side(title: str, hp: int, most: int, lines: Sequence[str], hidden: int) -> list[str]:
    parts = [
        tr("{title} · {value}% HP", title=title, value=-(-100 * hp // most)),
        *applicable((hidden, tr("{hidden} more in Details", hidden=hidden))),
    ]
    return [f"-# {' · '.join(parts)}", *lines]


def _fighters(field: Field, scene: Scene, target: int, room: int) -> list[str]:
    roster, fight, turn = field.roster, field.fight, field.fight.queue[0]
    visible, living = _most_pressing(field, target, room), field.living_enemies()
    marks = {target: "🎯"} if turn.is_hero else {turn.who: "▶️"}
    foes = [_enemy_line(field, nth, marks.get(nth, "")) for nth in living if len(roster.party) + nth in visible]
    party = [
        hero_line(field, nth, tag, due=turn.is_hero and turn.who == nth)
        for nth, tag in enumerate(scene.tags)
        if nth in visible
    ]
    foes_hp = sum(one.hp for one in fight.enemies), sum(one.hp for one in roster.enemies)
    party_hp = sum(one.hp for one in fight.heroes), sum(one.hp for one in roster.party)
    lines = _side(tr("Enemies"), *foes_hp, foes, len(living) - len(foes))
    lines += _side(tr("Party"), *party_hp, party, len(roster.party) - len(party))
    if len(visible) < room:
        names = _names(field, NAME_IN_QUEUE)
        coming = [names[_place(field, one)] for one in islice(field.coming(), 1, TURNS_FORESEEN + 1)]
        lines.append(tr("-# Next: {join}", join=", ".join(coming)))
    return lines


def _marked(scene: Scene, key: str, living: Sequence[int], default: int) -> int:
    return next((nth for nth in living if str(nth) == scene.marks.get(key)), default)


def _heading(field: Field, scene: Scene, players: Sequence[str]) -> str:
    """Name the fighter who is due, and the member who must move for them, whose mention is above the log."""
    turn = field.fight.queue[0]
    if not scene.legal or "🤖" in scene.tags[turn.who]:
        return tr("### {name}'s turn", name=_names(field, NAME_IN_HEADING)[_place(field, turn)])
    hero = _names(field, max(NAMES_IN_HEADING / 2, NAMES_IN_HEADING - width_of(players[turn.who])))[turn.who]
    members = [*dict.fromkeys(players)]  # One who plays several heroes is no namesake of themselves.
    member = short_names(members, NAMES_IN_HEADING - width_of(hero))[members.index(players[turn.who])]
    return tr("### {hero}'s turn · {member}", hero=hero, member=member)


def panel(
    field: Field,
    scene: Scene,
    players: Sequence[str],
    struck: int,
    goal: str,
    buttons: Callable[[int], Sequence[Button]],
    subheading: Sequence[str] = (),
) -> Panel:
    """Return the table of a field whose names are distinct. `players` are the seats' names, not yet escaped.

    Until another is chosen, the target is the enemy last `struck`, and the hero to heal is the most hurt.
    `buttons` gives any further buttons for a target.
    """
    foes, living, turn = field.living_enemies(), field.living_heroes(), field.fight.queue[0]
    target = _marked(scene, "target", foes, struck if struck in foes else foes[0]) if turn.is_hero else turn.who
    ally = _marked(scene, "ally", living, field.most_hurt())
    rows = controls(field, scene.legal, target, ally, buttons(target)) if scene.legal else []
    fighters = _fighters(field, scene, target, _lines_free(rows, scene) - goal.count("\n"))
    return Panel(
        tr("play **{shown}**", shown=escape(shown(field.roster.party[turn.who].name))) if scene.legal else "",
        "\n".join([_heading(field, scene, players), *subheading, threat(field), *fighters]),
        rows=rows,
        extras=[DETAILS],
        footer=goal,
        art=enemy_face(field.roster.enemies[target]),
    )
