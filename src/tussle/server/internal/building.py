"""For the start page and the builder: the catalog, forms, and encounters that are not yet fights."""

from typing import Annotated

from fastapi import APIRouter, Body, Query

from tussle.catalog import assemble, find_addon, installed_addons, load_addons
from tussle.errors import BadInput
from tussle.fight.exports import as_toml
from tussle.files.documents import parse_document, read_file
from tussle.files.encounters import examples, load_scene, notices
from tussle.files.maps import Map
from tussle.files.placing import placed
from tussle.files.problems import validated
from tussle.rulesets import NAMES
from tussle.server.guards import GM_ONLY, TheHouse
from tussle.server.house import NotFound
from tussle.server.internal.forms import Forms, ruleset_forms
from tussle.server.models import Document, Name, Request

router = APIRouter(dependencies=GM_ONLY)


@router.get("/catalog")
def catalog(house: TheHouse) -> Document:
    """`shared` is whether other devices can reach this server."""
    shipped = {name: example(name) for name in examples()}
    return {
        "rulesets": [forms(name, house, []) for name in NAMES],
        "examples": [{"name": name, "title": one["title"], "ruleset": one["ruleset"]} for name, one in shipped.items()],
        "shared": house.shared,
    }


@router.get("/rulesets/{name}")
def forms(name: str, house: TheHouse, addon: Annotated[list[str], Query(max_length=20, default_factory=list)]) -> Forms:
    loaded = [one for source in house.addons for one in load_addons(source)]
    known = [find_addon(one, loaded) for one in dict.fromkeys([*installed_addons(), *(one.name for one in loaded)])]
    return ruleset_forms(assemble(name, (), [find_addon(one, loaded) for one in addon]), known)


@router.get("/examples/{name}")
def example(name: str) -> Document:
    if name not in examples():
        raise NotFound("there is no such example")
    return parse(read_file(examples()[name]))


@router.post("/encounters/parse")
def parse(text: Annotated[str, Body(embed=True)]) -> Document:
    """The tables of an encounter, a party or some house rules."""
    document = parse_document(text.replace("\r\n", "\n").lstrip("\ufeff"))
    if not isinstance(document, dict):
        raise BadInput("expected a table")
    return document


@router.post("/encounters/check")
def check(encounter: Annotated[Document, Body(embed=True)], house: TheHouse) -> Document:
    scene = load_scene(encounter, house.addons_for(encounter))
    return {"notices": notices(scene), "toml": as_toml(scene.document)}


class Newcomer(Request):
    id: str = ""
    size: str = "medium"
    at: tuple[int, int]


class Placing(Request):
    ruleset: Name
    map: Document
    crowd: list[Newcomer]


@router.post("/encounters/place")
def place(body: Placing) -> list[list[int]]:
    """For each of a crowd in turn, the open cell that is nearest to its `at`."""
    ruleset = assemble(body.ruleset, (), [])
    grid = ruleset.grid(validated(Map, body.map).terrain, ruleset.options())
    return [entry["at"] for entry in placed(grid, [], [one.model_dump() for one in body.crowd], (0, 0))]
