"""What damage does not get through, what heals, and bodies that are out of the ordinary."""

import re

from tussle.core.importing import Edition
from tussle.files.importing.stat_blocks.draft import Draft
from tussle.files.importing.stat_blocks.hits import ENERGY
from tussle.files.importing.stat_blocks.punctuation import is_dash, pieces
from tussle.spelling import slug

_NO_VITALS = {
    Edition.PATHFINDER: r"\b(?:ooze|elemental|incorporeal|swarm)\b",
    Edition.D35: r"\b(?:ooze|elemental|incorporeal|swarm|undead|construct|plant)\b",
    Edition.SAGA: r"\bswarm\b",
}
_KNOWN = f"cold iron|{ENERGY}|magic|epic|good|evil|lawful|chaotic|silver|adamantine|bludgeoning|piercing|slashing"
_QUALITY = re.compile(rf"\b(?:{_KNOWN})")
_SAME_AS = {r"\blaw\b": "lawful", r"\bchaos\b": "chaotic", r"\+[1-5]": "magic", r"\+\d+": "epic"}
_NEEDED = rf"(?:cold iron|[a-z]+)(?:,? (?:and|or) (?:cold iron|[a-z]+)|, (?:{_KNOWN})){{0,6}}"
_REDUCTION = re.compile(rf"(\d{{1,3}})(?: ?/ ?(?:-+|none|({_NEEDED})))?(.*)")


def read_resistances(draft: Draft) -> None:
    for read in (_damage_reduction, _energy, _healing, _body):
        read(draft)


def _in_our_words(text: str) -> str:
    for pattern, word in _SAME_AS.items():
        text = re.sub(pattern, word, text)
    return text


def _damage_reduction(draft: Draft) -> None:
    """One that holds only against some attacks is a reminder. One that runs out is that as well as modelled."""
    among_others = [found[1] for found in draft.claim(r"(?:damage reduction|dr):? (\d.*)")]
    each = []
    for text in (*pieces(draft.take("dr").lower(), r"(?:[,;]| and) (?:dr )?(?=\d)"), *among_others):
        found = _REDUCTION.fullmatch(_in_our_words(text).rstrip(",."))
        if found[3].strip(" )") if found else not is_dash(text):
            draft.remind(f"DR {text}", "attacked")
        if found and not re.search(r"\b(?:vs|ranged|while|only|when)\b", found[3]):
            needed = re.sub(",? and |, ", " and ", found[2]) if ", and " in (found[2] or "") else found[2]
            each.append({"dr": int(found[1])} | ({"passed_by": needed} if needed else {}))
    if each:
        draft.put("dr", each[0]["dr"])
        draft.put("dr_passed_by", each[0].get("passed_by"))
        draft.put("more_dr", each[1:])


def _energy(draft: Draft) -> None:
    one = rf"({ENERGY})(?: resistance)? (\d{{1,3}})"
    amounts = (pair for found in draft.claim(rf"(?:resist )?(?:{one} ?){{1,6}}") for pair in re.findall(one, found[0]))
    draft.put("resist", {slug(kind): int(amount) for kind, amount in amounts})
    draft.put("immune_to", [slug(found[1]) for found in draft.claim(rf"immune to ({ENERGY}|weapon)(?: damage)?")])
    weak = draft.claim(
        rf"(?:vulnerab[a-z]{{2,5}} (?:to )?)?((?:(?:{ENERGY})(?: and | or )?){{1,4}})(?: vulnerability)?"
    )
    draft.put("vulnerable_to", [slug(kind) for found in weak for kind in re.findall(ENERGY, found[1])])


def _healing(draft: Draft) -> None:
    for found in draft.claim(r"fast healing (\d{1,3})"):
        draft.put("fast_healing", int(found[1]))
    for found in draft.claim(r"(\d{1,4}) temp(?:orary|\.)?(?: hit points| hp)?"):
        draft.put("temp_hp", int(found[1]))
    for found in draft.claim(r"regeneration (\d{1,3})(?: \((.*)\))?"):
        draft.put("regeneration", int(found[1]))
        apart = " or ".join(one[1] for one in draft.claim("regeneration weakness (.*)"))
        words = _in_our_words(found[2] or apart or draft.described("regeneration").partition(". ")[0])
        alternatives = (" and ".join(_QUALITY.findall(one)) for one in re.split(r",|\b(?:or|and)\b", words))
        draft.put("regeneration_stopped_by", " or ".join(dict.fromkeys(filter(None, alternatives))))
        if "regeneration_stopped_by" not in draft.facts:
            draft.warn("nothing was found that stops its regeneration: set `regeneration_stopped_by` if anything does")
        if re.sub(r"\b(?:or|and|weapons?|spells?|effects?|damage|aligned)\b|\W", "", _QUALITY.sub("", found[2] or "")):
            draft.remind(found[0], "turn")


def _body(draft: Draft) -> None:
    kind = draft.peek("size/type")
    vitals = draft.claim(r"amorphous|immune to critical hits")
    if vitals or re.search(_NO_VITALS[draft.edition], kind):
        draft.put("crit_immune", True)
    if draft.claim(r"all[- ]around vision|immune to flanking") or re.search(r"\b(?:ooze|elemental)\b", kind):
        draft.put("flank_immune", True)
    for body in ("incorporeal", "swarm"):
        if draft.claim(rf"(?:immune to )?{body}(?: traits)?") or re.search(rf"\b{body}\b", kind):
            draft.put(body, True)
    if draft.claim(r"(?:can't|cannot) be tripped|immune to trip(?:ping)?"):
        draft.put("immune", ["trip"])
    if draft.claim(r"freedom of movement"):
        draft.put("conditions", ["freedom-of-movement"])
    for found in draft.claim(r"(?:improved )?uncanny dodge"):
        draft.put("feats", list(dict.fromkeys([*draft.facts.get("feats", ()), found[0].title()])))
