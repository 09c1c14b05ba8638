from io import BytesIO

import docx
import pptx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from pptx.opc.package import Part
from pptx.opc.packuri import PackURI

from benchmarks.sample_documents import Placed, pdf_from_pages
from rasa_cqg.passages.files import read_document

OPENING = "Bees dance to share directions."
READ = [
    OPENING,
    "The hive",
    "The queen lays the eggs.",
    "Drones have no sting.",
    "Caste | Days",
    "A colony makes 10⁶ trips a year.",
]


def paragraphs(content, name):
    return read_document(content, name).text.split("\n\n")


def saved(document):
    document.save(file := BytesIO())
    return file.getvalue()


def test_markdown():
    text = """\
---
title: All about the bees.
---
# Bees

[![Build](badge.svg)](build.html)

Bees **dance** to share [directions](map.html).[^1]

```
This is the output of the program that we ran.
```

The hive
--------

* The queen lays the eggs
    * Drones have no `sting`

| Caste | Days |
|---|---|

    hive = Hive(queens=1)

A colony makes 10<sup>6</sup> trips a year.

[^1]: This was first shown in Austria.
"""
    assert paragraphs(text.encode(), "a.md") == READ


def test_html():
    page = """<!doctype html><title>Bees are here.</title><style>p { color: red }</style>
    <body class="sidebar"><header><p>We are the best site on bees.</p></header>
    <nav>Go to the home page.</nav><div class="cookie-banner">We use some cookies.</div>
    <ul><li><a href="/a">All of our latest news</a><li><a href="/b">Contact</a></ul>
    <h1>Bees</h1><p>Bees <em>dance</em> to
    share <a href="/map">directions</a>.<sup><a href="#note">1</a></sup><!-- Fix this. -->
    <pre>hive = Hive(queens=1)</pre><p hidden>This is not shown.</p><h2>The hive</h2>
    <ul><li>The queen lays the eggs<ul><li><p>Drones have no&nbsp;sting</ul></ul>
    <table><tr><th>Caste<th>Days</table><script>alert("It is a script.")</script>
    A colony makes 10<sup>6</sup> trips a year.<footer>All rights are reserved.</footer>"""
    assert paragraphs(page.encode(), "a.html") == READ


def test_prose_in_a_layout_table_or_a_typewriter_font_is_kept():
    prose = "The queen lays the eggs, and the workers\nfeed the young until they fly."
    page = f"<table><tr><td>Bees<td><p>{OPENING}</p><pre>{prose}</pre></table>"
    assert paragraphs(page.encode(), "a.html") == [OPENING, prose.replace("\n", " ")]


def test_docx():
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "This is a running header."
    document.add_heading("Bees are clever.", 0)
    tracked = document.add_paragraph("Bees dance to ")._p
    for tag, words in [("del", "hide"), ("ins", "share directions.")]:
        tracked.append(
            parse_xml(f"<w:{tag} {nsdecls('w')}><w:r><w:t>{words}</w:t></w:r></w:{tag}>")
        )
    document.add_paragraph().add_run("hive = Hive(queens=1)").font.name = "Consolas"
    document.add_paragraph().add_run("This is not shown.").font.hidden = True
    document.add_heading("The hive", 2)
    document.add_paragraph("The queen lays the eggs", "List Bullet")
    document.add_paragraph("•\tDrones have no sting")
    left, right = document.add_table(1, 2).rows[0].cells
    left.text, right.text = "Caste", "Days"
    last = document.add_paragraph("A colony makes 10")
    last.add_run("6").font.superscript = True
    last.add_run(" trips a year.")
    assert paragraphs(saved(document), "a.docx") == READ


def test_pptx():
    deck = pptx.Presentation()

    def slide(title, body):
        added = deck.slides.add_slide(deck.slide_layouts[1])
        added.shapes.title.text, added.placeholders[1].text = title, body
        return added

    slide("Bees", OPENING)
    slide("Draft", "This slide is hidden.").element.set("show", "0")
    last = slide("The hive", "The queen lays the eggs")
    left, right = last.shapes.add_table(1, 2, 0, 900, 100, 100).table.rows[0].cells
    left.text, right.text = "Caste", "Days"
    last.shapes.add_group_shape().shapes.add_textbox(0, 500, 9, 9).text = "Drones have no sting."
    last.notes_slide.notes_text_frame.text = READ[-1]
    assert paragraphs(saved(deck), "a.pptx") == READ


