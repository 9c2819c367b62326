"""Every feature through every interface, beside its peer: `python -m benchmarks.speed`."""
