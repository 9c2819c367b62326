"""Choose each run's decoder again by today's rule, from the scores that the run stores.

This is for published runs, which keep no checkpoint: python -m results.redecode RUN...
"""

import sys
from dataclasses import asdict, replace
from pathlib import Path

import torch

from datamodules.examples import Split
from datamodules.io.downloads import CorpusStore
from datamodules.io.storage import write_text
from zoo.decoding.postprocessing import IDENTITY_TERMS, PostProcessor
from zoo.decoding.step import Decoding
from zoo.models.core.checkpoint import KEY
from zoo.pretrained import FOLDER, name_of_run
from zoo.runs.folder import RunFolder


def redecode(folder: Path, store: CorpusStore) -> bool:
    """Returns whether the decoder changed. A shipped model gets it too, beside the same weights."""
    run = RunFolder(folder, store)
    record, task = run.record, run.task
    settings = record["config"]["model"]["init_args"]
    splits: list[Split] = ["val", "test"] if "test" in record["scores"] else ["val"]
    posts = {x: run.scored_posts(x, run.gold(x, for_decoder=True)) for x in splits}
    decoder = task.choose_decoder(posts["val"])
    decoder = replace(decoder, threshold=max(decoder.threshold, settings.get("min_threshold", 0)))
    if asdict(decoder) == record["decoder"]:
        return False

    terms = settings.get("identity_terms")
    post_processor = PostProcessor(IDENTITY_TERMS if terms is None else terms)
    decoding = Decoding(decoder, post_processor if settings.get("post_process") else None)
    for split in splits:
        posts[split] = [decoding.apply(post, task) for post in posts[split]]
        write_text(folder / task.files(split)["tuned"], task.format_posts(posts[split]))
        scores = task.score_posts(posts[split])
        record["scores"][split].pop("strict", None)
        record["scores"][split] |= {key: scores[key] for key in scores.keys() - {"native"}}
    record["decoder"] = asdict(decoder)
    record["times_scored_on_test"] += "test" in splits
    run.save()
    if name := name_of_run(folder):
        checkpoint = torch.load(path := FOLDER / name / "best.ckpt", weights_only=True)
        checkpoint[KEY]["decoder"] = record["decoder"]
        torch.save(checkpoint, path)
    return True


if __name__ == "__main__":
    corpora = CorpusStore()
    for name in sys.argv[1:]:
        print(name, "has a new decoder" if redecode(Path(name), corpora) else "is unchanged")
