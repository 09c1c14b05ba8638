"""Takes the README's picture of the page: `python -m tests.web.screenshot`."""

import tempfile
from pathlib import Path

from tests.end_to_end.project import ROOT
from tests.web.browser import DESKTOP, chromium, key_of, press, reply, wait_for_the_bot
from tests.web.served import serving

PICTURE = ROOT / "docs/images/web-page.png"


def take(served, browser):
    page = browser.new_page(viewport=DESKTOP)
    page.goto(served.page)
    page.get_by_role("combobox", name="Questions").select_option("5")
    page.get_by_role("button", name="panama canal").click()
    wait_for_the_bot(page)
    press(page, "Hint")
    for _ in range(2):
        reply(page, served.answer(key_of(page)))
    page.mouse.move(0, 0)
    page.screenshot(path=PICTURE)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, serving(Path(folder)) as bot, chromium() as ours:
        take(bot, ours)
    print(PICTURE)
