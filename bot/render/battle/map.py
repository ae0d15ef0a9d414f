"""The Map of a Gauntlet's route: its fights and their rewards."""

from bot.games.battle.gauntlet import Options
from bot.games.battle.route import Content, route_of, split_draw, twisted
from bot.games.battle.twists import PLAIN
from bot.language import tr
from bot.render.battle.figures import COLOUR, enemy_face, enemy_figures
from bot.render.battle.names import distinct, shown
from bot.render.battle.run import reward_line, twist_line
from bot.render.cards import Button, Card
from bot.render.text import INDENT, escape, fields_of

MAP = "gauntlet-map"


def map_button() -> Button:
    return Button(MAP, tr("Map"), emoji="🗺️")


def map_card(content: Content, options: Options) -> Card:
    route, twist = split_draw(content, options.draw)
    content = twisted(content, twist)
    fields = []
    for number, (stage, leg) in enumerate(zip(content.stages, route_of(content, route), strict=True), 1):
        lines = [
            tr(
                "{enemy_face} **{shown}** · {hp} HP\n{indent}{enemy_figures}",
                enemy_face=enemy_face(one),
                shown=escape(shown(one.name)),
                hp=one.hp,
                indent=INDENT,
                enemy_figures=enemy_figures(one),
            )
            for one in distinct(leg.enemies)
        ]
        if leg.offer:
            lines += [tr("*Then pick one reward:*"), *map(reward_line, leg.offer)]
        fields += fields_of(tr("Fight {number} · {shown}", number=number, shown=escape(shown(stage.name))), lines)
    text = "" if twist is PLAIN else twist_line(twist)
    footer = tr("Everyone meets this route. Each run has its own dice.")
    return Card(tr("🗺️ Gauntlet map · {day}", day=options.day), text, colour=COLOUR, fields=fields, footer=footer)
