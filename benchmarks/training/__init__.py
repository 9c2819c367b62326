"""An epoch on SemEval, ours beside a peer's: `python -m benchmarks.training`."""
