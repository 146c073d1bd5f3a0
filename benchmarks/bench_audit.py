"""A default audit, in CPU time. Name other rulesets as arguments to time those."""

import sys
import time

from measure import report

from tussle.lab.audit import audit_of

TARGET = 600  # CPU seconds, which is 5 minutes on 2 cores

for game in sys.argv[1:] or ["still-human"]:
    start = time.process_time()
    audit = audit_of(game, seed=1, workers=1)
    taken = time.process_time() - start
    second_runs, rulings = (
        sum(len(one.against) for one in audit.maneuvers),
        sum(bool(one.opponent) for one in audit.rulings),
    )
    runs = 2 * len(audit.baseline) + second_runs + rulings
    report(f"a default audit of {game}", f"{taken:.0f} s of CPU for {runs} runs", f"{TARGET} s", taken <= TARGET)
