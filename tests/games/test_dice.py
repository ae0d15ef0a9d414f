from collections import Counter

from bot.games.dice import Dice


def test_rolls_follow_from_the_seed_as_record_format_1_says():
    dice = Dice("any text", "play")
    rolled = (dice.d6(5), dice.below(1000), dice.shuffled(range(6)), dice.d6(34)[-3:], dice.split())
    assert rolled == ([6, 5, 3, 1, 5], 584, [2, 1, 5, 3, 0, 4], [3, 5, 4], "e4acd59c2647f640942a6173c7765b77")


def test_a_stored_counter_gives_the_same_dice_to_come():
    dice = Dice("seed", "play")
    dice.d6(3)
    assert Dice("seed", "play", dice.count).d6(9) == dice.d6(9)


def test_streams_and_seeds_are_independent():
    assert len({tuple(Dice(seed, stream).d6(20)) for seed in "ab" for stream in "xy"}) == 4


def test_every_face_is_about_as_likely():
    faces = Counter(Dice("fair", "play").d6(60_000))
    assert sorted(faces) == [1, 2, 3, 4, 5, 6]
    assert all(9600 < count < 10_400 for count in faces.values())
