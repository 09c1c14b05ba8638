"""The parts of a web page that are not its text."""

import re

from lxml.html import HtmlElement

_NEVER_TEXT = re.compile(
    "nav|footer|noscript|iframe|button|select|textarea|dialog|audio|video|canvas|del|s|rt|annotation"
)
_ROLES = re.compile(
    "navigation|banner|contentinfo|search|menu(bar)?|(alert)?dialog"
    "|doc-(noteref|toc|bibliography|backlink|pagebreak)"
)
_NAMES = re.compile(
    "(site-|page-|main-|top-)?(nav(bar|box|header|footer)?|footer|sidebar|breadcrumbs?)|toc"
    "|cookie-?(banner|notice|consent|bar)|skip-link|headerlink|sr-only|visually-hidden|pagenum"
    "|reflist|references|footnote-ref(erence)?|mw-editsection|hatnote|noprint|catlinks"
)
_HIDDEN = re.compile(r"display:\s*none")


def main_content(root: HtmlElement) -> HtmlElement:
    marked = root.xpath("//main[not(@hidden)] | //*[@role='main']")
    is_clear = marked and all(other in marked[0].iter() for other in marked[1:])
    return marked[0] if is_clear and marked[0].text_content().strip() else root


def is_chrome(element: HtmlElement, *, page_length: int) -> bool:
    if _NEVER_TEXT.fullmatch(element.tag) or _is_note_mark(element):
        return True
    names = element.get("class", "").split()
    if element.tag == "div":
        names.append(element.get("id", ""))
    is_named = (
        element.get("hidden") not in {None, "until-found"}  # That is a folded section.
        or _HIDDEN.search(element.get("style", ""))
        or _ROLES.fullmatch(element.get("role", ""))
        or any(map(_NAMES.fullmatch, names))
        or (element.tag in {"header", "aside"} and _is_outside_text(element))
    )
    # A layout can put such a name on the element that holds the whole page.
    return bool(is_named) and not _is_most_of_page(element, page_length)


def _is_note_mark(element: HtmlElement) -> bool:
    return element.tag == "sup" and bool(element.xpath(".//a[@href] | parent::a[@href]"))


def _is_outside_text(element: HtmlElement) -> bool:
    return not element.xpath("ancestor::article | ancestor::main | ancestor::section")


def _is_most_of_page(element: HtmlElement, page_length: int) -> bool:
    is_list = element.tag in {"ol", "ul"} or "reflist" in element.get("class", "")
    return not is_list and 3 * len(element.text_content()) > 2 * page_length
