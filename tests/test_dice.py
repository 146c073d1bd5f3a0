from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tussle import BadInput
from tussle.dice import distribution, parse_dice


def chances(text, known=()):
    dice = parse_dice(text)
    ways = distribution(dice, known)
    return {value + dice.flat: Fraction(count, sum(count for _, count in ways)) for value, count in ways}


def brute_force(sides, score):
    totals = Counter(score(*faces) for faces in product(*(range(1, side + 1) for side in sides)))
    return {value: Fraction(count, totals.total()) for value, count in totals.items()}


@pytest.mark.parametrize(
    ("text", "sides", "score"),
    [
        ("9+2d6", [6, 6], lambda a, b: 9 + a + b),
        ("1D8 + 3", [8], lambda a: a + 3),
        ("1d8–1", [8], lambda a: a - 1),
        ("d%", [100], lambda a: a),
        ("7", [], lambda: 7),
        ("-d4+d6", [4, 6], lambda a, b: b - a),
        ("4d6kh3", [6] * 4, lambda *faces: sum(faces) - min(faces)),
        ("4d6dl1", [6] * 4, lambda *faces: sum(faces) - min(faces)),
        ("3d4dh", [4] * 3, lambda *faces: sum(faces) - max(faces)),
        ("2d20kl1", [20, 20], min),
        ("2+4d6>=4", [6] * 4, lambda *faces: 2 + sum(face >= 4 for face in faces)),
        ("3d6kh2>4", [6] * 3, lambda *faces: sum(face > 4 for face in sorted(faces)[1:])),
        ("d6ro<=2", [6, 6], lambda first, again: again if first <= 2 else first),
        ("/r 1d20+5[fire]", [20], lambda a: a + 5),
        ("/roll 1d6[cold] + 1d4 [2 rounds] # frost", [6, 4], lambda a, b: a + b),
        ("[[1d8+1]]", [8], lambda a: a + 1),
        ("1d20+-2", [20], lambda a: a - 2),
        ("1d20 - -2", [20], lambda a: a + 2),
        ("1d20+(-2)", [20], lambda a: a - 2),
        ("4d6d1", [6] * 4, lambda *faces: sum(faces) - min(faces)),
        ("(2d6+3)*2", [6, 6], lambda a, b: (a + b + 3) * 2),
        ("2×(1d4-(1d6-1))", [4, 6], lambda a, b: 2 * (a - (b - 1))),
        ("1+1d4*3", [4], lambda a: 1 + a * 3),
        ("1d6*1000+1d6", [6, 6], lambda a, b: a * 1000 + b),
        ("(3d4kh2+1)x-3", [4] * 3, lambda *faces: -3 * (sum(faces) - min(faces) + 1)),
        ("2d6>4*2", [6, 6], lambda a, b: 2 * ((a > 4) + (b > 4))),
        ("d6ro1", [6, 6], lambda first, again: again if first == 1 else first),
    ],
)
def test_distributions_match_brute_force(text, sides, score):
    assert chances(text) == brute_force(sides, score)
    assert parse_dice(str(parse_dice(text))) == parse_dice(text)


def test_a_multiplier_applies_to_one_roll():
    dice = parse_dice("(2d6+3)*2")
    assert len(dice.roll(Random(1))) == 2
    assert dice.shown([1, 4]) + dice.flat == 16


def test_known_faces_fix_the_first_dice():
    assert chances("2d20kl1", (7,)) == brute_force([20], lambda other: min(7, other))
    assert chances("1d4+2d6", (3, 5)) == brute_force([6], lambda last: 8 + last)


def test_rolls_follow_the_distribution():
    dice, rng = parse_dice("3d6ro<=2kh2"), Random(1)
    mean = sum(dice.shown(dice.roll(rng)) for _ in range(4000)) / 4000
    assert mean == pytest.approx(float(sum(value * odds for value, odds in chances(str(dice)).items())), abs=0.1)


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("", "cannot read"),
        ("2d", "cannot read '2d'"),
        ("2d6+", "cannot read"),
        ("2d6 3", "two numbers"),
        ("2d6 d4", "two numbers"),
        ("3d6!", "exploding"),
        ("3d6!>5+1", "exploding"),
        ("1d10x10", "exploding"),
        ("2d6r1", "ro rerolls once"),
        ("2d6/2", "division"),
        ("1d4*1d6", "only by a number"),
        ("1d4*0", "by 0"),
        ("(1d4+1", "left open"),
        ("1d4+1)", "cannot read"),
        ("1d4*1000*1001", "limit of 1,000,000"),
        ("0d6", "at least one die"),
        ("2d6kh3", "keep 3 of 2"),
        ("d6>=7", "no face 7"),
        ("d6ro<=6", "not all"),
        ("1000000+1", "limit of 1,000,000"),
        ("201d6", "limit of 200"),
        ("d1001", "limit of 1,000"),
        ("9" * 5000, "limit"),
    ],
)
def test_bad_notation_is_named(text, problem):
    with pytest.raises(BadInput, match=problem):
        parse_dice(text)


@pytest.mark.parametrize("text", ["200d1000", "1d100*10000+1d100*100+1d100"])
def test_odds_of_too_many_faces_are_refused(text):
    with pytest.raises(BadInput, match="limit of 2,000"):
        distribution(parse_dice(text))


@given(st.text("0123456789d%khlro<>=+- –x*()[]", max_size=12))
def test_any_text_is_refused_or_reads_back_the_same(text):
    try:
        dice = parse_dice(text)
    except BadInput:
        return
    assert parse_dice(str(dice)) == dice
