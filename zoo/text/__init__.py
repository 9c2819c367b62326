"""Words as a reader sees them: disguises, markup, links, the dictionary and sentences."""
