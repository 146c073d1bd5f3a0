"""Two fights that differ only in what is hidden look the same to a player, on every route."""

import pkgutil
from importlib import import_module

import pytest

from tests.server.test_players import BANDIT, FRIEND, HERO, creature
from tussle.server import internal, public

QUERIES = [{}, *({"target": who, "who": who, "to": "1,3"} for who in ("bandit", "friend", "hero", "twin", "spy"))]
SEEN = BANDIT | {"name": "Bandit", "items": [*BANDIT["items"], {"id": "purse"}, {"id": "flask"}]}
SECRETS = {
    "combatants": [
        creature("twin", "bandits", [1, 3], 15, hidden=True) | {"name": "Bandit"},
        creature("spy", "party", [0, 0], 30, hidden=True),
        HERO,
        SEEN | {"hp": 77, "ac": 31, "cmd": 33, "notes": "A coward.", "items": [*SEEN["items"], {"id": "ruby"}]},
        FRIEND,
    ],
    "map": {"width": 12, "height": 8, "hazards": [{"at": [[1, 2]], "name": "pit", "damage": "2d6", "hidden": True}]},
}
PLAIN = {"combatants": [HERO, SEEN, FRIEND], "map": {"width": 12, "height": 8}}


def readable_routes():
    for root, package in ("api", public), ("internal", internal):
        for module in pkgutil.iter_modules(package.__path__, f"{package.__name__}."):
            for route in getattr(getattr(import_module(module.name), "router", None), "routes", ()):
                if "GET" in route.methods and "{fight}" in route.path and not route.path.endswith("/events"):
                    yield root, route.path


def all_that_is_told(server, encounter, commands):
    fight = server.new_fight(encounter={"ruleset": "pf1", **encounter})
    token = server.player(fight, "hero")["token"]
    clients = {root: server.client(token, root) for root in ("api", "internal")}
    told = {command: server.write(fight, client=clients["api"], command=command).text for command in commands}
    for root, path in readable_routes():
        for query in QUERIES:
            told[f"{path} {query}"] = clients[root].get(path.format(fight=fight, link="any"), params=query).text
    with clients["internal"].stream("GET", f"/fights/{fight}/events") as events:
        told["events"] = next(events.iter_lines())
    return {question: text.replace(f'"id":"{fight}"', "") for question, text in told.items()}


@pytest.mark.parametrize("commands", [[], ["hero move"], ["hero steal bandit"], ["hero attack spy", "hero draw ruby"]])
def test_a_player_cannot_tell_them_apart(server, commands):
    plain, with_secrets = (all_that_is_told(server, encounter, commands) for encounter in (PLAIN, SECRETS))
    assert '"hero"' in plain["/fights/{fight} {}"]
    assert plain == with_secrets
