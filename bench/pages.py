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
    sample = random.Random(0).sample(papers(), 100)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for name, cut in ("its title", None), ("its title less the last word", -1):
            found = [search(browser, output, " ".join(p["title"].split()[:cut])) for p in sample]
            first = sum(paper["id"] in link for paper, (link, _) in zip(sample, found, strict=True))
            print(f"search by {name}: first for {first} of 100")
            for form, size in (
                ("as stored", len),
                ("gzipped", lambda data: len(gzip.compress(data, 6))),
            ):
                costs = [sum(map(size, loaded)) / 1e3 for _, loaded in found]
                print(
                    f"  kB in all, {form}: median {statistics.median(costs):.0f}, most {max(costs):.0f}"
                )


def search(browser, output, query):
    """The first result's link, and every file that a new visitor loads to see it."""
    with browser.new_page() as page:
        asked = set()
        page.on("request", lambda request: asked.add(urlsplit(request.url).path))
        page.goto(f"{output.as_uri()}/search/index.html?q={quote(query)}")
        expect(page.get_by_role("status")).to_have_text(re.compile(r"\d"))
        links = page.eval_on_selector_all("#results a", "links => links.map(a => a.href)")
    return "".join(links[:1]), [Path(unquote(path)).read_bytes() for path in asked]


if __name__ == "__main__":
    main()
