"""What editors and bad decoding leave in a text, and how to take it out."""

import html
import re
from html.entities import html5

from nahgui.text.folding import tidy

# Folio marks such as `|| 200 ||` and `[F. 13r.]`, and markup tags, are an editor's additions too.
_LEAF = r"\[(?:(?i:f|fol|folio|foja|p|p[aá]g)\.? ?\d+ ?[rv]?|\d+ ?[rv])\.?\]"
FOLIO = rf"\|\|(?: ?\d+[rv]?\b(?: ?\|\|)?)?|{_LEAF}"
_TAG = r"</?(?:[biup]|br|em|strong|su[bp]|span|font)(?: [^<>]*=[^<>]*)? ?/?>"
_NOTE = r"\[(?:\d{1,3}|\*+)\]"
_SIC = r"\[(?i:sic)[.!]?\]"
_ENCLOSED = r"\[[^\[\]]*\]|\{[^{}]*\}|⟨[^⟨⟩]*⟩|<[^<>]*>"
BRACKETS = re.compile(rf"(?=[\[\]{{}}⟨⟩<|])(?:{FOLIO}|{_ENCLOSED}|[\[\]{{}}⟨⟩])")
_RAISED = r"(?<![\d ]m)(?<![\d ][ck]m)[⁰¹²³⁴-⁹]+"  # But not the power of a unit, as in m².
_SIGN = r"[†‡]|(?<=[^\W\d]|[.,;])(?:\*+(?!\w)|\(\d{1,3}\))"
_GLUED = r"(?:(?<=[^\W\d_]{3})|(?<=[^\W\d_]{4}[.,;!?”»)]))\d{1,3}(?![\w/]|[.,]\d)"
FOOTNOTES = re.compile(rf"(?=[\[\d⁰¹²³⁴-⁹*†‡(])(?:{_NOTE}|{_RAISED}|{_SIGN}|{_GLUED})")

# UTF-8 read as Windows-1252 or Latin-1: a lead byte and its continuation bytes, as characters.
_BYTE = {bytes([b]).decode("cp1252", "ignore") or chr(b): b for b in range(0x80, 0xA0)}
_CONTROLS = {byte: sign for sign, byte in _BYTE.items()}  # Windows-1252 read as Latin-1.
_NEXT = f"[\x80-\xbf{''.join(_BYTE)}]"
# “É” before a closing sign is the end of a word in capitals.
_MISREAD = re.compile(f"(?!(?<![a-z])É[»”’…—–])[ÂÃÄÅÉÊÌ]{_NEXT}|[áâêï]{_NEXT}{{2}}")
_ENTITY = re.compile(r"&(?:#\d{2,5}|#x[0-9a-fA-F]{2,4}|[a-zA-Z]{2,8});")
GARBLED = re.compile(
    rf"(?=[ÂÃÄÅÉÊÌáâêï&?\ufffd\x80-\x9f\ue000-\uf8ff])(?:{_MISREAD.pattern}|{_ENTITY.pattern}"
    r"|[\ufffd\x80-\x9f\ue000-\uf8ff]|(?<=[a-z])\?+(?=[a-z]))"
)


def brackets(text: str) -> list[str]:
    return [mark for mark in BRACKETS.findall(text) if not re.fullmatch(_NOTE, mark)]


def footnotes(text: str) -> list[str]:
    return FOOTNOTES.findall(text)


def garbled(text: str) -> list[str]:
    """The damaged stretches. `está…»` only looks like one: it decodes to no letter in use."""
    return [
        mark
        for mark in GARBLED.findall(text)
        if len(mark) == 1 or mark[0] == "?" or repair_encoding(mark) != mark
    ]


def open_brackets(text: str) -> str:
    """Keep the editor's words, and drop the brackets, tags, folio marks and `[sic]`."""
    text = _without_sic(text)
    return _close_up(
        re.sub(rf"{_NOTE}|{_TAG}|{FOLIO}|[\[\]{{}}⟨⟩]|<(?=[^<>]*>)|(?<=\w)>", _GAP, text)
    )


def remove_bracketed(text: str) -> str:
    """Drop the editor's words with their brackets."""
    return open_brackets(re.sub(_ENCLOSED, _GAP, _without_sic(text)))


def _without_sic(text: str) -> str:
    """It follows a whole word, so it must not join that word to the next."""
    return re.sub(rf" ?{_SIC}", f" {_GAP}", text)


def remove_footnotes(text: str) -> str:
    return _close_up(FOOTNOTES.sub(_GAP, text))


def repair_encoding(text: str) -> str:
    """Undo wrong decoding, also when done twice. Letters that were lost cannot come back."""
    mended = _MISREAD.sub(_decoded, _ENTITY.sub(_unescaped, text))
    if mended != text:
        return tidy(repair_encoding(mended))
    return text.translate(_CONTROLS)


_GAP = "\0"  # Stands where something was cut, so that only the spaces around it are closed up.


def _close_up(text: str) -> str:
    if _GAP not in text:
        return text
    text = re.sub(rf"(?<=\w)- ?{_GAP}+ ?-(?=\w)", "", text)
    return tidy(re.sub(rf" +(?={_GAP}+[,.;:!?)])", "", text).replace(_GAP, ""))


def _unescaped(match: re.Match[str]) -> str:
    known = match[0][1] == "#" or match[0][1:] in html5
    return html.unescape(match[0]) if known else match[0]


def _decoded(match: re.Match[str]) -> str:
    letter = bytes(_BYTE.get(c, ord(c)) for c in match[0]).decode("utf-8", "replace")
    return letter if _IN_USE.fullmatch(letter) else match[0]


_IN_USE = re.compile("[\x80-\u017f\u0250-\u036f\u1e00-\u1eff\u2000-\u215f\ua720-\ua7ff\ufeff]")
