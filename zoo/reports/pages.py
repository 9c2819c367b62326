"""Self-contained HTML pages, in which all text is escaped."""

from collections.abc import Iterator
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from zoo.reports.highlight import with_layout


def render(template: str, **context: Any) -> str:
    return "".join(render_in_parts(template, **context))


def render_in_parts(template: str, **context: Any) -> Iterator[str]:
    environment = Environment(
        loader=PackageLoader("zoo.reports"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=_visible,
    )
    return environment.get_template(template).generate(context)


def _visible(value: Any) -> Any:
    if not isinstance(value, str) or isinstance(value, Markup):
        return value
    return with_layout(value).replace("\r\n", "\n")
