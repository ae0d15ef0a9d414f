"""The comparison of two audiences, held against discord.py's own answer for every possible member."""

import random
from itertools import chain, combinations

import discord

from bot.chat.transport.audience import wider
from tests.harness.places import VIEW

GUILD, ROLES, NAMED, STRANGER = 10, (11, 12, 13), 20, 21


def random_guild(rng):
    def overwrites():
        chosen = [(holder, rng.choice((0, VIEW))) for holder in (GUILD, *ROLES, NAMED) if rng.random() < 0.35]
        return [{"id": one, "type": int(one == NAMED), "allow": bit, "deny": VIEW - bit} for one, bit in chosen]

    roles = [{"id": one, "name": "role", "permissions": rng.choice((0, VIEW))} for one in (GUILD, *ROLES)]
    channels = [
        {"id": one, "type": 0, "name": "channel", "position": 0, "permission_overwrites": overwrites()}
        for one in (1, 2)
    ]
    return {"id": GUILD, "owner_id": 99, "roles": roles, "channels": channels}


async def test_an_audience_is_wider_exactly_when_some_member_could_see_only_the_target(world):
    rng, state = random.Random(0), world.bot._connection
    holdings = list(chain.from_iterable(combinations(ROLES, size) for size in range(len(ROLES) + 1)))
    for _ in range(1000):
        guild = discord.Guild(data=(data := random_guild(rng)), state=state)
        source, target = guild.get_channel(1), guild.get_channel(2)
        users = [{"id": one, "username": "u", "discriminator": "0", "avatar": None} for one in (NAMED, STRANGER)]
        members = [
            discord.Member(data={"user": user, "roles": held, "flags": 0}, guild=guild, state=state)
            for user in users
            for held in holdings
        ]
        leak = any(
            target.permissions_for(one).view_channel > source.permissions_for(one).view_channel for one in members
        )
        assert bool(wider(source, target)) == leak, data
