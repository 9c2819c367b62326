"""How much data a run that was cut short can use, so that it prepares no more than that."""

import logging
from math import ceil
from typing import Any

log = logging.getLogger(__name__)


def posts_in_reach(model: Any, wanted: int | None, at_least: int = 1) -> int | None:
    """`wanted`, or fewer if the trainer's limits leave too few steps to see that many posts.

    None is all.
    """
    trainer, steps = model.trainer, []
    size = trainer.datamodule.global_batch_size
    if trainer.max_steps > 0:
        steps.append(trainer.max_steps * trainer.accumulate_grad_batches)
    if (limit := trainer.limit_train_batches) != 1.0 or isinstance(limit, int):
        batches = limit if isinstance(limit, int) else limit * len(model.splits["train"]) / size
        steps += [ceil(batches) * trainer.max_epochs] if (trainer.max_epochs or 0) > 0 else []
    if not steps or (reach := max(min(steps) * size, at_least)) >= (wanted or reach + 1):
        return wanted
    log.info("The run is cut short, so it uses at most %d texts of each auxiliary corpus", reach)
    return int(reach)
