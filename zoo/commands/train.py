"""`fit`, `validate`, `test` and `predict`."""

import io
import logging
import signal
import sys
import warnings
from collections.abc import Iterator, Sequence
from contextlib import redirect_stdout
from typing import Any

import yaml
from lightning.fabric.utilities.exceptions import MisconfigurationException
from lightning.pytorch.utilities.exceptions import SIGTERMException

import zoo
from datamodules.errors import InputError
from zoo.models import HUB_MODELS, MODELS
from zoo.runs.recipes import locate_recipe
from zoo.training.cli import ZooCLI

_NEEDLESS_ADVICE = (
    "LightningCLI's args parameter",
    ".*does not have many workers",  # batches are read from the cache faster than they are used
    r"Found \d+ module\(s\) in eval mode",  # the frozen ones
    "It is recommended to use `self.log.*sync_dist",  # scores come from all ranks' posts already
    "Checkpoint directory .* exists and is not empty",
    "The number of training batches",
    "Be aware that when using `ckpt_path`",  # training callbacks, which scoring does not need
    "You're resuming from a checkpoint that ended before the epoch",  # our loader resumes
    ".*LeafSpec",
)


def main(args: Sequence[str], run: bool = True) -> ZooCLI:
    for name in (*MODELS, *HUB_MODELS):  # the parser offers the classes that have been imported
        getattr(zoo, name)
    asks_for_text = any(
        arg == "-h" or "help" in arg or "print_config" in arg for arg in args if arg[:1] == "-"
    )
    logging.getLogger("lightning.pytorch.utilities.rank_zero").addFilter(_is_no_advert)
    output = sys.stdout
    # Lightning draws its progress on standard output, which is for results.
    with warnings.catch_warnings(), redirect_stdout(output if asks_for_text else sys.stderr):
        for advice in _NEEDLESS_ADVICE:
            warnings.filterwarnings("ignore", advice)
        try:
            return ZooCLI(list(_with_shipped_recipes(args)), output, run)
        except SIGTERMException:  # its own exit code is 0, which would pass for a finished run
            raise SystemExit(128 + signal.SIGTERM) from None
        except MisconfigurationException as error:
            raise InputError(str(error)) from error
        except InputError:
            raise
        except ValueError as error:  # the parser wraps what a constructor raises
            cause = error.__cause__
            while cause and not isinstance(cause, InputError | ModuleNotFoundError):
                cause = cause.__cause__
            if cause:
                raise cause from None
            raise


def fit_quietly(flags: Sequence[str]) -> None:
    """Run `fit` in this process, without printing its scores."""
    with redirect_stdout(io.StringIO()):
        main(["fit", *flags])


def parse_fit(flags: Sequence[str]) -> dict[str, Any]:
    """The whole config that `fit` would run with."""
    cli = main(["fit", *flags], run=False)
    config: dict[str, Any] = yaml.safe_load(cli.parser.dump(cli.config, skip_none=False))["fit"]
    return config


def _with_shipped_recipes(args: Sequence[str]) -> Iterator[str]:
    for previous, arg in zip(["", *args], args, strict=False):
        if arg.startswith("--config="):
            yield f"--config={locate_recipe(arg.removeprefix('--config='))}"
        else:
            yield locate_recipe(arg) if previous in ("--config", "-c") else arg


def _is_no_advert(record: logging.LogRecord) -> bool:
    return "Tip: " not in record.getMessage()
