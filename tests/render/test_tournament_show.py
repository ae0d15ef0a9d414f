import re
from collections import Counter
from itertools import accumulate

import pytest

from bot.content.shipped import content_of, lines_of
from bot.games.dice import Dice
from bot.games.predictions import Predictions
from bot.games.tournament.classic import Classic, Match
from bot.games.tournament.entry import Options
from bot.games.tournament.fighters import Fighter, favourite, generated
from bot.render.look import Cast, Scene
from bot.render.story import Story, narrator_of, transcript
from bot.render.text import escape, length
from bot.render.tournament.show import Show
from bot.render.voice import Voice
from bot.sessions.notes import Paced
from bot.sessions.session import Attachments
from tests.sampling import sample

CONTENT, LINES = content_of(Classic), lines_of("tournament")
BRACKETS = ("long", "medium", "short", "wild")


class Overheard(Voice):
    def __init__(self, seed):
        super().__init__(LINES, seed)
        self.heard = []

    def say(self, situations, words):
        situation = next(filter(self.fresh, situations), situations[-1])
        self.heard.append((situation, self.fresh(situation), super().say(situations, words)))
        return self.heard[-1][2]


def played(seed, size=4, picks=()):
    game = Classic(str(seed), CONTENT, Options(size), list(picks))
    while game.prompt():
        game.step()
    return game, game.drain()


def field(seed, size):
    dice = Dice(str(seed), "members")
    return [generated(CONTENT, bracket, dice) for bracket in BRACKETS for _ in range(size)]


def show_of(game, names=(), whole=False):
    return Show(Cast(CONTENT, game.options, game.picks, names, Overheard(game.seed), whole=whole))


def chapters(game, log, names=(), attached=None):
    story = Story(narrator_of(game, names, attached), "")
    story.advance(log, paced=False)
    return story.chapters


def crowd(matches):
    attached = Attachments()
    for user in range(30):
        for number in range(matches):
            attached[Predictions].add(number, user, "_" * 32, (user >> number % 5) & 1)
    return attached


def test_the_jester_has_300_plain_lines_and_five_for_each_situation():
    lines = [line for group in LINES.values() for line in group]
    assert len(set(lines)) == len(lines) >= 300
    assert min(map(len, LINES.values())) >= 5
    assert [line for line in lines if len(line) > 130 or re.search(r"[*_`~|#]", line)] == []
    assert [line for line in lines if line.count("{name}") + line.count("{loser}") > 1] == []
    for weapon in CONTENT.weapons:
        assert {re.sub("[- ]", "_", weapon.lower()) + end for end in ("_won", "_lost")} <= set(LINES)


@pytest.mark.sampling
def test_no_line_repeats_among_sixteen_fighters_and_every_situation_comes_up():
    used = set()
    for seed in sample((22, 39, 63, 122, 136, 164, 251, 306), range(340)):  # The few reach every situation.
        game, log = played(seed, 4 if seed < 300 else 1)
        show = show_of(game, whole=seed % 2 == 0)
        assert "{" not in "".join(transcript(show, log))
        assert [heard for heard in show.cast.voice.heard if not heard[1]] == [], seed
        used |= {heard[0] for heard in show.cast.voice.heard}
    assert used | {"pick", "half_standing", "half", "result"} == set(LINES)  # The last resorts are for later games.


@pytest.mark.sampling
def test_he_names_his_favourite_remarks_once_a_round_on_halfway_and_gives_a_verdict():
    for seed in range(sample(8, 30)):
        game, log = played(seed)
        show = show_of(game, whole=True)
        list(show.tell(log[0]))
        for match in log[1:-1]:
            show.cast.voice.heard.clear()
            text = "\n".join(passage.text for passage in show.tell(match))
            jokes = {situation: line for situation, _, line in show.cast.voice.heard}
            pick, *during, verdict = [
                line for line in re.findall(r"🃏 \*(.*)\*", text) if line != jokes.get("last_four")
            ]
            entrants = [game.draw.entrants[nth] for nth in match.pair]
            names = [escape(one.name(CONTENT, [])) for one in entrants]
            backed = favourite(*(one.fighter for one in entrants)).side
            assert names[backed] in pick
            called = "right" if backed == match.winner else "wrong"
            assert verdict.startswith(jokes[called] if match.number >= 12 else (f"I was {called}.", *LINES[called]))
            if len(match.attempts) == 1:
                halved = {}
                for side in (0, 1):
                    hurt = accumulate(one.taken[side] for one in match.attempts[0])
                    halved.setdefault(next((nth for nth, total in enumerate(hurt) if total >= 5), -1), []).append(side)
                halved.pop(-1, None)
                for line, nth in zip(during, sorted(halved), strict=True):
                    assert all(names[side] in line for side in halved[nth])


