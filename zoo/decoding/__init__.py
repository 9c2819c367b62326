"""From word scores to character spans."""
