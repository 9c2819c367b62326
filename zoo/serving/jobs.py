"""What a request asks of the detector, and running that."""

import logging
from collections.abc import Callable, Sequence
from itertools import islice
from typing import Any, NamedTuple

from datamodules.attributes import TOXICITY
from datamodules.errors import InputError
from zoo.inference.detector import Detector
from zoo.inference.prediction import Prediction
from zoo.serving.errors import Refusal
from zoo.serving.metrics import Verdict

log = logging.getLogger(__name__)

_PAIRS_PER_CHARACTER = 1000


class Options(NamedTuple):
    threshold: float | None = None
    always: tuple[str, ...] = ()
    never: tuple[str, ...] = ()


class Job(NamedTuple):
    """`render` turns the predictions into the answer. It must pickle, to run in any process."""

    texts: Sequence[str]
    options: Options
    render: Callable[[list[Prediction]], Any]

    @property
    def size(self) -> int:
        """The work, in characters. Word lists add to it, as each entry may meet each word."""
        text = sum(map(len, self.texts)) + len(self.texts)
        listed = sum(map(len, (*self.options.always, *self.options.never)))
        return text + listed + text * listed // _PAIRS_PER_CHARACTER


class Outcome(NamedTuple):
    answer: Any
    verdicts: list[Verdict]


def run_jobs(detector: Detector, jobs: Sequence[Job]) -> Sequence[Outcome | Refusal]:
    """Jobs that have the same options, as one batch."""
    try:
        configured = detector.with_options(**jobs[0].options._asdict())
        found = iter(configured.predict([text for job in jobs for text in job.texts]))
        return [_outcome(job, list(islice(found, len(job.texts)))) for job in jobs]
    except InputError as error:
        return [Refusal(422, str(error))] * len(jobs)
    except Exception as error:
        # Only the error's type is logged, since its message may quote a post.
        log.error("The detector failed with %s", type(error).__name__)
        return [Refusal(500, "the detector failed")] * len(jobs)


def _outcome(job: Job, predictions: list[Prediction]) -> Outcome:
    verdicts = [
        Verdict(x.flagged, x.understood, x.attributes or {TOXICITY: x.score}) for x in predictions
    ]
    return Outcome(job.render(predictions), verdicts)
