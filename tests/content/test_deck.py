import pytest

from bot.content.munchkin.deck import read_deck
from bot.content.shipped import content_of
from bot.errors import InputError
from bot.games.munchkin.cards import Gang
from bot.games.munchkin.classic import Classic

CLEAN = "Dragon\nFairy\nGang\nVampire\nGoblin\nEndGang\nPitfall\nMerchant\n"
FIVE = "Fairy\n" * 5


def read(text):
    return read_deck(text if isinstance(text, bytes) else text.encode(), content_of(Classic))


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN,
        CLEAN.upper().rstrip(),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "\t \r\n\r\n\xa0"),
        CLEAN.replace("\n", ",,\n"),
        CLEAN.replace("EndGang", "End gang"),
        CLEAN.replace("\n", ","),
        "My deck\n" + CLEAN.replace("\n", "; "),
        "Card\t" + CLEAN.replace("\n", "\t"),
        f"```text\n{CLEAN}```\n",
        f"```{CLEAN.strip()}```",
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("utf-16-be"),
        CLEAN.replace("\n", "\xa0\n").encode("cp1252"),
    ],
)
def test_a_deck_as_people_save_it_reads_like_the_clean_one(saved):
    assert read(saved) == ("Dragon", "Fairy", Gang(("Vampire", "Goblin")), "Pitfall", "Merchant")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (FIVE + "\nDragoon", "Line 7: “Dragoon” is not a card. Did you mean Dragon"),
        (FIVE + "EndGang", "Line 6: EndGang has no Gang"),
        (FIVE + "Gang\nGoblin\nGang", "Line 8: A gang cannot hold another"),
        (FIVE + "Gang\nEndGang", "Line 7: This gang is empty"),
        (FIVE + "Gang\nGoblin", "Line 6: This gang is never closed"),
        (FIVE + "Gang\nTreasure", "Line 7: Treasure is not a monster"),
        ("Gang\n" + "Goblin\n" * 21, "Line 22: A gang holds at most 20"),
        ("Fairy\n" * 3 + "Gang\nGoblin\nGoblin\nEndGang", "5 to 10,000 cards, and this one has 4"),
        ("Fairy\n" * 10_001, "Line 10001: A deck holds at most 10,000"),
        (b"PK\x03\x04", "Save it as plain text"),
    ],
    ids=lambda value: str(value)[-25:],
)
def test_a_mistake_names_its_line_and_cause(text, said):
    with pytest.raises(InputError, match=said):
        read(text)


def test_a_hosts_gang_may_hold_twenty():
    assert len(read(FIVE + "Gang\n" + "Goblin\n" * 20 + "EndGang")[-1].gang) == 20


@pytest.mark.parametrize(
    "saved",
    [
        "# easy\nGoblin x3 # weak\nFairy ×2",
        "Goblin deck\n3 Goblins\n2x fairies",
        "- Goblin (3)\n- Fairy: 2\n- Dragon x0",
        "1. Goblin\n2. Goblin\n3. Goblin\n4. Fairy\n5. Fairy",
        "Goblin\t3\nFairy\t2",
        "3,Goblin\n2,Fairy",
        "sep=;\nCard;Copies\nGoblin;3\nFairy;2\nTotal;5",
        'For Friday,,\n,,\nQty,Name,Notes\n3.0,"Goblin","weak, green"\n2,Fairy,',
        "Goblin x3, Fairy x2",
        "Card,Copies\n(name),[pcs]\nGoblin,3\nFairy,2",
        "Card,Copies\n,pcs\nGoblin,3\nFairy,2",
        "| Card | Copies |\n|:---|---:|\n| **Goblin** | 3 |\n| `Fairy` | 2 |",
        "#,Card,Copies\n1,Goblin,3\n2,Fairy,2",
    ],
)
def test_counts_comments_titles_and_headers_give_the_plain_list(saved):
    assert read(saved) == ("Goblin",) * 3 + ("Fairy",) * 2


def test_counts_repeat_a_gang_and_its_monsters():
    assert read("Gang x5\nGoblin x2\nEndGang") == (Gang(("Goblin", "Goblin")),) * 5


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Gobiln\n" + FIVE, "Line 1: .*Did you mean Goblin"),
        ("Troll\n" + FIVE, "Line 1: .*start its line with #"),
        ("Gobiln,3\nCard,Copies\nFairy,5", "Line 1: .*Did you mean Goblin"),
        ("Goblin,Vampire\n" + FIVE, "Line 1: .*one card a line"),
        ("Goblin,3,Fairy,2", "keep each count with its card"),
        ("Goblin,Fairy,Troll,Fairy,Fairy", "Line 1: “Troll” is not a card"),
        ("```\n" + FIVE + "Troll\n```", "Line 7: "),
        ("Card\n(Goblin)\n" + FIVE, "Line 2: "),
        ("Monster,Qty\nGoblin,5", "Line 1: .*Head that column Card"),
        ("Card,Copies\n,5", "Line 2: .*a number but no card"),
        ("Fairy,2.5", "not a number of copies"),
        ("Fairy,#N/A", "not a number of copies"),
        ("Card,Copies\nGoblin,\nFairy,5", "Line 2: Goblin has no number"),
        ("Fairy,-5", "not a number of copies"),
        ("Fairy x999999", "at most 10,000"),
        ("1,Fairy\n2,Goblin\n3,Dragon", "copies or line numbers"),
        ("Card,Force\nGoblin,6", "Head its column Copies"),
    ],
)
def test_a_doubtful_row_is_never_skipped_or_guessed(text, said):
    with pytest.raises(InputError, match=said):
        read(text)


def test_a_deck_on_one_row_may_be_longer_than_a_line():
    assert read("Goblin,Fairy," * 100) == ("Goblin", "Fairy") * 100
