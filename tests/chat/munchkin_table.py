"""Short ways to a Munchkin table in a known state."""


def only(card):
    """Give the option for a deck of one card; with Treasure, nobody ever wins or falls."""
    return {"deck": ("deck.txt", f"{card}\n" * 5)}


async def gather(channel, host, *guests, **options):
    await host.slash(channel, "munchkin start", **options)
    for guest in guests:
        await guest.press(channel.board, "Join")


async def begin(channel, host, *guests, card="Treasure", bots=0):
    """Start a game, and give its members with the one who must move first."""
    await gather(channel, host, *guests, **(only(card) if card else {}))
    for _ in range(bots):
        await host.press(channel.board, "Add bot")
    await host.press(channel.board, "Start")
    await channel.fake.advance_until(lambda: channel.board.mentions)
    return sorted([host, *guests], key=lambda member: member is not mover(channel))


def mover(channel):
    (member,) = channel.board.mentions
    return member


async def draw(channel, times=1):
    for _ in range(times):
        await mover(channel).press(channel.board, "Draw")
