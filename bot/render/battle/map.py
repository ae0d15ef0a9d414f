"""The Map of a Gauntlet's route: its fights and their rewards."""

from bot.games.battle.gauntlet import Options
from bot.games.battle.route import Content, route_of, split_draw, twisted
from bot.games.battle.twists import PLAIN
from bot.render.battle.figures import COLOUR, enemy_face, enemy_figures
from bot.render.battle.names import distinct
from bot.render.battle.run import reward_line, twist_line
from bot.render.cards import Button, Card
from bot.render.text import INDENT, escape, fields_of

MAP = Button("gauntlet-map", "Map", emoji="🗺️")


def map_card(content: Content, options: Options) -> Card:
    route, twist = split_draw(content, options.draw)
    content = twisted(content, twist)
    fields = []
    for number, (stage, leg) in enumerate(zip(content.stages, route_of(content, route), strict=True), 1):
        lines = [
            f"{enemy_face(one)} **{escape(one.name)}** · {one.hp} HP\n{INDENT}{enemy_figures(one)}"
            for one in distinct(leg.enemies)
        ]
        if leg.offer:
            lines += ["*Then pick one reward:*", *map(reward_line, leg.offer)]
        fields += fields_of(f"Fight {number} · {escape(stage.name)}", lines)
    text = "" if twist is PLAIN else twist_line(twist)
    footer = "Everyone meets this route. Each run has its own dice."
    return Card(f"🗺️ Gauntlet map · {options.day}", text, colour=COLOUR, fields=fields, footer=footer)
