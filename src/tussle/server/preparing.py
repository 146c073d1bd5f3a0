"""Routes for before a fight: the catalog, encounters, new fights, and the stateless call."""

from typing import Annotated

from fastapi import APIRouter, Query

from tussle.catalog import assemble, find_addon, installed_addons, load_addons
from tussle.errors import BadInput
from tussle.fight.exports import as_toml
from tussle.fight.starting import load
from tussle.files.documents import parse_document, read_file
from tussle.files.encounters import examples, load_scene, notices
from tussle.rulesets import NAMES
from tussle.server import models
from tussle.server.forms import ruleset_forms
from tussle.server.guards import GM_ONLY, Anybody, TheHouse
from tussle.server.rooms import NotFound
from tussle.spelling import one_of

router = APIRouter(tags=["Preparing"], dependencies=GM_ONLY)


@router.get("/catalog")
def catalog(house: TheHouse) -> models.Catalog:
    """Every ruleset with its forms, and the shipped examples."""
    documents = {name: example(name) for name in examples()}
    return models.Catalog(
        rulesets=[ruleset(name, house, []) for name in NAMES],
        examples=[
            models.Example(name=name, title=one["title"], ruleset=one["ruleset"]) for name, one in documents.items()
        ],
        shared=house.shared,
    )


@router.get("/rulesets/{name}")
def ruleset(name: str, house: TheHouse, addon: Annotated[list[str], Query(max_length=20)] = []) -> models.RulesetForms:  # noqa: B006
    """A ruleset's forms, with some add-ons over it."""
    loaded = [one for source in house.addons for one in load_addons(source)]
    known = [find_addon(one, loaded) for one in dict.fromkeys([*installed_addons(), *(one.name for one in loaded)])]
    return ruleset_forms(assemble(name, (), [find_addon(one, loaded) for one in addon]), known)


@router.get("/examples/{name}")
def example(name: str) -> models.Document:
    """A shipped example's encounter, to start an edit from."""
    if name not in examples():
        raise NotFound("there is no such example")
    document: models.Document = parse_document(read_file(examples()[name]))
    return document


@router.post("/encounters/parse")
def parse(body: models.EncounterText) -> models.Document:
    """The tables of an encounter or a party file."""
    document = parse_document(body.text.replace("\r\n", "\n").lstrip("\ufeff"))
    if not isinstance(document, dict):
        raise BadInput("expected a table")
    return document


@router.post("/encounters/check")
def check(body: models.Encounter, house: TheHouse) -> models.Checked:
    """Check an encounter, and write it as a file."""
    scene = load_scene(body.encounter, house.addons_for(body.encounter))
    return models.Checked(notices=notices(scene), toml=as_toml(scene.document))


@router.post("/resolve")
def resolve(body: models.Resolve, house: TheHouse) -> models.Resolved:
    """Resolve commands on the position sent with them. Choices take their defaults, and nothing is kept."""
    with load(body.encounter, seed=body.seed, addons=house.addons_for(body.encounter)) as fight:
        events = [event for report in fight.run(body.commands) for event in report.events]
        return models.Resolved(state=fight.state, events=events, seed=fight.seed)


@router.get("/fights")
def fights(house: TheHouse) -> list[models.Listed]:
    """Recent fights, latest first."""
    return house.recent()


@router.post("/fights", status_code=201)
def new_fight(body: models.NewFight, house: TheHouse, seat: Anybody) -> models.Update:
    """Start a fight. It is saved at every step."""
    if (body.example is None) == (body.encounter is None):
        raise BadInput("give either an example or an encounter")
    encounter = example(one_of("example", body.example, examples())) if body.example else body.encounter or {}
    return house.admit(load(encounter, seed=body.seed, addons=house.addons_for(encounter))).update(seat, -1)
