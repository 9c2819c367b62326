"""How a model declares its settings, and the constructor that follows from them."""

import inspect
from collections.abc import Callable, Mapping
from copy import deepcopy
from enum import Enum, auto
from functools import cache
from math import inf
from typing import Annotated, Any, Literal, TypeVar, get_args, get_origin, get_type_hints

from lightning.pytorch import LightningModule

from datamodules.errors import InputError
from zoo.models import MODELS


class Mark(Enum):
    POSITIVE = auto()
    NOT_NEGATIVE = auto()
    SHARE = auto()
    SHAPING = auto()
    ADJUSTABLE = auto()
    NOT_INHERITED = auto()
    FROM_CHECKPOINT = auto()


T = TypeVar("T")
Positive = Annotated[T, Mark.POSITIVE]
NotNegative = Annotated[T, Mark.NOT_NEGATIVE]
Share = Annotated[T, Mark.SHARE]
Shaping = Annotated[T, Mark.SHAPING]
"""It decides the network's parts, so a run that starts from trained weights cannot change it."""
Adjustable = Annotated[T, Mark.ADJUSTABLE]
"""It may differ from the value in a checkpoint."""
NotInherited = Annotated[T, Mark.NOT_INHERITED]
"""A run that starts from trained weights takes the default, and not their value."""
FromCheckpoint = Annotated[T, Mark.FROM_CHECKPOINT]
"""Left at its default, it takes a checkpoint's value: earlier releases had another default."""
Size = Shaping[Positive[int]]

_RANGES: dict[Mark, tuple[Callable[[float], bool], str]] = {
    Mark.POSITIVE: (lambda x: 0 < x < inf, "be above 0"),
    Mark.NOT_NEGATIVE: (lambda x: 0 <= x < inf, "be 0 or more"),
    Mark.SHARE: (lambda x: 0 <= x <= 1, "lie between 0 and 1"),
}


class BaseSettings:
    """Gives typed access to a model's `hparams`. Each annotated attribute is a setting.

    One without a value is required. A subclass changes a default by assigning to it, with no
    annotation.
    """

    def __init__(self, hparams: dict[str, Any], fixed: Mapping[str, Any]) -> None:
        vars(self).update({**fixed, **hparams}, _hparams=hparams)

    def __setattr__(self, name: str, value: Any) -> None:
        vars(self)[name] = vars(self)["_hparams"][name] = value

    @classmethod
    @cache
    def marked(cls, mark: Mark) -> tuple[str, ...]:
        hints = get_type_hints(cls, include_extras=True)
        return tuple(name for name, hint in hints.items() if mark in get_args(hint))

    def check(self) -> None:
        """Refuse values out of range. A subclass adds the rules that span several settings."""
        for mark in _RANGES:
            _require(mark, {name: getattr(self, name) for name in self.marked(mark)})
        for name, hint in get_type_hints(type(self)).items():
            if get_origin(hint) is Literal and (value := getattr(self, name)) not in get_args(hint):
                choices = ", ".join(get_args(hint))
                raise InputError(f"{name} must be one of {choices}, not {value!r}")


class ConfiguredModel(LightningModule):
    """A class that declares `Settings`, and no constructor, gets one that takes them by keyword."""

    class Settings(BaseSettings):
        learning_rate: Positive[float] = 1e-3

    def __init__(self, **given: Any) -> None:
        super().__init__()
        declared = get_type_hints(self.Settings).keys()
        if unknown := given.keys() - declared:
            raise TypeError(f"{type(self).__name__} has no setting {min(unknown)!r}")
        if lacking := declared - given.keys() - set(dir(self.Settings)):
            raise TypeError(f"{type(self).__name__} needs the setting {min(lacking)!r}")
        values = {
            x: given[x] if x in given else deepcopy(getattr(self.Settings, x)) for x in declared
        }
        # What a user's own constructor does not take is fixed, and no hyperparameter.
        self._fixed, taken = values, default_settings(type(self))
        self.save_hyperparameters({name: x for name, x in self._fixed.items() if name in taken})
        self.settings.check()

    @property
    def settings(self) -> Settings:
        return self.Settings(self.hparams, self._fixed)  # type: ignore[arg-type]

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if "Settings" not in vars(cls) or "__init__" in vars(cls):
            return

        def __init__(self: Any, **given: Any) -> None:
            super(cls, self).__init__(**given)
            if cls.__name__ in MODELS and not hasattr(type(self).__init__, "__signature__"):
                self.save_hyperparameters()  # the arguments of a subclass's own constructor

        make = inspect.Parameter
        keywords = [
            make(
                name,
                make.KEYWORD_ONLY,
                default=getattr(cls.Settings, name, make.empty),
                annotation=hint,
            )
            for name, hint in get_type_hints(cls.Settings).items()
        ]
        signature = inspect.Signature([make("self", make.POSITIONAL_OR_KEYWORD), *keywords])
        vars(__init__)["__signature__"] = signature  # the command line's flags come from it
        cls.__init__ = __init__  # type: ignore[method-assign]


def default_settings(model_class: type) -> dict[str, Any]:
    """List a constructor's defaults, with those of the bases to which it passes settings on."""
    defaults: dict[str, Any] = {}
    for base in model_class.__mro__:
        if issubclass(base, ConfiguredModel) and "__init__" in vars(base):
            _, *taken = inspect.signature(base.__init__).parameters.values()
            named = [x for x in taken if x.kind not in (x.VAR_POSITIONAL, x.VAR_KEYWORD)]
            defaults = {x.name: x.default for x in named} | defaults
            if not any(x.kind == x.VAR_KEYWORD for x in taken):
                break
    return defaults


def require_share(**values: float) -> None:
    _require(Mark.SHARE, values)


def _require(mark: Mark, values: Mapping[str, Any]) -> None:
    holds, wording = _RANGES[mark]
    for name, value in values.items():
        if value is not None and not holds(value):
            raise InputError(f"{name} must {wording}, not {value}")
