"""Reading and writing files: tables, annotation formats, predictions, downloads."""
