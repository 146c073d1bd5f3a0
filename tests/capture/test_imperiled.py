import pytest


@pytest.mark.parametrize(
    ("hp", "most", "options"),
    [
        (100, 20, {}),
        (104, 20, {}),
        (49, 9, {}),
        (50, 10, {}),
        (11, 9, {}),
        (10, 9, {}),
        (4, 3, {}),
        (100, 50, {"imperiled_percent": 50}),
        (30, 14, {"imperiled_below": 15}),
        (20, 19, {"frail_maximum": 20}),
    ],
)
def test_the_most_hit_points_at_which_one_is_imperiled(alley, hp, most, options):
    assert "imperiled" in alley(mark={"hp": hp, "hp_now": most}, options=options).after("next").mark
    assert "imperiled" not in alley(mark={"hp": hp, "hp_now": most + 1}, options=options).after("next").mark


def test_nonlethal_damage_counts(alley):
    bruised = alley(mark={"hp_now": 200, "nonlethal": 160})
    assert "imperiled" in bruised.after("next").mark
    assert "imperiled" not in bruised(options={"nonlethal_imperils": False}).after("next").mark


def test_a_wound_brings_it_on_and_it_has_no_penalty(alley):
    assert "imperiled" in alley(mark={"hp_now": 46}).after("rogue attack mark dice=10").mark
    assert alley.success("rogue attack mark") == alley(mark={"hp_now": 200}).success("rogue attack mark")
