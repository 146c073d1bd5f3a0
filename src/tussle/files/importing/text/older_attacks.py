"""The attack lines of 3.0, of inline 3.5 blocks and of Saga Edition, in the usual form: `2 claws +5 (1d4+2)`."""

import re

from tussle.files.importing.stat_blocks.punctuation import is_dash, pieces

_DICE = r"\d{1,3}d\d{1,3}(?: ?[+-] ?\d{1,3}(?![\dd]))?"
_BONUS = r"[+-]\d{1,3}(?:/[+-]\d{1,3}){0,8}"
_MANNER = r"(?: (?:melee|ranged|touch|incorporeal)){1,3}"
_NAME = r"[A-Za-z][A-Za-z' -]{0,40}"
_START = r"(^|[,;] |\b(?:and|or) )"
_REST = r"(?:(?! (?:and|or) )[^,;()]){0,60}"
_REWRITTEN = {
    # +7 melee (1d8+7, gore)
    rf"{_START}({_BONUS}{_MANNER}) ?\(([^()]{{1,80}}), ((?:\+?\d{{1,2}} )?{_NAME})\)": r"\1\4 \2 (\3)",
    # Claws (2) +7
    rf"{_START}((?:(?!\b(?:and|or) )[A-Za-z' -]){{1,40}}) \((\d{{1,2}})\) (?={_BONUS})": r"\1\3 \2 ",
    # stun baton +6 2d6+4 stun
    rf"(?<=[A-Za-z] )({_BONUS}(?:{_MANNER})?)[,:]? ({_DICE}{_REST})(?![^()]{{0,200}}\))": r"\1 (\2)",
}
_PATTERNS = [(re.compile(pattern), usual) for pattern, usual in _REWRITTEN.items()]
_ATTACK = re.compile(rf"((?:(?:and|or) )?)(.{{1,80}}? {_BONUS}(?:{_MANNER})?)")
_DAMAGE = re.compile(
    rf"(?:or |and )?(?P<name>(?:\+\d )?[A-Za-z][^\d]{{0,60}}?)? ?(?P<effect>(?<![+\d])(?:{_DICE}|\d).*)"
)
_LONGEST = 3_000


def with_usual_attacks(lines: dict[str, str]) -> dict[str, str]:
    lines = dict(lines)
    if "attacks" in lines and "full attack" not in lines:
        lines["full attack"], unused = _with_damage(lines.pop("attacks")[:_LONGEST], lines.pop("damage", "")[:_LONGEST])
        if unused:
            lines["damage"] = unused
    for label in lines.keys() & {"melee", "ranged", "attack", "full attack"}:
        if len(lines[label]) <= _LONGEST:
            for pattern, usual in _PATTERNS:
                lines[label] = pattern.sub(usual, lines[label])
    return lines


def _with_damage(attacks: str, damage: str) -> tuple[str, str]:
    """3.0 prints the damage on a line of its own. Gives the two as one, and any damage that fits no attack."""
    if is_dash(damage):
        return attacks, ""
    attacks = re.sub(r"(?:(?<=melee)|(?<=ranged)|(?<=touch)|(?<=\d)) (?=(?:and|or) )", ", ", attacks)
    printed, effects = pieces(attacks), pieces(damage, r"[,;]| or (?=[a-z ]{1,30} \d{1,3}d)")
    unused = dict.fromkeys(effects)
    joined = ""
    for at, attack in enumerate(printed):
        if found := _ATTACK.fullmatch(attack):
            named = [effect for effect in effects if _names(effect, found[2])]
            in_order = effects[at : at + 1] if len(effects) == len(printed) else []
            if effect := next(iter([one for one in named if one in unused] or named or in_order), None):
                unused.pop(effect, None)
                attack += f" ({_effect(effect, found[2])})"
        joined += (" " if attack.startswith(("or ", "and ")) or not at else " and ") + attack
    return joined.strip(), ", ".join(unused)


def _stems(text: str) -> set[str]:
    return {word.removesuffix("s") for word in re.findall("[a-z]+", text.lower().replace("hooves", "hoof"))}


def _names(effect: str, attack: str) -> bool:
    found = _DAMAGE.match(effect)
    stems = _stems((found["name"] or "") if found else effect.removeprefix("or ").partition(" ")[0])
    return bool(stems) and stems <= _stems(attack)


def _effect(effect: str, attack: str) -> str:
    if found := _DAMAGE.match(effect):
        return found["effect"].replace(" and ", " plus ")
    return " ".join(word for word in effect.split() if not _stems(word) <= _stems(attack) | {"or"}) or effect
