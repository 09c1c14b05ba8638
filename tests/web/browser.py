"""Chromium as the system installs it, and the steps that a learner takes in it."""

import json
import os
import shutil
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from tests.end_to_end.project import PATIENCE

DESKTOP, PHONE = {"width": 1280, "height": 760}, {"width": 375, "height": 720}
_QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]


@contextmanager
def chromium():
    names = [os.environ.get("CHROMIUM"), "chromium", "chromium-browser", "google-chrome"]
    program = next(filter(None, map(shutil.which, filter(None, names))), None)
    assert program, "Chromium is missing. Run `make browser`, or set CHROMIUM to its path."
    expect.set_options(timeout=PATIENCE * 250)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=_QUIET)


def key_of(page):
    return json.loads(page.evaluate("localStorage[`rasa-cqg:${location.hash.slice(1)}`]"))["key"]


def wait_for_the_bot(page):
    expect(page.get_by_role("log")).to_be_visible()
    expect(page.locator("#thinking")).to_be_hidden()


def reply(page, text):
    page.locator("#reply").fill(text)
    page.keyboard.press("Enter")
    wait_for_the_bot(page)


def press(page, label):
    page.get_by_role("button", name=label, exact=True).click()
    wait_for_the_bot(page)
