import zipfile
from datetime import datetime, time, timedelta

import docx
import pytest
from docx.oxml import parse_xml
from openpyxl import Workbook, load_workbook

from nahgui.errors import UserError
from nahgui.formats.cell_display import displayed
from nahgui.formats.tables import write_table

PAIRS = [("in atl", "el agua"), ("in calli", "la casa")]
HEADER = ("Náhuatl", "Español")


def workbook(path, **sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def patch(path, part, old, new):
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    assert old in parts[part]
    parts[part] = parts[part].replace(old, new)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in parts.items():
            archive.writestr(name, data)


@pytest.mark.parametrize(
    ("value", "code", "shown"),
    [
        (1521, "General", "1521"),
        (1521.0, "General", "1521"),
        (0.1 + 0.2, "General", "0.3"),
        (7, "000", "007"),
        (7, "@", "7"),
        (1.1, "0.00", "1.10"),
        (2.5, "0", "3"),
        (-8000, "#,##0", "-8,000"),
        (0.5, "0%", "50%"),
        (20, '"$"#,##0.00', "$20.00"),
        (20, '_-"$"* #,##0_-;\\-"$"* #,##0_-', "$20"),
        (1.5, "# ?/?", "1 1/2"),
        (True, "General", "TRUE"),
        (time(3, 16), "h:mm", "3:16"),
        (time(15, 5), "h:mm AM/PM", "3:05 PM"),
        (timedelta(hours=26, minutes=4), "[h]:mm:ss", "26:04:00"),
        (datetime(2024, 5, 3), "dd/mm/yyyy", "03/05/2024"),
        (datetime(2024, 5, 3), "d\\-mmm", "3-May"),
        (datetime(2024, 5, 3), "mm-dd-yy", "2024-05-03"),
    ],
)
def test_cells_as_excel_showed_them(value, code, shown):
    assert displayed(value, code) == shown


def test_glosses_numbers_and_formulas(tmp_path, pairs_of):
    rows = [
        HEADER,
        ("=tl", "=-tzin"),
        ("macuilli", 5),
        ("=LOWER(B2)", "x"),
        ("ce_x000D_\nome", "#N/A"),
    ]
    path = workbook(tmp_path / "a.xlsx", Hoja=rows)
    sheet = "xl/worksheets/sheet1.xml"
    patch(path, sheet, b'"A2"><f>tl</f><v></v>', b'"A2" t="e"><f>tl</f><v>#NAME?</v>')
    patch(path, sheet, b'"A4"><f>LOWER(B2)</f><v></v>', b'"A4" t="str"><f>LOWER(B2)</f><v>atl</v>')
    patch(path, sheet, b'ref="A1:B5"', b'ref="A1"')
    assert pairs_of(path) == [("=tl", "-tzin"), ("macuilli", "5"), ("atl", "x"), ("ce ome", "#N/A")]


def test_sheets_of_pairs_are_found_among_others(tmp_path, read):
    notes = [("Autor", "Ana"), ("Lugar", "Milpa Alta"), ("Año", 2020)]
    offset = [(), (None, "Cuento"), (None, *HEADER[::-1]), (None, *PAIRS[1][::-1])]
    reading = read(workbook(tmp_path / "a.xlsx", Notas=notes, Uno=[HEADER, PAIRS[0]], Dos=offset))
    assert [(text.details["title"], text.rows) for text in reading.texts] == [
        ("a – Uno", PAIRS[:1]),
        ("a – Dos", PAIRS[1:]),
    ]
    assert "“Notas” was left out" in reading.notices[0]


def test_written_text_stays_text(tmp_path):
    write_table(tmp_path / "a.xlsx", ["form", "count"], [("=tl", 3), ("#N/A", None)])
    cells = [row[0] for row in load_workbook(tmp_path / "a.xlsx").active][1:]
    assert [(cell.value, cell.data_type) for cell in cells] == [("=tl", "s"), ("#N/A", "s")]
    write_table(tmp_path / "a.csv", ["form", "score"], [("=tl", -0.5), ("-tzin", 1)])
    assert (tmp_path / "a.csv").read_text("utf-8-sig") == "form,score\n =tl,-0.5\n -tzin,1\n"


def test_a_failed_write_keeps_the_old_file(tmp_path):
    (path := tmp_path / "a.xlsx").write_text("old")
    with pytest.raises(UserError, match="Row 2 does not fit"):
        write_table(path, ["form"], [["a" * 40_000]])
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def add_table(document, rows):
    table = document.add_table(len(rows), 2)
    for cells, row in zip(table.rows, rows, strict=True):
        cells.cells[0].text, cells.cells[1].text = row
    return table


def test_a_word_table_cut_in_two(tmp_path, read):
    document = docx.Document()
    document.add_heading("Un título bastante más largo que todo el texto de las dos tablas juntas")
    first = add_table(document, [("Cuento", ""), HEADER, ("in", "el")])
    first.cell(0, 0).merge(first.cell(0, 1))
    first.cell(2, 0).add_paragraph("atl")
    first.cell(2, 1).paragraphs[0].add_run("\nagua")
    add_table(document, [HEADER, PAIRS[1]])
    document.save(tmp_path / "a.docx")
    reading = read(tmp_path / "a.docx")
    assert reading.texts[0].rows == PAIRS
    assert "outside the tables" in reading.notices[0]


def test_two_word_documents_with_tracked_changes(tmp_path, pairs_of):
    space = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
    for name, start, end in ("b (español)", "el ", "agua"), ("b (náhuatl)", "in ", "atl"):
        document = docx.Document()
        paragraph = document.add_paragraph(start)
        paragraph.add_run("hidden").font.hidden = True
        paragraph._p.append(
            parse_xml(f"<w:del {space}><w:r><w:delText>x</w:delText></w:r></w:del>")
        )
        paragraph._p.append(parse_xml(f"<w:ins {space}><w:r><w:t>{end}</w:t></w:r></w:ins>"))
        document.save(tmp_path / f"{name}.docx")
    paths = sorted(tmp_path.iterdir())
    assert pairs_of(*paths) == pairs_of(*paths, kind="lines") == PAIRS[:1]


@pytest.mark.parametrize(
    ("name", "cause"),
    [("a.xlsx", "damaged"), ("a.docx", "damaged"), ("a.xls", "as XLSX"), ("a.pdf", "as DOCX")],
)
def test_files_that_are_not_what_they_seem(save, read, name, cause):
    with pytest.raises(UserError, match=cause):
        read(save(name, "nci,es\natl,agua\n"))


def test_a_workbook_that_unpacks_too_far_is_refused_unread(tmp_path, read, memory_cap):
    path = workbook(tmp_path / "a.xlsx", Hoja=PAIRS)
    patch(path, "xl/worksheets/sheet1.xml", b"<sheetData>", b" " * 30_000_000 + b"<sheetData>")
    with memory_cap(2), pytest.raises(UserError, match="unpacks to more than"):
        read(path)


def test_entities_in_a_workbook_are_refused(tmp_path, read):
    path = workbook(tmp_path / "a.xlsx", Hoja=PAIRS)
    patch(
        path, "xl/worksheets/sheet1.xml", b"<worksheet", b'<!DOCTYPE w [<!ENTITY a "b">]><worksheet'
    )
    with pytest.raises(UserError, match="entities"):
        read(path)


@pytest.mark.parametrize("suffix", [".xls", ".xlsm", ".ODS", ".docx"])
def test_a_table_is_never_written_under_a_false_name(tmp_path, suffix):
    with pytest.raises(UserError, match=r"Use \.xlsx"):
        write_table(tmp_path / f"a{suffix}", ["form"], [["calli"]])
    assert not any(tmp_path.iterdir())
