"""The flags that say where the corpora lie and how to read a user's file, as `fit` has them."""

import argparse
import csv

from datamodules.io.options import FileOptions


def add_root_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--data.root", dest="root", help="where the corpora lie or are downloaded to"
    )


def add_column_flags(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("the columns and encoding of your files, if not found")
    for name, holds in (("text", "the posts"), ("spans", "the spans"), ("id", "unique ids")):
        group.add_argument(
            f"--data.{name}_column",
            dest=f"{name}_column",
            metavar="NAME",
            help=f"the column that holds {holds}",
        )
    group.add_argument(
        "--data.label_columns",
        dest="label_columns",
        type=_names,
        metavar="NAMES",
        help="one column of labels or classes, or several as '[insult, threat]'",
    )
    group.add_argument("--data.encoding", dest="encoding", metavar="NAME", help="such as cp1251")


def file_options(options: argparse.Namespace) -> FileOptions:
    """What the flags say, for `read_posts`."""
    return FileOptions.from_settings(vars(options))


def _names(value: str) -> list[str]:
    """A name, or a list of them in brackets."""
    if not (value.startswith("[") and value.endswith("]")):
        return [value]
    listed = next(csv.reader([value[1:-1].replace("\n", " ")], skipinitialspace=True), [])
    return [name.strip().strip("'") for name in listed if name.strip()]
