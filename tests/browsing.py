"""Real Chromium on a real server, for the web page's tests."""

import shutil
from contextlib import contextmanager

import pytest

playwright = pytest.importorskip("playwright.sync_api", reason="needs Playwright: pip install playwright")
expect = playwright.expect
expect.set_options(timeout=60_000)

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}


@contextmanager
def chromium(*arguments):
    if not (program := shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")):
        pytest.skip("needs Chromium on the PATH; on Debian: apt-get install chromium")
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=program, args=arguments)
        yield browser
        browser.close()


class Visitor:
    """One tab. On leaving, it checks that no script failed and that nothing was asked of another site."""

    def __init__(self, browser, server, domain=None, **options):
        self.page = page = browser.new_context(**DESKTOP | options).new_page()
        self.server, self.faults = server, []
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda error: self.faults.append(error))
        page.on("console", lambda line: "Content Security" in line.text and self.faults.append(line.text))
        page.on("request", lambda sent: server.url not in sent.url and self.faults.append(sent.url))
        page.goto(server.url)
        self.prompts, self.replies = page.locator("#transcript .system"), page.locator("#transcript .user")
        if domain:
            self.button(domain).click()
            expect(self.prompts).to_have_count(1)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.page.context.close()
        assert self.faults == []

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    @contextmanager
    def turn(self):
        """Waits for the prompt that follows."""
        expect(self.prompts.first).to_be_visible()
        before = self.prompts.count()
        yield
        expect(self.prompts).to_have_count(before + 1)

    def type(self, text):
        box = self.page.locator("#composer .entry input:visible")
        box.fill(text)
        box.press("Enter")

    def say(self, *replies):
        for reply in replies:
            with self.turn():
                self.type(reply)

    def tap(self, name):
        with self.turn():
            self.button(name).click()

    def inspect(self):
        self.page.get_by_role("switch", name="Inspector").click()
        expect(self.page.locator("#facts > div")).not_to_be_empty()

    def download(self, control, folder):
        with self.page.expect_download() as started:
            control.click()
        path = folder / started.value.suggested_filename
        started.value.save_as(path)
        return path

    @property
    def storage(self):
        return self.page.evaluate("JSON.stringify([{...sessionStorage}, {...localStorage}])")

    @property
    def id(self):
        return self.page.evaluate("JSON.parse(sessionStorage['ontovox / dialogue'])")

    @property
    def stored(self):
        """The latest turn, as the server has it."""
        return self.server.client.get(f"/api/dialogues/{self.id}").json()
