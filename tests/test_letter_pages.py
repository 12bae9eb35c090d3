"""The letter in Chromium: printed, on a phone, and downloaded from the web page."""

import re

import pytest
from browsing import PHONE, Visitor, chromium, expect
from letters import MARKUP, PARTIES, REMARK, every_finding, plain, repair, undecided
from serving import Server

from ontovox.interchange import export


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


def sheets(page, paper):
    return len(re.findall(rb"/Type /Page\b", page.pdf(format=paper)))


@pytest.mark.parametrize("case", [plain, every_finding, undecided, repair])
def test_a_letter_is_one_page_and_fits_a_phone(browser, referral, bicycle, case):
    document = case(bicycle if case is repair else referral)
    with browser.new_context(**PHONE) as context:
        page = context.new_page()
        for details in ({}, PARTIES):
            page.set_content(export(document, "letter", details=details))
            assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
            assert [sheets(page, paper) for paper in ("A4", "Letter")] == [1, 1]


def test_type_gets_smaller_before_a_second_page_is_needed_and_nothing_is_cut(browser, referral):
    document, counts = plain(referral), []
    with browser.new_context() as context:
        page = context.new_page()
        for remarks in (*range(4, 40, 4), 200):
            document["unread"] = [{"turn": 1, "words": REMARK}] * remarks
            page.set_content(export(document, "letter", details=PARTIES))
            counts.append(sheets(page, "Letter"))
        assert page.inner_text("#unread").count(REMARK) == 200
    assert set(counts[:-1]) == {1} and counts[-1] > 1


def test_the_web_page_sends_the_details_in_no_url_and_keeps_none(browser, tmp_path):
    with Server(tmp_path, "breast-referral") as server, Visitor(browser, server, **PHONE) as visitor:
        page, urls = visitor.page, []
        page.on("request", lambda sent: urls.append(sent.url))
        visitor.say("she is 52 and has a breast lump", "stop")
        page.get_by_text("Letter to send").click()
        about = page.get_by_role("group", name="About")
        about.get_by_label("Name").fill(f"Test Patient {MARKUP}")
        about.get_by_label("Date of birth").fill("1930-03-14")
        file = visitor.download(visitor.button("Download the letter"), tmp_path)
        expect(page.locator("#letter").get_by_role("status")).to_contain_text("does not agree")
        assert "Test" not in visitor.storage + "".join(urls)
        assert page.locator("#conversation").evaluate("part => part.scrollWidth - part.clientWidth") == 0
        about.get_by_label("Identifier").fill("1" * 301)
        visitor.button("Download the letter").click()
        expect(page.locator("#letter").get_by_role("status")).to_contain_text("the limit is 300")
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(file.as_uri())
        assert page.inner_text("dd") == f"Test Patient {MARKUP}" and not page.evaluate("window.ran")
