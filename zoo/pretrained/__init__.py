"""The trained models that ship with the zoo. Each has a folder here, with its card."""

import os
from pathlib import Path
from typing import NamedTuple


class Pretrained(NamedTuple):
    """`run` is its published run, and `downloads` what it fetches from the hub."""

    run: str
    downloads: tuple[str, ...] = ()


_MINILM, _ROBERTA = "sentence-transformers/all-MiniLM-L6-v2", "FacebookAI/roberta-base"
_LARGE = "FacebookAI/roberta-large"
_MULTILINGUAL_MINILM = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"

FOLDER = Path(__file__).parent
PRETRAINED = {
    "builtin": Pretrained("semeval2021/builtin"),
    "moderator": Pretrained("semeval2021/moderator", (_ROBERTA,)),
    "multilingual": Pretrained("semeval2021/multilingual", (_MULTILINGUAL_MINILM,)),
    "tposd": Pretrained("semeval2021/tposd", ("google-bert/bert-base-uncased",)),
    "toxic-roberta": Pretrained("semeval2021/toxic-roberta", (_ROBERTA,)),
    "student": Pretrained("semeval2021/student", (_ROBERTA,)),
    "flair-crf": Pretrained("semeval2021/flair-crf", (_ROBERTA, _MINILM)),
    "votes-roberta": Pretrained("semeval2021/votes-roberta", (_ROBERTA,)),
    "votes-large": Pretrained("semeval2021/votes-large", (_LARGE,)),
    "best": Pretrained("semeval2021/best", (_LARGE, _ROBERTA, _MINILM)),
    "bigru-capsule": Pretrained("olid/bigru-capsule", (_MINILM,)),
}
BACKBONE = "toxic-backbone"
"""An encoder for other models to start from. It has a name too, but no published run."""


def published_folder() -> Path:
    """Where the published runs lie: inside the installed package, or beside it in a checkout."""
    package = FOLDER.parent
    return package / "results" if (package / "results").is_dir() else package.parent / "results"


def locate_run(source: str | os.PathLike[str]) -> Path:
    """As `locate`, but a name gives its published run, which holds its predictions and scores."""
    path = locate(source)
    is_published = path.parent == FOLDER and path.name in PRETRAINED
    return published_folder() / PRETRAINED[path.name].run if is_published else path


def name_of_run(folder: Path) -> str | None:
    """The name of the shipped model whose published run this is, if it is one."""
    runs = {(published_folder() / x.run).resolve(): name for name, x in PRETRAINED.items()}
    return runs.get(folder.resolve())


def locate(source: str | os.PathLike[str]) -> Path:
    """The folder of a trained model's name. A local path that is spelt the same wins."""
    path = Path(source).expanduser()
    is_name = source in (*PRETRAINED, BACKBONE) and not path.exists()
    return FOLDER / os.fspath(source) if is_name else path
