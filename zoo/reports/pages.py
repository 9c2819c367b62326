"""Self-contained HTML pages, in which all text is escaped."""

from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from zoo.reports.highlight import printable


def render(template: str, **context: Any) -> str:
    environment = Environment(
        loader=PackageLoader("zoo.reports"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=_visible,
    )
    return environment.get_template(template).render(context)


def _visible(value: Any) -> Any:
    if not isinstance(value, str) or isinstance(value, Markup):
        return value
    return "\t".join(map(printable, value.replace("\r\n", "\n").split("\t")))
