"""Jinja as the theme uses it, less two costs that are paid again for every card."""

from collections.abc import MutableMapping
from typing import Any

import jinja2
import markupsafe
from jinja2 import compiler, nodes

from site_builder.site.theme import Theme


def escape(value: object) -> str:
    """What markupsafe's gives, but not wrapped in Markup: printed text is only joined."""
    if type(value) is str:
        text = value.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
        return text.replace('"', "&#34;").replace("'", "&#39;")
    return value if type(value) is markupsafe.Markup else markupsafe.escape(value)


class _Generator(compiler.CodeGenerator):
    def visit_Template(self, node: nodes.Template, frame: compiler.Frame | None = None) -> None:
        super().visit_Template(node, frame)
        self.writeline(f"from {__name__} import escape")


class Environment(jinja2.Environment):
    code_generator_class = _Generator

    def __init__(self, theme: Theme, **shared: object) -> None:
        super().__init__(
            loader=jinja2.FunctionLoader(theme.template),
            autoescape=True,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        self.globals.update(shared)

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Each rendering copies these, and Jinja's own ChainMap is slow to copy."""
        return {**self.globals, **(d or {})}
