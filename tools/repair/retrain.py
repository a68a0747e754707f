#!/usr/bin/env python3
"""Remake the repair's weights.bin, costs.tsv and confidence.tsv, and the layout's costs.tsv.

The programs are those in programs.tsv and tools/real/files.tsv, the fonts are in fonts.tsv, and the prose is in
prose.tsv. Every third program, and the fonts marked so, are kept for fitting, which uses weights trained without them.
A program that shares lines with a held-out one is dropped, and the command stops if two sets share a program or a font.
Needs git, cargo, tesseract, the Debian packages that the tables name, and tools/requirements.txt.
"""

import argparse
import csv
import os
import re
import shlex
import subprocess
import sys
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

HERE = Path(__file__).resolve().parent
TOOLS = HERE.parent
ROOT = TOOLS.parent
CARGO = "cargo run -q --release --no-default-features --features workshop --bin"
# Shorter lines, such as ENDPROC, are in every program.
TELLING_LENGTH = 16
MOST_SHARED = 0.2
LEAST_LINES = 8
FIT_EVERY = 3
FITTING_LINES = 120


def table(path: Path) -> list[dict[str, str]]:
    return list(csv.DictReader(path.read_text().splitlines(), delimiter="\t"))


def run(*command: str | Path) -> None:
    subprocess.run(command, cwd=ROOT, stdin=subprocess.DEVNULL, check=True)


def programs_in(listo: list[str], path: Path) -> list[str]:
    """The BASIC in a file, disc or tape. Other people's test media are often damaged, and give what they can."""

    def listed(*options: str) -> str:
        done = subprocess.run([*listo, "list", path, *options], stdin=subprocess.DEVNULL, capture_output=True, check=False)
        return done.stdout.decode(errors="replace")

    text = listed()
    if path.suffix in (".bas", ".bbc"):
        return [text]
    return [listed(f"--name={name}") for name in re.findall(r"^(.+?) +[0-9A-F]{8} [0-9A-F]{8} +\d+ +BASIC", text, re.M)]


def telling_lines(program: str) -> set[str]:
    lines = (row.lstrip(" 0123456789").replace(" ", "") for row in program.splitlines())
    return {line for line in lines if len(line) >= TELLING_LENGTH}


def opening(program: str) -> str:
    """No one long program is to outweigh the rest."""
    return "".join(row + "\n" for row in program.split("\n")[:FITTING_LINES])


def overlap(one: set[str], other: set[str]) -> bool:
    """Whether two programs are versions of each other, whatever their names and line numbers."""
    return len(one & other) > MOST_SHARED * min(len(one), len(other))


def family(font: str) -> str:
    return re.sub(r"[^a-z0-9]|regular|bold|italic|oblique|medium", "", Path(font).stem.lower())


def check_apart(programs: dict[str, list[str]], fonts: dict[str, Iterable[str]]) -> None:
    """Stops unless each set has its programs and its font families to itself."""
    lines = {name: [telling_lines(text) for text in texts] for name, texts in programs.items()}
    for one, other in (("training", "held-out"), ("training", "fitting"), ("fitting", "held-out")):
        if any(overlap(first, second) for first in lines[one] for second in lines[other]):
            sys.exit(f"the {one} and {other} sets share a program")
        if shared := {*map(family, fonts[one])} & {*map(family, fonts[other])}:
            sys.exit(f"the {one} and {other} sets share a font: {', '.join(sorted(shared))}")


def installed(row: dict[str, str], folder: str) -> Path:
    found = sorted(Path(folder).rglob(row["file"]))
    return found[0] if found else sys.exit(f"{row['file']} is missing: install {row['package']}")


def save(programs: list[str], folder: Path) -> list[Path]:
    folder.mkdir(parents=True, exist_ok=True)
    paths = [folder / f"{index}.bas" for index in range(len(programs))]
    for stale in {*folder.glob("*.bas")} - {*paths}:
        stale.unlink()
        stale.with_suffix(".scan.txt").unlink(missing_ok=True)
    for path, text in zip(paths, programs, strict=True):
        if not path.exists() or path.read_bytes() != text.encode():
            path.write_bytes(text.encode())
            path.with_suffix(".scan.txt").unlink(missing_ok=True)
    return paths


def scan_as_text(programs: list[Path], fonts: list[Path]) -> None:
    def scan(index: int, path: Path) -> None:
        look = ("--font", fonts[index % len(fonts)], "--width", str((40, 60, 80)[index % 3]), "--wear", str(0.8 + index % 4 / 5))
        if not path.with_suffix(".scan.txt").exists():
            run(sys.executable, TOOLS / "make_scan.py", path, path.with_suffix(""), *look)

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(scan, range(len(programs)), programs))


