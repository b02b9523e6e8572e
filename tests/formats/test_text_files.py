import pytest

from nahgui.errors import UserError
from nahgui.formats import limits
from nahgui.formats.corpus.plans import guess_plans
from nahgui.text.profiles import profile

NAHUATL = "In atl cecec.\nIn calli huey, ihuan cualli.\nAmo nicmati tlein.\n"
SPANISH = "El agua está fría.\nLa casa es grande, y buena.\nNo sé qué es.\n"
PAIRS = list(zip(NAHUATL.splitlines(), SPANISH.splitlines(), strict=True))
LANGUAGES = profile("nci"), profile("es")


@pytest.mark.parametrize(
    "spanish",
    [
        SPANISH.replace("\n", "\r\n"),
        SPANISH.replace("\n", "\r"),
        SPANISH.rstrip(),
        SPANISH + "\n \n\n",
        SPANISH + "\x1a",
        *(SPANISH.replace(" ", sign, 1) for sign in "\u2028\u2029\x85\x0b\x0c\r\xa0\t"),
    ],
)
def test_lines_stay_in_step(save, pairs_of, spanish):
    assert pairs_of(save("1.txt", NAHUATL), save("2.txt", spanish, "utf-16"), kind="lines") == PAIRS


def test_unequal_line_counts_are_named(save, read):
    with pytest.raises(UserError, match=r"1\.txt has 3 lines and 2\.txt has 6"):
        read(save("1.txt", NAHUATL), save("2.txt", SPANISH * 2), kind="lines")


def test_files_given_the_other_way_round(save, read):
    paths = save("1.txt", SPANISH), save("2.txt", NAHUATL)
    reading = read(*paths, kind="lines")
    assert reading.texts[0].rows == PAIRS
    assert "2.txt is the Nahuatl file" in reading.notices[0]
    assert guess_plans(paths, LANGUAGES, "lines", keep_order=True)[0].paths == paths


def test_many_files_find_their_partners(save):
    files = {
        "Cuento_español.txt": SPANISH,
        "train.es": SPANISH,
        "tabla.txt": "".join(f"{source}\t{target}\n" for source, target in PAIRS),
        "cuento_nahuatl.txt": NAHUATL,
        "versos.txt": "".join(f"{n}\t{line}\n" for n, line in enumerate(SPANISH.splitlines())),
        "train.nci": NAHUATL,
        "es/carta.txt": SPANISH,
        "nci/carta.txt": NAHUATL,
    }
    paths = {save(name, text): name for name, text in files.items()}
    plans = guess_plans(list(paths), LANGUAGES)
    assert [(plan.kind, *map(paths.get, plan.paths)) for plan in plans] == [
        ("prose", "cuento_nahuatl.txt", "Cuento_español.txt"),
        ("prose", "train.nci", "train.es"),
        ("table", "tabla.txt"),
        ("monolingual", "versos.txt"),
        ("prose", "nci/carta.txt", "es/carta.txt"),
    ]
    assert plans[3].side == 1


@pytest.mark.parametrize("content", [b"%PDF-1.7 text", b"\x89PNG" + b"\0" * 50, b"{\\rtf1 atl}"])
def test_what_is_not_text_is_refused(save, read, content):
    with pytest.raises(UserError, match="not a plain text file"):
        read(save("a.txt", content))


@pytest.mark.parametrize("suffix", ["txt", "csv", "tmx", "jsonl", "xlsx", "docx"])
def test_a_file_past_the_limit_is_refused_unread(save, read, memory_cap, monkeypatch, suffix):
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", limits.MEGABYTE)
    path = save(f"a.{suffix}", bytes(5 * limits.MEGABYTE))
    with memory_cap(2), pytest.raises(UserError, match="5 MB, and the limit is 1 MB"):
        read(path)


def test_too_many_rows_are_refused_before_they_are_made(save, read, memory_cap):
    with memory_cap(40), pytest.raises(UserError, match="5,000,000 rows"):
        read(save("a.tsv", "\n" * (limits.MAX_ROWS + 1)))
