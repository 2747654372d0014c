"""The keys of sources.yml."""

from typing import Annotated, Literal

from site_builder import categories
from site_builder.config import values
from site_builder.config.schema import Written, about

_KINDS = ("arxiv", "url", "file", "query")


class Source(Written, frozen=True):
    name: Annotated[str, about("Its name in URLs, rules and the archive.", max_length=200)]
    arxiv: Annotated[
        str, about("arXiv categories, such as `cs.LG` or `cs.AI+stat.ML`.", categories.parse_query)
    ] = ""
    url: Annotated[
        str, about("A feed's address. `${WINNOW_NAME}` stands for that variable.", values.url)
    ] = ""
    file: Annotated[str, about("A feed file inside `content/`.")] = ""
    query: Annotated[str, about("An arXiv API search, such as `au:Hinton`.")] = ""
    label: Annotated[str, about("What cards call it; the name by default.")] = ""
    default: Annotated[
        Literal["select", "list", "hold"],
        about("The verdict when nothing else decides: `select`, `list` or `hold`."),
    ] = "list"
    replacements: Annotated[
        bool, about("Also store new versions of papers that were never seen.")
    ] = False
    folder: Annotated[str, about("Its folder in `sources.opml`; `/` nests.")] = ""

    def mistakes(self) -> list[tuple[str, str]]:
        given = [kind for kind in _KINDS if getattr(self, kind)]
        if len(given) == 1:
            return []
        return [(given[-1] if given else "name", f"give exactly one of: {', '.join(_KINDS)}")]
