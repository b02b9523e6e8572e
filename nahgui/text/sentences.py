"""Paragraphs and sentences of running text."""

import regex

from nahgui.text.folding import tidy
from nahgui.text.profiles import Profile

_STOP = r"[.!?…]"
_CLOSERS = r"""["'’”»)\]]*"""
_OPENERS = r"""["'’ʼꞌ‘“«(\[—–-]*"""
_BREAK = regex.compile(rf"({_STOP}+){_CLOSERS}(?= {_OPENERS} ?[\p{{Lu}}\p{{Lo}}\p{{N}}¿¡])")
_ENDS_SENTENCE = regex.compile(rf"(?:{_STOP}|:){_CLOSERS}$")
_LAST_WORD = regex.compile(r"(?r)[\p{L}\p{M}\p{N}'’]*$")
_LIST_NUMBER = regex.compile(r"\d{1,3}|[IVXLC]+")
_WRAP_WIDTHS = range(40, 121)


def sentences(paragraph: str, profile: Profile) -> list[str]:
    """Split at sentence ends. Joined by spaces, the result is the tidied paragraph."""
    text = tidy(paragraph)
    found, start = [], 0
    for stop in _BREAK.finditer(text):
        before = text[start : stop.start()]
        if not any(map(str.isalnum, before)):  # A stray stop is no sentence.
            continue
        if stop[1] != "." or not _abbreviated(before, profile):
            found.append(text[start : stop.end()])
            start = stop.end() + 1
    return [*found, text[start:]] if text else []


def _abbreviated(before: str, profile: Profile) -> bool:
    word = _LAST_WORD.search(before)[0]
    initial = len(word) == 1 and word.isupper()
    return initial or word.lower() in profile.abbreviations or bool(_LIST_NUMBER.fullmatch(before))


def paragraphs(text: str) -> list[str]:
    """Each line is a paragraph, unless the text was wrapped by hand or by a mail program."""
    lines = [tidy(line) for line in regex.split(r"\r\n|[\r\n\u2029]", text)]
    if not _hard_wrapped([line for line in lines if line]):
        return [line for line in lines if line]
    width = max(map(len, lines))
    found: list[list[str]] = [[]]
    for line in lines:
        found[-1].append(line)
        if not line or (len(line) < 0.6 * width and _ENDS_SENTENCE.search(line)):
            found.append([])
    return [joined for block in found if (joined := tidy(" ".join(block)))]


def _hard_wrapped(lines: list[str]) -> bool:
    """Wrapped text has many lines of nearly the full width that stop in mid-sentence."""
    width = max(map(len, lines), default=0)
    broken = sum(len(line) > 0.75 * width and not _ENDS_SENTENCE.search(line) for line in lines)
    return width in _WRAP_WIDTHS and broken >= max(2, 0.3 * len(lines))
