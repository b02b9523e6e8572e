"""Build the Windows installer, on Linux. It needs micromamba, NSIS and the `installer` extra.

python installer/build.py [-o dist] [--quick]
"""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
from importlib.metadata import distributions
from pathlib import Path

from nahgui import __version__
from nahgui.gui.shortcut import draw_icon

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
PYTHON = "3.11"
# numba and sil-thot need Microsoft's C++ and OpenMP libraries, which a new Windows lacks.
RUNTIME = f"python={PYTHON}", "vc14_runtime", "vcomp14"
# What the program never loads.
UNUSED = (
    *(
        "bin",
        "conda-meta",
        "include",
        "libs",
        "Library",
        "Scripts",
        "Tools",
        "etc",
        "share",
        "**/*.pdb",
    ),
    *(f"Lib/{name}" for name in ("test", "idlelib", "tkinter", "turtledemo", "ensurepip")),
    *("t[ck]*.dll", "DLLs/_t[ek]*.pyd", "**/__pycache__"),
)
UNUSED_IN_PACKAGES = (
    *("bin", "pip*", "wheel*", "**/*.lib", "pyqtgraph/examples"),
    *(f"{name}/**/tests" for name in ("numba", "numpy", "pandas", "scipy", "sklearn")),
    *(f"PySide6/{name}" for name in ("qml", "include", "metatypes", "typesystems", "glue")),
    *(f"PySide6/{name}" for name in ("*.exe", "*.pyi", "opengl32sw.dll", "plugins/qml*")),
    *(f"PySide6/Qt*{name}*" for name in ("Qml", "Quick", "Designer", "Labs", "Help")),
)


def run(*command: object) -> None:
    subprocess.run([str(part) for part in command], check=True)


def install_python(folder: Path) -> None:
    run(
        *("micromamba", "create", "--yes", "--quiet", "--no-pyc", "--always-copy"),
        *("--platform", "win-64", "--channel", "conda-forge", "--prefix", folder, *RUNTIME),
    )
    shutil.rmtree(folder / "lib", ignore_errors=True)  # To Windows, this would be `Lib`.
    for library in (folder / "Library/bin").glob("*.dll"):
        shutil.copy(library, folder)


def install_packages(folder: Path, *requirements: object) -> None:
    """uv, since pip would choose the requirements by the system that it runs on."""
    run(
        *(sys.executable, "-m", "uv", "pip", "install", "--quiet", "--link-mode=copy"),
        *("--python-platform=windows", f"--python-version={PYTHON}", "--only-binary=:all:"),
        *("--constraint", HERE / "constraints.txt", "--target", folder, *requirements),
    )


def notices(python: Path) -> str:
    """Every package with its licence, and the licence's text where the package has it."""
    parts = [(HERE / "notices.txt").read_text(encoding="utf-8")]

    def add(title: str, texts: list[Path]) -> None:
        parts.append(f"{'=' * 79}\n{title}\n{'=' * 79}")
        parts.extend(path.read_text("utf-8", "replace") for path in texts if path.is_file())

    for record in sorted(python.glob("conda-meta/*.json")):
        facts = json.loads(record.read_bytes())
        texts = sorted(Path(facts["extracted_package_dir"], "info/licenses").rglob("*"))
        add(f"{facts['name']} {facts['version']}: {facts.get('license', '')}", texts)
    installed = distributions(path=[str(python / "Lib/site-packages")])
    for package in sorted(installed, key=lambda package: package.name.lower()):
        facts = package.metadata
        named = facts.get("License-Expression") or facts.get("License", "").partition("\n")[0]
        texts = [
            Path(str(file.locate()))
            for file in package.files or ()
            if file.name.upper().startswith(("LICEN", "COPYING", "NOTICE", "OFL"))
            and file.suffix != ".py"
        ]
        add(f"{package.name} {package.version}: {named}", texts)
    return "\n\n".join(parts)


def remove(folder: Path, patterns: tuple[str, ...]) -> None:
    for path in [path for pattern in patterns for path in folder.glob(pattern)]:
        shutil.rmtree(path) if path.is_dir() else path.unlink(missing_ok=True)


def build(output: Path, quick: bool) -> Path:
    installer = output.resolve() / f"nahgui-{__version__}-setup.exe"
    output.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        python, packages = work / "python", work / "python/Lib/site-packages"
        install_python(python)
        run(sys.executable, "-m", "uv", "build", "--quiet", "--wheel", "--out-dir", work, ROOT)
        install_packages(packages, *work.glob("*.whl"))
        (work / "NOTICES.txt").write_text(notices(python), encoding="utf-8-sig", newline="\r\n")
        remove(python, UNUSED)
        remove(packages, (*UNUSED_IN_PACKAGES, "nahgui-*/direct_url.json"))
        draw_icon(work / "nahgui.ico")
        shutil.copy(HERE / "nahgui.cmd", work)
        run(
            *("makensis", "-V2", "-INPUTCHARSET", "UTF8", f"-DFILES={work}"),
            *(f"-DVERSION={__version__}", f"-DOUTPUT={installer}"),
            f"-XSetCompressor {'zlib' if quick else '/SOLID lzma'}",
            HERE / "nahgui.nsi",
        )
    return installer


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-o", "--output", type=Path, default=ROOT / "dist")
    parser.add_argument("--quick", action="store_true", help="Compress less.")
    options = parser.parse_args()
    made = build(options.output, options.quick)
    print(f"{made}: {made.stat().st_size / 1e6:.0f} MB")
