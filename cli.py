"""The `toxic-zoo` and `lightning` commands. Only the command that was asked for is imported."""

import gc
import io
import os
import signal
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from types import ModuleType

import zoo
from datamodules.errors import InputError
from zoo.logs import show_logs
from zoo.reports.highlight import printable

_COMMANDS = {
    "detect": ("detect", "Mark or mask the toxic words in your own text"),
    "models": ("models", "List the trained models that load by name"),
    "calibrate": ("calibrate", "Choose a threshold on your own labelled posts"),
    "serve": ("serve", "Serve a detector over HTTP"),
    "export": ("export", "Write a bundle that runs without torch"),
    "fit": ("train", "Train a model"),
    "validate": ("train", "Score a checkpoint on the validation set"),
    "test": ("train", "Score a checkpoint on the test set"),
    "predict": ("train", "Write a checkpoint's spans or labels for a file of posts"),
    "score": ("score", "Score a predictions file against gold"),
    "leaderboard": ("leaderboard", "Compare runs, predictions files and published scores"),
    "analyze": ("analyze", "Show where predictions go wrong"),
    "kfold": ("kfold", "Train K folds of a model, and average them into one run"),
    "paper": ("paper", "Repeat every table of a paper, and print ours beside it"),
    "ensemble": ("ensemble", "Combine runs or predictions files"),
    "train-lm": ("train_lm", "Train or tune a character language model for zoo.FlairCRF"),
    "train-bpe": ("train_bpe", "Train byte-pair vectors for zoo.FlairCRF"),
    "cache": ("cache", "Show or clear the cache"),
    "quickstart": ("quickstart", "Train and test a small TPOSD, and show what it finds"),
}


def main(argv: Sequence[str] | None = None) -> int:
    args = list(sys.argv[1:] if argv is None else argv)
    if not args or args[0] in ("-h", "--help"):
        listing = "\n".join(f"  {name:<13}{purpose}" for name, (_, purpose) in _COMMANDS.items())
        print(f"usage: toxic-zoo COMMAND [--help] ...\n\n{listing}")
        return 0
    if args[0] == "--version":
        print(zoo.__version__)
        return 0
    show_logs()
    if isinstance(sys.stdout, io.TextIOWrapper):  # results are UTF-8 whatever the locale
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        if args[0] not in _COMMANDS:
            raise InputError(f"there is no command {args[0]!r}; choose from {', '.join(_COMMANDS)}")
        with _cleaning_up_when_terminated():
            _import_for_good(f"zoo.commands.{_COMMANDS[args[0]][0]}").main(args)
        sys.stdout.flush()
    except BrokenPipeError:  # the reader has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (InputError, OSError) as error:
        print(f"error: {printable(str(error))}", file=sys.stderr)
        return 2
    except ModuleNotFoundError as error:  # a slim install, or a logger's package
        missing = f"{args[0]} needs {error.name} here, which is not installed"
        print(f"error: {missing if error.name else error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return 0


def _import_for_good(name: str) -> ModuleType:
    """Libraries make a million objects that never die, so spare the collector searching them."""
    if name not in sys.modules:
        gc.disable()
        try:
            import_module(name)
            gc.freeze()
        finally:
            gc.enable()
    return sys.modules[name]


@contextmanager
def _cleaning_up_when_terminated() -> Iterator[None]:
    """Python dies at once on SIGTERM. An exit lets half-written files be removed first."""
    if threading.current_thread() is not threading.main_thread():  # only that one gets signals
        yield
        return
    before = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)


if __name__ == "__main__":
    sys.exit(main())
