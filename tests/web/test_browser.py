"""The page in Chromium, against real servers."""

import pytest
from playwright.sync_api import expect

from rasa_cqg.bot.web.keys import conversation_id
from tests.end_to_end.project import TEXT
from tests.web.browser import DESKTOP, PHONE, chromium, key_of, press, reply, wait_for_the_bot
from tests.web.served import csv_rows

MARKUP = '<img src="x" onerror="alert(1)">'
# Each emoji would shift the marks by one if offsets were taken for JavaScript's.
TRICKY_TEXT = f"🐝🐝🐝 The club's page 🌼 held the tag {MARKUP} for a week. {TEXT}"


@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def page(browser, served):
    """Fails its test on a script error, a breach of the content policy, or a foreign request."""
    context, faults = browser.new_context(viewport=DESKTOP), []
    context.on("weberror", lambda error: faults.append(error.error))
    context.on("console", lambda note: "Content Security" in note.text and faults.append(note.text))
    context.on("request", lambda sent: served.address in sent.url or faults.append(sent.url))
    page = context.new_page()
    page.goto(served.page)
    yield page
    context.close()
    assert faults == []


def lit(page, selector="#text mark"):
    return "".join(page.locator(selector).all_text_contents())


def start_from_the_library(page):
    press(page, "honeybees")
    return key_of(page)


def test_a_quiz_from_paste_to_deletion(page, served):
    page.get_by_label("Your name").fill("Ada")
    page.get_by_label("Paste a text").fill(TRICKY_TEXT)
    press(page, "Start the quiz")
    key = key_of(page)
    assert MARKUP in page.locator("#text").text_content()
    assert page.locator("#quiz img").count() == 0
    assert lit(page) == ""

    known = served.answer(key)
    reply(page, known)
    assert lit(page, "#text mark.answer") == known
    expect(page.locator("#text mark.answer")).to_be_in_viewport()
    expect(page.locator("#announcer")).to_contain_text("Question 2: ")
    expect(page.get_by_role("progressbar")).to_have_attribute("aria-valuenow", "1")

    conversation = page.get_by_role("log").text_content()
    page.reload()
    expect(page.get_by_role("log")).to_have_text(conversation)
    press(page, "Hide text")
    expect(page.get_by_role("region", name="The text")).to_be_hidden()
    press(page, "Show text")

    missed = served.quiz(key).open.question.evidence.of(served.quiz(key).passage.text)
    press(page, "Skip")
    press(page, "Finish")
    expect(page.get_by_role("heading", name="You knew 1 of 2")).to_be_visible()
    assert lit(page, "#text mark.answer.known") == known
    assert lit(page, "#text mark.missed")
    assert missed in lit(page)

    with page.expect_download() as download:
        press(page, "Download results")
    rows = csv_rows(download.value.path().read_text())
    assert [(row["learner"], row["point"]) for row in rows] == [("Ada", "1"), ("Ada", "0")]

    page.get_by_role("button", name="Delete").click()
    page.get_by_role("button", name="Delete for good").click()
    expect(page.get_by_role("status")).to_contain_text("were deleted")
    assert served.rows(conversation_id(key)) == []
    assert page.evaluate("localStorage.length") == 0
    assert "🐝" not in page.content()


def test_a_phone_sized_page_works_by_keyboard_alone(page, served):
    def tab_to(name, key="Tab"):
        target = page.get_by_role("button", name=name, exact=True)
        expect(target).to_be_visible()
        for _ in range(12):
            page.keyboard.press(key)
            if target.evaluate("made => made === document.activeElement"):
                break
        expect(target).to_be_focused()
        page.keyboard.press("Enter")

    def fits():
        return page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    page.set_viewport_size(PHONE)
    assert fits()
    tab_to("honeybees")
    expect(page.get_by_role("textbox", name="Your answer")).to_be_focused()
    page.keyboard.type(served.answer(key_of(page)) + "\n")
    expect(page.locator("#announcer")).to_contain_text("Right!")
    tab_to("Skip")
    expect(page.locator("#announcer")).to_contain_text("Question 3: ")
    expect(page.get_by_role("button", name="Skip")).to_be_focused()
    expect(page.locator(".line.question").last).to_be_in_viewport()
    assert fits()

    tab_to("Delete", "Shift+Tab")
    expect(page.get_by_role("button", name="Keep it")).to_be_focused()
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Delete", exact=True)).to_be_focused()
    assert len(served.quiz(key_of(page)).closed) == 2