@pytest.mark.sampling
def test_a_match_is_one_message_even_with_the_longest_names():
    for seed in range(sample(8, 60)):
        game, log = played(seed, picks=field(seed, 4))
        told = chapters(game, log, ["*" * 32] * 16, crowd(15))
        assert [one.title for one in told if one.title.endswith("continued")] == []
        assert len(told) == 15 + 3
        assert max(one.size for one in told[:-1]) < 2300


@pytest.mark.parametrize(("weapon", "strength", "folded"), [("Staff", 5, "Rounds "), ("Cestus", 6, "knock-outs")])
def test_endless_matches_fold_even_in_the_log(weapon, strength, folded):
    game, log = played(2, 2, [Fighter(weapon, strength, 5, 5), Fighter(weapon, 5, 5, 5)])
    show = show_of(game, ["Ann", "Bo"], whole=True)
    list(show.tell(log[0]))
    text = "\n".join(passage.text for passage in show.tell(log[1]))
    assert sum(map(len, log[1].attempts)) > 30
    assert folded in text
    assert text.count("-# Round ") < 20


@pytest.mark.parametrize("picks", [[], [Fighter("Staff", 5, 5, 5)]])
def test_only_watched_matches_pause_and_for_seven_beats_at_most(picks):
    for seed in range(10):
        game, log = played(seed, picks=picks)
        show = show_of(game, ["Ann"])
        for event in log:
            pauses = [passage.pause for passage in show.tell(event)]
            assert sum(pauses) <= 7
            assert pauses[-1] == 0
            if isinstance(event, Match):
                member = any(game.draw.entrants[nth].seat is not None for nth in event.pair)
                assert bool(sum(pauses)) == (member or not picks or event.number >= 12)


def test_a_winner_is_known_only_once_the_result_is_told():
    game, log = played(3)
    show = show_of(game)
    list(show.tell(log[0]))
    for passage in show.tell(log[1]):
        assert show.begun == 1
        assert bool(show.results.winners) == ("wins!" in passage.text.split("🃏")[0])


def test_the_table_shows_the_health_that_the_log_has_reached_and_no_winner_before_it():
    scene = Scene(None, None, (), (), {}, revealing=True)
    for seed in range(10):
        game, log = played(seed)
        show = show_of(game)
        list(show.tell(log[0]))
        for match in log[1:12]:
            health = [10, 10]
            for passage in show.tell(match):
                for corner, dealt in re.findall(r"(🔴|🔵) .*deals (\d+)", passage.text):
                    health[corner == "🔴"] = max(health[corner == "🔴"] - int(dealt), 0)
                table = show.board(scene).text
                assert ("🏆" in table) == ("🏆" in passage.text)
                if len(match.attempts) == 1 and len(match.attempts[0]) <= 8:
                    assert [int(hp) for hp in re.findall(r"[▰▱] \*\*(\d+)", table)] == health


def test_a_match_of_ordinary_length_keeps_every_die_in_the_chat():
    for seed in range(10):
        game, log = played(seed)
        show = show_of(game)
        for event in log:
            text = "\n".join(passage.text for passage in show.tell(event))
            if isinstance(event, Match) and len(event.attempts) == 1 and len(event.attempts[0]) <= 10:
                for one in event.attempts[0]:
                    for dice in (one.first_attack, one.first_defense, one.second_attack, one.second_defense):
                        assert "+".join(map(str, dice)) in text


@pytest.mark.parametrize("live", [0, 5])
def test_instant_sums_up_the_brackets_and_tells_the_finals(live):
    game, log = played(2, 64, field(2, 64))
    log.insert(live + bool(live), Paced("instant"))
    told = chapters(game, log, ["*" * 32] * 256, crowd(3))
    assert len(told) == 10 + live
    assert Counter(one.title.endswith("Summary") for one in told)[True] == 4
    assert [one.title for one in told[-4:-1]] == ["Semi-final 1", "Semi-final 2", "The final"]
    assert [bool(one.pictures) for one in told].count(True) == 3


def test_one_to_a_bracket_goes_from_the_draw_to_the_semi_finals():
    game, log = played(1, 1)
    assert [one.title for one in chapters(game, log)][1:-1] == ["Semi-final 1", "Semi-final 2", "The final"]


def test_the_ranking_is_one_passage_with_ten_callers_and_the_jester():
    game, log = played(4)
    quiet, full = (
        [passage for event in log for passage in narrator.tell(event)]
        for narrator in (narrator_of(game, []), narrator_of(game, [], crowd(15)))
    )
    assert len(quiet) == len(full)
    assert quiet[-1].text == ""
    assert "The Jester" in full[-1].text
    assert full[-1].text.count(escape("_" * 32)) in (9, 10)
    assert length(full[-1].text) <= 1500
