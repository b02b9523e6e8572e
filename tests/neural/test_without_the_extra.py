import subprocess
import sys

WITHOUT_THE_EXTRA = """
import sys
sys.modules.update(torch=None, sentencepiece=None, safetensors=None)
import nahgui.gui.experiments.workspace
from nahgui.cli import main
main()
"""


def test_the_command_says_how_to_add_it(tmp_path):
    files = [tmp_path / "a.txt", tmp_path / "b.txt"]
    for path, word in zip(files, ("atl", "agua"), strict=True):
        path.write_text("".join(f"{word} {n}\n" for n in range(30)), encoding="utf-8")
    options = ["--dev", *files, "--langs", "nci", "es", "--system", "neural", "-o", tmp_path / "m"]
    command = [sys.executable, "-c", WITHOUT_THE_EXTRA, "train", *files, *options]
    done = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert done.returncode and "[neural]" in done.stderr and "Traceback" not in done.stderr
