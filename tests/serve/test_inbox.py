import re

import urllib3
from playwright.sync_api import expect
from samples import paper
from sites import files


def test_a_note_lands_on_the_entry_just_picked_and_undo_takes_keys_back(site, served, page):
    site.annotate("scores", "- {entry: 2610.00002, score: 90}\n- {entry: 2610.00003, score: 50}")
    page.goto(served + "inbox/")
    page.get_by_label("Sign as").fill("ada")
    page.locator(".card .meta").first.click()
    page.keyboard.press("p")
    page.keyboard.press("n")
    expect(page.get_by_role("dialog", name=paper(2)["title"])).to_be_visible()
    page.keyboard.type("Why: good")
    page.keyboard.press("Control+Enter")
    page.keyboard.press("t")
    page.keyboard.type("a, b\n")
    for key in "jhhu":
        page.keyboard.press(key)
    expect(page.get_by_role("status")).to_have_text("Undone: arxiv-2610.00001")
    expect(page.locator(".mark")).to_have_text(["picked #a #b", "hidden", ""])
    assert site.verdicts() == {"2610.00001": "list", "2610.00002": "select", "2610.00003": "hide"}
    assert len(list(site.root.glob("content/annotations/*"))) == 3
    page.goto(served)
    expect(page.locator(".note")).to_contain_text(
        re.compile("Why: good.*ada", re.DOTALL), timeout=20_000
    )
    site.run("build")
    assert "inbox" not in repr(files(site.output)).lower()


def test_only_its_own_page_may_write(site, served):
    token = re.search(
        r'data-token="(.*?)"', urllib3.request("GET", served + "inbox/").data.decode()
    )[1]
    own = {"Origin": served.rstrip("/"), "X-Token": token}

    def post(name="arxiv-2610.00001", **headers):
        return urllib3.request(
            "POST", served + "inbox/", json={"kind": "pick", "id": name}, headers=own | headers
        ).status

    refused = (
        post(Origin="https://example.org"),
        post(**{"X-Token": "x"}),
        post(Host="example.org"),
        post("../x"),
    )
    assert refused == (403, 403, 404, 400) and not (site.root / "content/annotations").exists()
    assert post() == 200
