"""The head of a fight: the monster's card, the roll that beats it, what hangs on it, and who has a say."""

from bot.games.munchkin.backstab import fight
from bot.games.munchkin.backstab.loot import SLOTS, BadStuff
from bot.games.munchkin.backstab.moves import prices_open
from bot.games.munchkin.backstab.state import Player, View
from bot.language import tr, translated, trn
from bot.render.look import Cast
from bot.render.munchkin.backstab import guide
from bot.render.munchkin.backstab.effects import bad_text, blow_text, effects_text, gear_summary
from bot.render.munchkin.shared import icon
from bot.render.munchkin.standings import headline_name
from bot.render.text import applicable, escape, shorten

_CARD_WIDTH = 165
_JEER_SIGNS = {"boss": "🚨", "crown": "👑", "rowdy": "📣"}


def face_of(cast: Cast, card: str) -> str:
    """Return any card's face on this server."""
    drawn = cast.content.monsters.get(card) or cast.content.gear.get(card) or cast.content.curses.get(card)
    return cast.card_face(card, (drawn and drawn.emoji) or icon(card))


def short_card_name(cast: Cast, card: str) -> str:
    """Return a card's name on this server, cut to leave room on its line."""
    return escape(shorten(cast.card_label(card), _CARD_WIDTH))


def short_title(cast: Cast, card: str) -> str:
    return f"{face_of(cast, card)} {short_card_name(cast, card)}"


def headline(cast: Cast, view: View, reader: int | None = None) -> list[str]:
    """Name the monster, and the roll that beats it. For one `reader`, the help that it counts is theirs."""
    heading = f"### {short_card_name(cast, view.table.card)} ⚔️{fight.odds(view).against}"
    return [heading, _needs(view, headline_name(cast, view.table.hero), reader)]


def matchup(cast: Cast, view: View) -> list[str]:
    hero = headline_name(cast, view.table.hero)
    return [*headline(cast, view), *quirks(view), *stakes(cast, view), *_crowd(view, hero)]


def _needs(view: View, hero: str, reader: int | None) -> str:
    alone = fight.odds(view)
    attack, least = alone.attack, alone.least_roll
    rivals = [seat for seat in fight.asked(view) if view.table.phase == "rivals" and reader in (None, seat)]
    helped = {fight.odds(view, seat).least_roll for seat in rivals if prices_open(view, seat)}
    if (best := min(helped, default=least)) < least:
        if len(helped) > 1:
            return (
                tr("**{hero}** has {attack} + 🎲: **needs help**.", hero=hero, attack=attack)
                if least > 6
                else tr(
                    "**{hero}** has {attack} + 🎲: wins on **{roll}**, or less with help.",
                    hero=hero,
                    attack=attack,
                    roll=roll_text(least),
                )
            )
        if least > 6:
            if reader is None:
                return tr(
                    "**{hero}** has {attack} + 🎲: **needs help**, and then **{roll}**.",
                    hero=hero,
                    attack=attack,
                    roll=roll_text(best),
                )
            return tr(
                "**{hero}** has {attack} + 🎲: **needs help**, and with yours **{roll}**.",
                hero=hero,
                attack=attack,
                roll=roll_text(best),
            )
        if reader is None:
            return tr(
                "**{hero}** has {attack} + 🎲: wins on **{roll}**, or **{roll2}** with help.",
                hero=hero,
                attack=attack,
                roll=roll_text(least),
                roll2=roll_text(best),
            )
        return tr(
            "**{hero}** has {attack} + 🎲: wins on **{roll}**, or **{roll2}** with your help.",
            hero=hero,
            attack=attack,
            roll=roll_text(least),
            roll2=roll_text(best),
        )
    if least <= 6:
        return tr("**{hero}** has {attack} + 🎲: wins on **{roll}**.", hero=hero, attack=attack, roll=roll_text(least))
    return (
        tr("**{hero}** has {attack} + 🎲: **needs a trick** to win.", hero=hero, attack=attack)
        if fight.monster_of(view).boss
        else tr("**{hero}** has {attack} + 🎲: **cannot win** alone.", hero=hero, attack=attack)
    )


def roll_text(least: int) -> str:
    return {1: tr("any roll"), 6: tr("a 6")}.get(least, f"{least}+")


def quirks(view: View) -> list[str]:
    quirk, name = effects_text(fight.monster_of(view).effects), view.table.players[view.table.hero].curse
    notes = applicable((quirk, tr("-# **Quirk:** {quirk}", quirk=quirk)))
    if curse := view.content.curses.get(name):
        notes.append(tr("-# **Curse:** {emoji} {effects}", emoji=curse.emoji, effects=effects_text(curse.effects)))
    if underdog := fight.underdog_force(view):
        notes.append(tr("-# 🐾 **Underdog:** +{underdog} force", underdog=underdog))
    return notes


def stakes(cast: Cast, view: View) -> list[str]:
    table, content = view.table, view.content
    player, share = table.players[table.hero], fight.hero_share(view)
    blow = blow_text(player, fight.damage(view, table.hero))
    loss = ", ".join(filter(None, [blow, bad_text(content, _biting(fight.monster_of(view).bad, player))]))
    if player.level + share.levels >= content.goal:
        return [tr("🚨 **Win: the game!** Lose: {loss}", loss=loss)]
    win = ", ".join(
        [
            *applicable((share.levels, trn("{count} level", "{count} levels", share.levels))),
            trn("{count} coin", "{count} coins", share.coins),
        ]
    )
    if share.coins != fight.monster_of(view).loot:  # Or a helper would take the hero's figure for their own.
        win += f" ({translated(view.classes[table.hero])})"
    if share.gear:
        piece = f"{short_title(cast, share.gear)} ({gear_summary(content.gear[share.gear])})"
        return [tr("-# **Win:** {win}, {piece}", win=win, piece=piece), tr("-# **Lose:** {loss}", loss=loss)]
    return [tr("-# **Win:** {win} · **Lose:** {loss}", win=win, loss=loss)]


def _biting(bad: BadStuff, player: Player) -> BadStuff:
    """Leave out of bad stuff what the player is seen not to have."""
    lacking = applicable((player.level == 1, "level"), (not player.coins, "coins"))
    lacking += [slot for slot in SLOTS if not player.piece(slot)]
    return BadStuff(curse=bad.curse) if bad.lose in lacking else bad


def _crowd(view: View, hero: str) -> list[str]:
    """Say what the rivals can do to this fight, or have done."""
    table, loot = view.table, view.content.loot
    if table.phase == "hero":
        added = fight.jeer_force(view, len(table.jeerers))
        warning = (
            tr("Jeers added {added}. Any 📣 may hide a trick.", added=added)
            if added
            else tr("Any 📣 may hide a trick.")
        )
        if table.jeerers:  # A full table has room for one line here, and the warning matters more.
            return [f"-# {warning}"]
        return [f"-# {guide.heros_trick(loot)}"] if loot and table.helpers and not view.content.doors else []
    if fight.neighbours_only(view):
        return [
            tr("-# Big table: only neighbours are asked.")
            if view.content.doors
            else tr("-# Asking {hero}'s neighbours", hero=hero)
        ]
    return jeers_warning(view)


def jeers_warning(view: View) -> list[str]:
    if (loot := view.content.loot) and (why := fight.why_jeers_count(view)):
        return [
            tr(
                "-# {jeer_signs} Each heckle adds ⚔️{jeer_force} to it, up to {most_jeer_force}.",
                jeer_signs=_JEER_SIGNS[why],
                jeer_force=loot.jeer_force,
                most_jeer_force=loot.most_jeer_force,
            )
        ]
    return []