def print_as_pages(programs: list[Path], listo: list[str], out: Path) -> None:
    """In faces that the networks never saw, so that their chances are as wrong as they will be in use."""
    styles, rows = table(TOOLS / "real" / "magazine-pages.tsv"), []
    for index, path in enumerate(programs):
        style = styles[index % len(styles)] | {"file": str(path), "capital": str((9, 11, 8, 13, 10)[index % 5])}
        # An outline face drawn so large is solid, as in a book.
        if index // len(styles) % 2 and not style["font"].endswith(".pcf.gz"):
            style["pixels"] = "28"
        if not (out / path.name).exists():
            rows.append("\t".join(style.values()))
    out.mkdir(exist_ok=True)
    (out / "pages.tsv").write_text("\n".join(["\t".join(styles[0]), *rows]))
    run(sys.executable, TOOLS / "make_magazine.py", out / "pages.tsv", shlex.join(listo), out, "--programs", out)


def linked(scans: Path, folder: Path, *, is_held_out: bool) -> Path:
    """A folder of those real scans that are held out, or of the others."""
    held_out = (HERE / "held-out" / "real.txt").read_text().split()
    folder.mkdir(parents=True, exist_ok=True)
    for path in scans.resolve().iterdir():
        (folder / path.name).unlink(missing_ok=True)
        if path.name.startswith(tuple(held_out)) == is_held_out:
            (folder / path.name).symlink_to(path)
    return folder


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("work", type=Path, help="a folder for what is fetched and made; pages that it has are kept")
    parser.add_argument("--clones", help="as for tools/fetch.py")
    parser.add_argument("--pages", type=int, default=440, help="how many pages to print and read")
    parser.add_argument("--limit", type=int, help="use only so many of the listed files, for a trial")
    parser.add_argument("--real", type=Path, nargs="+", default=[], help="folders of real scans and answers to fit to")
    parser.add_argument("--out", type=Path, default=ROOT / "src", help="write elsewhere")
    parser.add_argument("--listo", default=f"{CARGO} listo --", help="the command that runs Listo")
    parser.add_argument("--workshop", default=f"{CARGO} listo-workshop --", help="the one that runs listo-workshop")
    args = parser.parse_args()
    work, out, listo, workshop = args.work.resolve(), args.out.resolve(), *map(shlex.split, (args.listo, args.workshop))

    manifests = [TOOLS / "real" / "files.tsv", HERE / "programs.tsv"]
    run(sys.executable, TOOLS / "fetch.py", work, *manifests, *(["--clones", args.clones] if args.clones else []))
    held_out_rows = [row for path in sorted((HERE / "held-out").glob("*.tsv")) for row in table(path)]
    held_out_files = [row["file"] for row in held_out_rows + table(TOOLS / "real" / "magazine-held-out.tsv")]
    held_out = [text for name in dict.fromkeys(held_out_files) for text in programs_in(listo, work / name)]
    files = [row["file"] for path in manifests for row in table(path)]
    files = [name for name in files if name.startswith(("programs/", "sources/"))][: args.limit]

    seen, usable = [telling_lines(text) for text in held_out], []
    for text in (text for name in files for text in programs_in(listo, work / name)):
        lines = telling_lines(text)
        if len(lines) >= LEAST_LINES and not any(overlap(lines, other) for other in seen):
            seen.append(lines)
            usable.append(text)
    fitting = usable[::FIT_EVERY]
    training = [text for index, text in enumerate(usable) if index % FIT_EVERY]
    font_rows = table(HERE / "fonts.tsv")
    uses = ("solid", "dotted", "fitting")
    solid, dotted, spare = ([installed(row, "/usr/share/fonts") for row in font_rows if row["use"] == use] for use in uses)
    check_apart(
        {"training": training, "fitting": fitting, "held-out": held_out},
        {
            "training": [font.name for font in solid + dotted],
            "fitting": [font.name for font in spare],
            "held-out": [row["font"] for row in held_out_rows],
        },
    )
    print(f"{len(training)} programs train, {len(fitting)} fit, and {len(held_out)} are held out")

    save(training, work / "training")
    save(usable, work / "all")
    printing: list[str | Path] = ["--pages", str(args.pages), "--fonts", *solid, "--dotted", *dotted]
    run(sys.executable, HERE / "print_and_read.py", work / "training", work / "pages", *printing)
    prose = [installed(row, "/usr/share/games/fortunes") for row in table(HERE / "prose.tsv")]
    repair, layout = out / "repair", out / "restore" / "layout"
    for folder in (repair, layout):
        folder.mkdir(parents=True, exist_ok=True)
    for programs, weights in (("training", work / "weights.bin"), ("all", repair / "weights.bin")):
        run(*workshop, "train", "--programs", work / programs, "--scans", work / "pages", "--prose", *prose, "-o", weights)

    openings = save([opening(text) for text in fitting], work / "fitting-text")
    scan_as_text(openings, spare)
    print_as_pages(openings, listo, work / "fitting-pages")
    folders = [work / "fitting-text", work / "fitting-pages"]
    for scans in args.real:
        folders.append(linked(scans, work / "fitting-real" / scans.name, is_held_out=False))
        linked(scans, work / "held-out-real" / scans.name, is_held_out=True)
    run(*workshop, "fit-layout", *folders, "-o", layout / "costs.tsv")
    run(*workshop, "fit-repair", *folders, "--weights", work / "weights.bin", "-o", repair)


if __name__ == "__main__":
    main()
