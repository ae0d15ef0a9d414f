"""The album's pages, and reading them from a profile."""

import io

from PIL import Image

from cogs.progress.album.cards import album_card
from cogs.progress.album.catalogue import collectibles, full_pages, pages
from cogs.progress.album.picture import draw_page

CHAMPIONS = {f"champion:{name}" for name in ("Knight", "Orc", "Witch", "Fencer")}


def test_each_card_is_on_one_page_and_a_page_is_full_only_with_them_all():
    assert sum(len(page.cards) for page in pages()) == len(collectibles())
    assert len(full_pages(collectibles())) == len(pages())
    assert full_pages(CHAMPIONS) == {"champions"}
    assert full_pages(CHAMPIONS - {"champion:Orc"}) == set()


def test_the_album_opens_at_a_started_page_and_says_what_the_picture_shows():
    card = album_card(1, "*Ada*", {"champion:Orc", "monster:Removed Since"}, "no such page")
    assert card.title == r"📖 Album: \*Ada\*"
    assert f"**1/{len(collectibles())}**" in card.text
    assert "**Showdown champions** · 1/4" in card.text
    assert "Collected: Orc. Missing, in shadow: Knight, Witch, Fencer." in card.pictures[0].alt


def test_only_a_collected_card_is_drawn_in_colour():
    def coloured(owned):
        """Say for each of the four cards whether it has any strong colour."""
        saturation = Image.open(io.BytesIO(draw_page(pages()[-1], owned))).convert("RGB").convert("HSV").getchannel("S")
        return [saturation.crop((60 + 184 * nth, 120, 150 + 184 * nth, 240)).getextrema()[1] > 160 for nth in range(4)]

    assert coloured(set()) == [False] * 4
    assert coloured({"champion:Orc"}) == [False, True, False, False]


async def test_anyone_can_leaf_through_a_members_album(world, hall, ada, bo):
    database = world.bot.house.database
    sql = "INSERT INTO progress_album (guild_id, user_id, card) VALUES (?, ?, ?)"
    await database.write(*[(sql, (hall.guild.id, ada.id, card)) for card in CHAMPIONS])
    profile = (await bo.slash(hall, "profile", member=ada, share=True)).message
    album = (await bo.press(profile, "Album")).message
    assert album.private
    assert "**Showdown champions** · 4/4" in album.text
    await world.restart()
    await bo.press(album, "Next")
    assert "**Monsters: Cellar** · 0/10" in album.text
    await bo.press(album, "Previous")
    assert "This page is full." in album.text
    await bo.choose(album, "Go to a page", "Backstab bosses · 0/4")
    assert "**Backstab bosses** · 0/4" in album.text
    assert len(album.files) == 1
    own = (await bo.press((await bo.slash(hall, "profile")).message, "Album")).message
    assert f"**0/{len(collectibles())}**" in own.text
