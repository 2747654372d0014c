"""The weight of a page, and the quality and cost of search, over all the real papers.

Usage: python bench/pages.py WORK_DIR
"""

import gzip
import random
import re
import shutil
import statistics
import sys
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

from harness import PAPERS, STARTER_TOPICS, new_site, papers, winnow
from playwright.sync_api import expect, sync_playwright


def main():
    site = new_site(
        Path(sys.argv[1]).resolve() / "pages", "repository: https://github.com/example/ml"
    )
    shutil.copy(STARTER_TOPICS, site / "content")
    winnow(site, "import", *PAPERS)
    print(winnow(site, "build"), end="")
    output = site / "output"
    static = [output / "static" / name for name in ("site.css", "custom.css", "site.js")]
    shared = sum(len(gzip.compress(path.read_bytes(), 6)) for path in static)
    weights = [shared + len(gzip.compress(p.read_bytes(), 6)) for p in output.glob("all/*/*.html")]
    print(f"page, gzipped with CSS and script: median {statistics.median(weights) / 1e3:.0f} kB, "
          f"largest {max(weights) / 1e3:.0f} kB of {len(weights)}")  # fmt: skip
    first, costs = 0, []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for paper in random.Random(0).sample(papers(), 100):
            page, asked = browser.new_page(), set()
            page.on("request", lambda request, asked=asked: asked.add(urlsplit(request.url).path))
            page.goto(f"{output.as_uri()}/search/index.html?q={quote(paper['title'])}")
            expect(page.get_by_role("status")).to_have_text(re.compile(r"\d"))
            links = page.eval_on_selector_all("#results a", "links => links.map(a => a.href)")
            first += bool(links) and paper["id"] in links[0]
            costs.append(sum(Path(unquote(path)).stat().st_size for path in asked))
            page.close()
    print(f"search by title: first for {first} of 100; a first query, page included, uncompressed: "
          f"median {statistics.median(costs) / 1e3:.0f} kB, largest {max(costs) / 1e3:.0f} kB")  # fmt: skip


if __name__ == "__main__":
    main()