def test_a_footer_that_was_typed_on_each_slide_goes():
    deck, facts = pptx.Presentation(), [OPENING, *READ[2:4]]
    for fact in facts:
        slide = deck.slides.add_slide(deck.slide_layouts[6])
        for text in (fact, "All rights are reserved."):
            slide.shapes.add_textbox(0, 0, 9, 9).text = text
    assert paragraphs(saved(deck), "a.pptx") == facts


def test_smart_art_and_a_box_with_an_equation_are_read():
    deck = pptx.Presentation()
    slide = deck.slides.add_slide(deck.slide_layouts[6])
    tree = slide.shapes.element
    names = pptx.oxml.ns.nsdecls("a", "p", "r") + ' xmlns:x="urn:x"'
    nodes = (
        f"<x:dataModel {names}><a:p><a:r><a:t>Drones have no sting</a:t></a:r></a:p></x:dataModel>"
    )
    data = Part(PackURI("/ppt/diagrams/data1.xml"), "text/xml", deck.part.package, nodes.encode())
    link = slide.part.relate_to(data, "urn:diagramData")
    frame = slide.shapes.add_table(1, 1, 0, 500, 9, 9).element.graphic.graphicData
    frame.clear()
    frame.set("uri", "urn:diagram")
    frame.append(pptx.oxml.parse_xml(f'<x:relIds {names} r:dm="{link}"/>'))
    box = slide.shapes.add_textbox(0, 0, 9, 9)
    box.text = "The side of a cell is "
    equation = pptx.oxml.parse_xml(f"<x:m {names}><x:r><x:t>𝑎=3.</x:t></x:r></x:m>")
    box.text_frame.paragraphs[0]._p.append(equation)
    tree.append(
        pptx.oxml.parse_xml(f"<x:AlternateContent {names}><x:Choice/></x:AlternateContent>")
    )
    tree[-1][0].append(box.element)
    assert paragraphs(saved(deck), "a.pptx") == ["The side of a cell is a=3.", READ[3]]


@pytest.mark.parametrize("setting", ['position w:val="8"', 'rStyle w:val="FootnoteReference"'])
def test_a_note_mark_goes_however_it_was_raised(setting):
    document = docx.Document()
    mark = document.add_paragraph(OPENING).add_run("12")._r
    mark.get_or_add_rPr().append(parse_xml(f"<w:{setting} {nsdecls('w')}/>"))
    assert paragraphs(saved(document), "a.docx") == [OPENING]


def test_a_folded_section_of_a_page_is_read():
    page = f'<p>{OPENING}</p><section hidden="until-found">{READ[3]}</section>'
    assert paragraphs(page.encode(), "a.html") == [OPENING, READ[3]]


def test_pdf():
    bodies = [
        [
            Placed("Bees", 700, size=20),
            Placed(OPENING, 670),
            Placed("hive = Hive(queens=1)", 640, font="Courier"),
            Placed("The hive", 610, font="Helvetica-Bold"),
            Placed("• The queen lays the eggs", 596),
            Placed("• Drones have no sting", 582),
            Placed("Workers gather the nectar that flowers make by photo-", 550),
            Placed("synthesis, and carry it home to the hive, where they", 536),
            Placed("This is a footnote.", 80, size=8),
        ],
        [
            Placed("turn it into honey. The dance was decoded by Karl", 700),
            Placed("von Frisch, who watched his bees every summer in", 686),
            Placed("Austria.", 700, x=340),
        ],
        [
            Placed("A colony makes 10", 700),
            Placed("6", 704, 7, x=165),
            Placed(" trips.", 700, x=169),
        ],
    ]
    pages = [
        [Placed(f"A guide to bees {number}", 750), *body, Placed(f"Page {number} of 3", 36)]
        for number, body in enumerate(bodies, start=1)
    ]
    assert paragraphs(pdf_from_pages(pages), "a.pdf") == [
        *READ[:4],
        "Workers gather the nectar that flowers make by photosynthesis, and carry it home to the "
        "hive, where they turn it into honey. The dance was decoded by Karl von Frisch, who "
        "watched his bees every summer in Austria.",
        "This is a footnote.",
        "A colony makes 10⁶ trips.",
    ]


def test_a_bold_and_widely_spaced_abstract_is_not_a_row_of_headings():
    lines = [
        "Bees have always lived close to people, who keep",
        "them for honey and for wax. The first hives stood in",
        "Egypt, along the banks of the Nile.",
    ]
    abstract = [Placed(s, 700 - 20 * row, font="Helvetica-Bold") for row, s in enumerate(lines)]
    body = [Placed(line, 500 - 13 * row) for row, line in enumerate(lines * 3)]
    assert paragraphs(pdf_from_pages([abstract + body]), "a.pdf")[0] == " ".join(lines)
