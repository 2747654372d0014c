import json

import lxml.html
from lxml import etree
from samples import paper, post, rss
from sites import files

EVIL = (
    '<script>alert(1)</script><img src=x onerror=alert(1)> "\'><a href="javascript:alert(1)">x</a> ]]>'
    r" $\text{</math><script>alert(1)</script>}$ $\href{javascript:alert(1)}{x}$ $\color{red}x$"
    r" \href{javascript:alert(1)}{y} [z](javascript:alert(1)) ![i](https://example.net/i.png)"
    " \x01\x02main\x02\x03\x08\x1b[31m\ufffe {{ 7 * 7 }}"
)


def assert_harmless(tree):
    assert not tree.xpath("//script[not(@src)] | //img | //iframe | //style | //@style")
    assert not tree.xpath("//@*[starts-with(name(), 'on')]")
    assert not [
        url
        for url in tree.xpath("//@href")
        if url.strip().lower().startswith(("javascript", "data"))
    ]


def test_hostile_text_stays_text_in_every_page_and_feed(site):
    # Raw control characters are no YAML, and its escapes are refused, so these are left out there.
    typed = json.dumps(EVIL.partition(" \x01")[0] + " \x03 \x01", ensure_ascii=False)
    site.configure(f"languages: [en, zh]\nentry_pages: all\ndescription: {typed}")
    site.load_papers(
        paper(1, title=EVIL, abstract=EVIL, authors=[EVIL] * 4, categories=["cs.LG", EVIL])
    )
    site.load(
        rss(post(EVIL, "javascript:alert(1)", description=EVIL, author=EVIL)), "--source", "../<b>"
    )
    site.write("topics.yml", f"- {{name: '<img src=x>\"', terms: [alert], description: {typed}}}")
    site.write("rules.yml", "- {match: {not: {title: nothing}}, verdict: select}")
    site.write("pages/about.md", f"# {EVIL}\n\n{EVIL}")
    site.annotate(
        "a",
        f"entry: 2610.00001\nby: '../<i>'\ntags: [{typed}]\nnote: {typed}\n"
        f"translations: {{zh: {{title: {typed}, summary: {typed}, note: {typed}}}}}",
    )
    site.run("build")
    assert "<script>alert(1)</script>" in site.html("index.html").text_content()
    for path, data in files(site.output).items():
        assert not set(data) & set(b"\x00\x01\x02\x03\x08\x1b"), path
        if path.endswith(".html"):
            assert_harmless(lxml.html.fromstring(data))
        elif path.endswith(".xml"):
            for text in etree.fromstring(data).xpath(
                "//item/description/text() | //*[@type='html']/text()"
            ):
                assert_harmless(lxml.html.fromstring(text))
        elif path.endswith(".json"):
            for item in json.loads(data)["items"]:
                assert_harmless(lxml.html.fromstring(item["content_html"]))
    assert "\x1b" not in site.run("list").stdout
