import re
import runpy
import shlex
import shutil

from samples import paper
from sites import REPOSITORY

from site_builder.cli import main
from site_builder.site.cards import Card

DOCS = {
    path: path.read_text("utf-8")
    for path in [REPOSITORY / "README.md", *sorted(REPOSITORY.glob("docs/*.md"))]
}
FILE = re.compile(r"```\w+\n((?:#|/\*|\{#) ((?:content|themes)/\S+).*?)```", re.DOTALL)


def test_every_example_file_builds(site):
    site.load_papers(paper("2610.12190"))
    examples = [found for text in DOCS.values() for found in FILE.findall(text)]
    for text, name in examples:
        site.write(f"../{name}", text)
        site.run("build")
    assert len(examples) > 10 and "Run by the reading group" in site.text("editions/1/index.html")


def test_the_example_commands_run(site, monkeypatch):
    shutil.copytree(REPOSITORY / "content", site.root / "content", dirs_exist_ok=True)
    site.commit()
    monkeypatch.chdir(site.root)
    lines = re.findall(r"^\$ winnow (.*)", DOCS[REPOSITORY / "docs/commands.md"], re.MULTILINE)
    assert all(site.run(*shlex.split(line)).stdout for line in lines) and len(lines) > 10


def test_the_references_are_whole():
    assert (
        DOCS[REPOSITORY / "docs/keys.md"]
        == runpy.run_path(str(REPOSITORY / "docs/keys.py"))["document"]()
    )
    rows = DOCS[REPOSITORY / "docs/commands.md"].splitlines()
    for name, command in main.commands.items():
        row = next(row for row in rows if row.startswith("|") and f"`{name}" in row.split("|")[1])
        assert all(
            option in row for p in command.params for option in p.opts if option.startswith("--")
        )
    assert all(
        f"`{name}`" in DOCS[REPOSITORY / "docs/themes.md"] for name in Card.__struct_fields__
    )


def test_links_between_pages_lead_somewhere():
    for path, text in DOCS.items():
        for target in re.findall(r"\]\((?!https?:)([^)#]+)", text):
            assert (path.parent / target).exists(), (path.name, target)
