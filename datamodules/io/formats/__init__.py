"""A reader of rows for each file format. Heavy libraries load only when a file needs them."""
