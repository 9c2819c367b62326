"""What the rows of a table say about their posts, in the layouts of the annotation tools."""
