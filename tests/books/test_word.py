"""The text is model-written."""

import docx
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from nahgui.formats.books.reading import read_book
from nahgui.text.profiles import profile


def test_headings_raised_verse_numbers_and_footnotes(tmp_path):
    document = docx.Document()
    document.add_heading("Los mercaderes", 2)
    paragraph = document.add_paragraph()
    verses = ["Llegaron al pueblo.", "Traían cacao,", "y se fueron al amanecer."]
    for number, verse in enumerate(verses, 1):
        paragraph.add_run(f" {number}").font.superscript = True
        paragraph.add_run(verse)
    paragraph.add_run()._r.append(parse_xml(f'<w:footnoteReference {nsdecls("w")} w:id="5"/>'))
    note = '<w:footnote w:id="5"><w:p><w:r><w:t>Hacia Tochtepec.</w:t></w:r></w:p></w:footnote>'
    notes = f"<w:footnotes {nsdecls('w')}>{note}</w:footnotes>".encode()
    part = Part(PackURI("/word/footnotes.xml"), CONTENT_TYPE.WML_FOOTNOTES, notes)
    document.part.relate_to(part, RELATIONSHIP_TYPE.FOOTNOTES)
    document.save(path := tmp_path / "relato.docx")

    book = read_book([path, path], (profile("es"), profile("es")))
    assert [(s.text, s.heading) for s in book.source] == [("Los mercaderes", 2)] + [
        (v, 0) for v in verses
    ]
    assert [s.reference.verse for s in book.source] == ["", "1", "2", "3"]
    assert book.source[-1].reference.footnotes == "1"
    assert "Hacia Tochtepec." in book.notices[-1]


def test_a_heading_in_capitals_ends_an_article_unless_it_is_its_title(tmp_path):
    document = docx.Document()
    for heading, text in (
        ("Artículo 1.", ""),
        ("DEL AGUA", "El pozo es de todos."),
        ("En las secas", "Se reparte por turnos."),
        ("Artículo 2.", "El monte se cuida."),
        ("DISPOSICIÓN FINAL", "Esto rige desde hoy."),
    ):
        document.add_heading(heading, 2)
        document.add_paragraph(text)
    document.save(path := tmp_path / "acuerdo.docx")

    book = read_book([path, path], (profile("es"), profile("es")))
    assert [s.reference.section for s in book.source if not s.heading] == ["1", "1", "2", ""]
