"""Running text, from a plain file or a Word document."""

from pathlib import Path

from nahgui.formats.plain import clean, read_lines, read_text, without_codes
from nahgui.formats.word import is_docx, read_document
from nahgui.text.sentences import paragraphs


def read_prose(path: Path) -> str:
    """The text, with a paragraph on each line."""
    return "\n".join(read_paragraphs(path))


def read_paragraphs(path: Path) -> list[str]:
    if is_docx(path):
        return [line for line in read_segments(path) if line]
    return paragraphs(without_codes(read_text(path)))


def read_segments(path: Path) -> list[str]:
    """Each line, or each paragraph of a Word document, with the empty ones kept."""
    return list(map(clean, read_document(path).paragraphs if is_docx(path) else read_lines(path)))
