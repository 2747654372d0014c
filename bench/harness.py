"""What the benchmarks share: the real papers, and running `winnow` as a whole process."""

import gzip
import json
import shutil
import subprocess
import sys
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parent.parent
SHARED = REPOSITORY.parent / "shared"
PAPERS = sorted((SHARED / "papers").glob("*.jsonl.gz"))
STARTER_TOPICS = REPOSITORY / "site_builder/starter/files/content/topics.yml"
WINNOW = str(Path(sys.executable).with_name("winnow"))


def papers():
    if not PAPERS:
        sys.exit(f"The benchmarks need the real papers in {SHARED / 'papers'}")
    return [
        json.loads(line) for p in PAPERS for line in gzip.decompress(p.read_bytes()).splitlines()
    ]


def new_site(folder, settings=""):
    shutil.rmtree(folder, ignore_errors=True)
    (folder / "content/annotations").mkdir(parents=True)
    configure(folder, settings)
    return folder


def configure(folder, settings):
    (folder / "content/site.yml").write_text(
        f"title: Bench\nurl: https://example.org/\n{settings}\n"
    )


def winnow(site, *arguments):
    command = [WINNOW, "-C", site, *arguments]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
