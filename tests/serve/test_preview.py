import time

import urllib3
from playwright.sync_api import expect


def shows(page, text):
    expect(page.locator("main")).to_contain_text(text, timeout=20_000)


def test_the_browser_follows_two_edits_a_second_apart(site, served, page):
    page.goto(served)
    site.annotate("new", "entry: 2610.00001\npick: true\nnote: First thought")
    time.sleep(1)
    site.annotate("new", "entry: 2610.00001\npick: true\nnote: Second thought")
    shows(page, "Second thought")
    site.write("../themes/default/locales/en.yml", "stream_selected: Chosen")
    shows(page, "Chosen")


def test_a_mistake_shows_in_the_browser_and_the_server_lives_on(site, served, page):
    page.goto(served)
    site.annotate("a", "entry: 2610.00001\nnot: <b>x</b>")
    shows(page, "content/annotations/a.yml:2")
    site.annotate("a", "entry: 2610.00001\npick: true")
    shows(page, "Sample paper 1")


def test_only_the_output_is_served_and_only_to_loopback_names(served):
    assert urllib3.request("GET", served + "ml/all/").status == 200
    assert urllib3.request("GET", served + "%2e%2e/content/site.yml").status == 404
    assert urllib3.request("GET", served, headers={"Host": "example.org"}).status == 404
