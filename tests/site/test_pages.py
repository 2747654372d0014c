import gzip
import json
import os
import shutil
import subprocess
from urllib.parse import unquote, urljoin, urlsplit

import lxml.html
import pytest
import yaml
from lxml import etree
from samples import arxiv_rss, paper, post, rss
from sites import REPOSITORY, files, need

from site_builder import categories
from site_builder.model import Entry
from site_builder.site import bibtex

BASE = "https://example.org/winnow/"


def text_of(site, path, selector):
    return [" ".join(node.text_content().split()) for node in site.html(path).xpath(selector)]


def test_no_internal_link_is_broken_and_none_leaves_the_sub_path(showcase):
    built = files(showcase.output)
    pages = {
        path: lxml.html.fromstring(data) for path, data in built.items() if path.endswith(".html")
    }
    links = {
        urljoin(BASE + path, link)
        for path, tree in pages.items()
        for link in tree.xpath("//@href | //@src")
    }
    links |= {
        url
        for name in built
        if name.startswith("sitemap")
        for url in etree.fromstring(built[name]).itertext()
    }
    relative = [
        link for tree in pages.values() for link in tree.xpath("//a/@href") if "://" not in link
    ]
    assert all(urljoin(BASE + "a/b/c/d/", link).startswith(BASE) for link in relative)
    inner = [urlsplit(link.removeprefix(BASE)) for link in links if link.startswith(BASE)]
    for link in inner:
        path = unquote(link.path) + "index.html" * (link.path[-1:] in "/")
        assert path in built and (
            not link.fragment or pages[path].xpath("//*[@id=$n]", n=link.fragment)
        )
    assert len(inner) > 200


def test_the_head_of_a_page(showcase):
    head = showcase.html("zh/category/cs.LG/index.html").head
    assert head.xpath("link[@rel='canonical']/@href") == [BASE + "zh/category/cs.LG/"]
    assert head.xpath("link[@hreflang='en']/@href") == [BASE + "category/cs.LG/"]
    assert head.xpath("link[@type='application/rss+xml']/@href") == [
        "../../../zh/category/cs.LG/feed.xml"
    ]
    assert "unsafe" not in head.xpath("string(meta[@http-equiv]/@content)")
    assert "Thank you to arXiv for use of its open access interoperability." in showcase.text(
        "zh/index.html"
    )


def test_a_card(site):
    people = ["Al", "Bo", "Cy", "Di", "Ed"]
    crossed = paper(2, authors=people, categories=["stat.ML", "cs.LG"], abstract="Long. " * 120)
    coded = paper(1, authors=people[:3], abstract=r"Our code: github.com/a/b\_c.")
    site.configure("languages: [en, zh]")
    site.load(arxiv_rss("2026-10-09", [coded, crossed]))
    site.run("build")
    assert text_of(site, "all/index.html", "//*[@class='meta']") == [
        "arXiv cs.LG · Machine Learning · Cross-listed from stat.ML", "arXiv cs.LG · Machine Learning"
    ]  # fmt: skip
    assert text_of(site, "all/index.html", "//*[@class='byline']") == [
        "Al, Bo, Cy et al. (+2 more) All authorsAl, Bo, Cy, Di, Ed", "Al, Bo and Cy"
    ]  # fmt: skip
    tree = site.html("all/index.html")
    assert tree.xpath("//article[details[@class='fold']]/@id") == ["arxiv-2610.00002"]
    assert tree.xpath("//a[.='Code']/@href") == ["https://github.com/a/b_c"]
    assert "全部动态" in site.text("zh/all/index.html") and "本页 2 条" in site.text(
        "zh/all/index.html"
    )
    site.configure("abstracts: whole\nsearch: false")
    site.run("build")
    assert (
        'class="fold"' not in site.text("all/index.html") and not (site.output / "search").exists()
    )


def test_a_podcast_keeps_its_enclosure_on_the_page_and_in_the_feeds(site):
    file = '<enclosure url="https://example.org/1.mp3" type="audio/mpeg" length="7"/></item>'
    site.load(
        rss(
            post(description="<p>Hi <img src='https://example.org/i.png'></p>").replace(
                "</item>", file
            )
        )
    )
    site.run("build")
    assert site.html("all/index.html").xpath("//a[contains(., 'Listen')]/@href") == [
        "https://example.org/1.mp3"
    ]
    for name in "all/feed.xml", "all/atom.xml":
        assert site.feed(name).entries[0].enclosures[0].href == "https://example.org/1.mp3"


