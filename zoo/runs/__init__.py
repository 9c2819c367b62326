"""The run folder: its record, predictions and scores, and ensembles of runs. No torch."""
