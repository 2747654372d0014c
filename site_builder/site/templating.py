"""Jinja as the theme uses it, less some costs that it would pay again for every card."""

from collections.abc import MutableMapping
from typing import Any

import jinja2
import markupsafe
from jinja2 import bccache, compiler, nodes, visitor

from site_builder.engine import keys
from site_builder.engine.cache import Cache, Product
from site_builder.site.theme import Theme


def escape(value: object) -> str:
    """What markupsafe's gives, but not wrapped in Markup: printed text is only joined."""
    if type(value) is str:
        text = value.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
        return text.replace('"', "&#34;").replace("'", "&#39;")
    return value if type(value) is markupsafe.Markup else markupsafe.escape(value)


class _Words(visitor.NodeTransformer):
    """Puts the catalogue's text in the place of `t.key`, so that it is escaped only once."""

    def __init__(self, catalogue: object) -> None:
        self._catalogue = catalogue

    def visit_Getattr(self, node: nodes.Getattr) -> nodes.Node:
        text = getattr(self._catalogue, node.attr, None) if _is_of_catalogue(node) else None
        if isinstance(text, str):
            return nodes.Const(text, lineno=node.lineno, environment=node.environment)
        return self.generic_visit(node)


def _is_of_catalogue(node: nodes.Node) -> bool:
    return isinstance(node, nodes.Getattr) and node.node == nodes.Name("t", "load")


class _Generator(compiler.CodeGenerator):
    def visit_Template(self, node: nodes.Template, frame: compiler.Frame | None = None) -> None:
        names = node.find_all(nodes.Name)
        self._has_own_t = any(name.name == "t" and name.ctx != "load" for name in names)
        if not self._has_own_t:
            _Words(self.environment.globals["t"]).visit(node)
        super().visit_Template(node, frame)
        self.writeline(f"from {__name__} import escape")
        self.writeline("from operator import call")

    def visit_Call(
        self, node: nodes.Call, frame: compiler.Frame, forward_caller: bool = False
    ) -> None:
        """The catalogue's functions want nothing of the context, so they are called directly."""
        if self._has_own_t or forward_caller or not _is_of_catalogue(node.node):
            super().visit_Call(node, frame, forward_caller=forward_caller)
            return
        self.write("call(")
        self.visit(node.node, frame)
        self.signature(node, frame)
        self.write(")")


class Compiled(jinja2.BytecodeCache):
    """Keeps compiled templates in the build's cache, under a key for all that goes into them."""

    def __init__(self, cache: Cache, key: str, theme: Theme) -> None:
        self._cache, self._key = cache, key
        for name in theme.under("templates"):  # Here, as the cache hears of no claim in a worker.
            cache.claim(self.get_cache_key(name))

    def get_cache_key(self, name: str, filename: str | None = None) -> str:
        return keys.digest(self._key, name)

    def load_bytecode(self, bucket: bccache.Bucket) -> None:
        if self._cache.claim(bucket.key):
            bucket.bytecode_from_string(self._cache.result(bucket.key))

    def dump_bytecode(self, bucket: bccache.Bucket) -> None:
        self._cache.put(bucket.key, Product(bucket.bytecode_to_string()))


class Environment(jinja2.Environment):
    code_generator_class = _Generator

    def __init__(self, theme: Theme, compiled: Compiled | None, **shared: object) -> None:
        super().__init__(
            loader=jinja2.FunctionLoader(theme.template),
            autoescape=True,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
            bytecode_cache=compiled,
        )
        self.globals.update(shared)

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Each rendering copies these, and Jinja's own ChainMap is slow to copy."""
        return {**self.globals, **(d or {})}