@pytest.mark.slow
def test_a_dropped_file_starts_a_quiz_after_a_chosen_one_is_refused(page):
    scan = {"name": "scan.png", "mimeType": "image/png", "buffer": b"picture"}
    page.locator("#file").set_input_files(scan)
    expect(page.get_by_role("alert")).to_contain_text("OCR")
    files = page.evaluate_handle(
        """text => {
            const files = new DataTransfer();
            files.items.add(new File([text], "Notes é.md"));
            return files;
        }""",
        f"# Notes\n\n{TEXT}",
    )
    page.dispatch_event("#drop", "drop", {"dataTransfer": files})
    expect(page.get_by_role("heading", name="Notes é.md")).to_be_visible()

    page.get_by_role("link", name="Texts").click()
    expect(page.locator("#saved-list li")).to_have_count(1)
    page.get_by_role("link", name="Notes é.md").click()
    expect(page.get_by_role("log")).to_contain_text("Question 1: ")


@pytest.mark.slow
def test_a_stale_tab_catches_up_and_a_lost_response_counts_once(page, served):
    key = start_from_the_library(page)
    other = page.context.new_page()
    other.goto(page.url)
    wait_for_the_bot(other)

    def lose_the_response(route):
        route.fetch()
        route.abort()

    page.route("**/api/reply", lose_the_response, times=1)
    press(page, "Skip")
    expect(page.get_by_role("log")).to_contain_text("Question 2: ")
    reply(other, "meant for the first question")
    expect(other.get_by_role("alert")).to_contain_text("not counted")
    expect(other.get_by_role("log")).to_contain_text("Question 2: ")
    expect(other.locator("#reply")).to_be_empty()
    quiz = served.quiz(key)
    assert (len(quiz.closed), quiz.open.attempts) == (1, ())


@pytest.mark.slow
def test_a_reply_whose_answer_is_a_failure_is_given_back_and_counts_once(page, served):
    key = start_from_the_library(page)
    answer = served.answer(key)

    def fail_after_saving(route):
        route.fetch()
        route.fulfill(status=503, json={"error": "I cannot tell whether that was saved."})

    page.route("**/api/reply", fail_after_saving, times=1)
    reply(page, answer)
    expect(page.get_by_role("alert")).to_contain_text("cannot tell")
    expect(page.locator("#reply")).to_have_value(answer)
    # The proxy's answer for a server that died is not shown, and the page tries again.
    page.route("**/api/reply", lambda route: route.fulfill(status=502), times=1)
    reply(page, answer)
    expect(page.get_by_role("log")).to_contain_text("Question 2: ")
    expect(page.locator("#quiz-error")).to_be_empty()
    quiz = served.quiz(key)
    assert (len(quiz.closed), quiz.open.attempts) == (1, ())


@pytest.mark.slow
def test_evidence_far_off_in_a_book_scrolls_into_view(page, served):
    book = "\n\n".join([TEXT] * (100_000 // len(TEXT.split()) + 1))
    upload = {"name": "book.txt", "mimeType": "text/plain", "buffer": book.encode()}
    page.locator("#file").set_input_files(upload)
    wait_for_the_bot(page)
    assert page.locator("#text").evaluate("text => text.textContent.split(' ').length") > 98_000
    answer = served.answer(key_of(page))
    page.locator("#text-pane").evaluate("pane => pane.scrollTop = pane.scrollHeight")
    expect(page.locator("#text p").last).to_be_in_viewport()
    reply(page, answer)
    expect(page.locator("#text mark.answer")).to_be_in_viewport()

    press(page, "Skip")
    # A yes or no has no words in the text to light up.
    while (answer := served.answer(key_of(page))) in {"yes", "no"}:
        press(page, "Skip")
    reply(page, answer)
    page.reload()
    expect(page.locator("#text mark.answer")).to_be_in_viewport()
    assert lit(page, "#text mark.answer") == answer