@pytest.mark.parametrize(
    ("abstract", "linked"),
    [
        ("The Muon optimizer beats Muon, and Muon.", ["Muon optimizer"]),
        (r"$\text{Muon}$ \texttt{Muon} https://example.org/Muon example.org/Muon `Muon`", []),
        ("Many LLMs, but no llm.", ["LLMs"]),
        (
            "A large language-model and a language model.",
            ["large language-model", "language model"],
        ),
        ("我们训练大语言模型。", ["大语言模型"]),
    ],
)
def test_topic_links(site, abstract, linked):
    site.write(
        "topics.yml",
        """\
        - {name: Muon, terms: [Muon, Muon optimizer]}
        - {name: Large, terms: [LLM, large language model, 大语言模型]}
        - {name: Small, terms: [language model, 语言模型]}
        """,
    )
    site.load_papers(paper(1, abstract=abstract))
    site.run("build")
    assert text_of(site, "all/index.html", "//a[@class='term']") == linked
    assert sum(
        len(site.cards(f"topic/{slug}/index.html")) for slug in ("muon", "large", "small")
    ) == len(linked)


def test_rising_and_related_topics(site):
    site.write("topics.yml", "- name: Muon\n- name: Adam\n- name: Lion")
    old = [paper(n, "2026-09-01", abstract="Adam") for n in range(30)]
    site.load_papers(*old, *(paper(n, abstract="Adam and Muon") for n in range(10)))
    site.run("build")
    assert text_of(site, "topics/index.html", "//ul[@class='links plain']/li/a") == ["Muon"]
    assert text_of(site, "topic/muon/index.html", "//main/p[@class='links']") == ["Related: Adam"]
    assert site.html("topic/adam/index.html").xpath("string(//svg/path/@d)").count("M") == 2


def test_chinese_is_complete():
    en, zh = (
        yaml.safe_load((REPOSITORY / f"themes/default/locales/{c}.yml").read_bytes())
        for c in ("en", "zh")
    )
    assert zh.keys() == {key for key in en if "." not in key} | {
        f"category.{c}" for c in categories.NAMES
    }


def test_a_site_adds_a_language_and_overrides_part_of_the_theme(site):
    site.configure("languages: [de, en]")
    site.load_papers(paper(1))
    assert "locales/de.yml" in site.run("check").stderr
    site.write("../themes/default/locales/de.yml", "language_name: Deutsch\ncount: '{n} Stück'")
    footer = '{% extends "default/layout.html" %}{% block footer %}<p>Impressum</p>{% endblock %}'
    site.write("../themes/default/templates/layout.html", footer)
    site.run("build", "--strict")
    for words in "1 Stück", "Freitag, 9 Oktober", "All updates", "Impressum":
        assert words in site.text("all/index.html")
    assert "1 entry on this page" in site.text("en/all/index.html")
    site.write("../themes/default/locales/de.yml", "cuont: x")
    assert 'de.yml:1: unknown key "cuont"; did you mean "count"' in site.run("build", code=1).stderr


def test_bibtex_accepts_every_citation(shared, tmp_path):
    need(shutil.which("bibtex"), "bibtex is not on PATH")
    records = [
        json.loads(line)
        for line in gzip.decompress((shared / "papers/2025-06.jsonl.gz").read_bytes()).splitlines()
    ]
    odd = ["A } b { 5% & c_d \\", "Al, Bo, Cy, Di", "R and D Team", "Jo Doe Jr.", "X -", "{"]
    records += [paper(n, title=text, authors=[text, "B"]) for n, text in enumerate(odd)]
    entries = [
        Entry(f"arxiv-{r['id']}", r["date"], r["title"], authors=tuple(r["authors"]))
        for r in records
    ]
    (tmp_path / "all.bib").write_text("\n".join(map(bibtex.cite, entries)), "utf-8")
    (tmp_path / "all.aux").write_text("\\citation{*}\n\\bibdata{all}\n\\bibstyle{names}\n")
    (tmp_path / "names.bst").write_text(
        'ENTRY {author title} {} {}\nFUNCTION {misc} {author #1 "{ll}" format.name$ write$ newline$}\n'
        "READ\nITERATE {call.type$}\n"
    )
    # Without TeX Live's own settings, BibTeX looks nowhere and holds 5,000 strings.
    here = os.environ | {"BIBINPUTS": ".", "BSTINPUTS": ".", "max_strings": "200000"}
    result = subprocess.run(
        ["bibtex", "all"], cwd=tmp_path, env=here, capture_output=True, errors="replace"
    )
    assert result.returncode == 0 and "Warning" not in result.stdout, result.stdout
    assert len((tmp_path / "all.bbl").read_bytes().splitlines()) >= len(entries)
