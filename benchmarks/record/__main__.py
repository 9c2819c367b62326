"""Train each candidate on a slice of its corpus, and score it on validation.

No test post is scored.
"""

import argparse

from benchmarks.record import posts, spans
from benchmarks.timing import print_table

_TASKS = {"spans": spans, "posts": posts}

if __name__ == "__main__":
    parser = argparse.ArgumentParser("python -m benchmarks.record", description=__doc__)
    tasks = parser.add_subparsers(dest="task", required=True)
    for name, task in _TASKS.items():
        known = list(task.CANDIDATES)
        flags = tasks.add_parser(name, help=task.__doc__)
        flags.add_argument("--candidates", nargs="*", choices=known, default=known)
        flags.add_argument("--posts", type=int, default=3000, help="how many each learns from")
    args = parser.parse_args()
    task = _TASKS[args.task]
    print_table(
        task.HEADER,
        (
            [name, *("" if f1 is None else f"{100 * f1:.1f}" for f1 in f1s)]
            for name, f1s in task.rows(args.candidates, args.posts)
        ),
    )
