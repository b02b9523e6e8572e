def test_align_two_files_into_beads_and_a_table(nahgui, tmp_path):
    source, target = tmp_path / "nci.txt", tmp_path / "es.txt"
    source.write_bytes(
        "Ipan 1519 owala Cortés.\r\nKema.\r\nOkichiw se weyi kalli.\r\n".encode("cp1252")
    )
    target.write_text("En 1519 vino Cortés.\nSí.\nHizo una casa grande.\n", encoding="utf-8")
    beads, table = tmp_path / "beads", tmp_path / "pairs.tsv"
    nahgui("align", source, target, "--one-per-line", "--beads", beads, "-o", table)
    rows = [line.split("\t") for line in beads.read_text(encoding="utf-8").splitlines()]
    assert [row[:2] for row in rows] == [["0", "0"], ["1", "1"], ["2", "2"]]
    assert table.read_text(encoding="utf-8").splitlines()[2].startswith("Kema.\tSí.\t")
    refused = nahgui("align", source, target, "-o", target, check=False)
    assert refused.returncode
    assert "overwrite" in refused.stderr


def test_aligning_again_starts_neither_the_compiler_nor_scipy(nahgui, tmp_path, monkeypatch):
    """Together they would take longer than a chapter does."""
    text = tmp_path / "text.txt"
    text.write_text("Ipan 1519 owala Cortés.\nKema.\n" * 20, encoding="utf-8")
    command = "align", text, text, "--one-per-line", "--beads", tmp_path / "beads"
    nahgui(*command)
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    imported = {line.rpartition(" ")[2] for line in nahgui(*command).stderr.splitlines()}
    assert "numba" in imported
    assert not imported & {"scipy.linalg", "numba.np.linalg", "pypdfium2", "pandas"}
