"""Random legal play, through the public API alone."""

from pathlib import Path
from random import Random

import tussle
from tussle.files.encounters import examples

ENCOUNTERS = {**examples(), **{path.stem: path for path in sorted(Path(__file__).parent.glob("encounters/*.toml"))}}


def pick(fight, rng):
    """A command from the menu. Actions are drawn evenly, so that the rare ones get their turn."""
    offers = [offer for offer in fight.actions() if offer.legal]
    if not offers or rng.random() < 0.1:
        return "next"
    # What can be done only inside a hold is on offer least often.
    in_hold = [offer for offer in offers if offer.target in partners(fight.state) and offer.action != "release"]
    offers = in_hold if in_hold and rng.random() < 0.7 else offers
    action = rng.choice(sorted({offer.action for offer in offers}))
    return rng.choice([offer.command for offer in offers if offer.action == action])


def partners(state):
    return {hold["target"] for hold in state["holds"] if hold["holder"] == state["turn"]}


def play_out(fight, command, rng):
    """Submit a command, and answer its prompts at random. Returns every report."""
    reports = [fight.submit(command)]
    while fight.prompt:
        reports.append(fight.answer(rng.choice(fight.prompt.options)))
    return reports


def positions(encounter, seed, steps):
    """Yield a fight, and a command that is legal in it, at each step of a random game."""
    fight, rng = tussle.load(ENCOUNTERS[encounter], seed=seed), Random(seed)
    for _ in range(steps):
        command = pick(fight, rng)
        yield fight, command
        play_out(fight, command, rng)


def spelled_out(fight, command):
    """The command, with a value for any key that has no default."""
    try:
        fight.run(command)
    except tussle.BadInput:
        prompt = fight.submit(command).prompt
        while prompt.key not in ("command", "to"):  # a captor may be asked first
            prompt = fight.answer().prompt
        command += f" {prompt.default}" if prompt.key == "command" else f" {prompt.key}={prompt.default}"
    fight.undo()
    return command
