"""The maintainers' scripts, which turn finished runs into published ones."""
