#!/usr/bin/env python3
"""Make the scans from which `listo-workshop train` learns how print is misread.

Prints runs of lines from the listings in PROGRAMS as worn pages, in each font in turn, and reads them back with
Tesseract. Each page gives OUT/N.printed.txt and OUT/N.read.txt. A font given after --dotted is struck as a dot-matrix
printer would strike it. Needs tesseract, pillow and numpy.
"""
import argparse
import io
import os
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont

ROWS_PER_PAGE = 44
WIDTHS = (40, 48, 60, 80)
MARGIN = 60
PRINTABLE = [chr(code) for code in range(33, 127)]


def solid_glyph(char: str, font: ImageFont.FreeTypeFont, cell: tuple[int, int]) -> Image.Image:
    glyph = Image.new("L", (cell[0] * 2, cell[1] * 2))
    ImageDraw.Draw(glyph).text((0, 0), char, font=font, fill=255)
    return glyph


def dotted_glyph(char: str, font: ImageFont.FreeTypeFont, cell: tuple[int, int], pins: int) -> Image.Image:
    step = cell[1] / pins
    solid = solid_glyph(char, font, cell)
    grid = np.asarray(solid.resize((round(solid.width / step * 2), pins * 2), Image.Resampling.BOX))
    glyph = Image.new("L", solid.size)
    draw = ImageDraw.Draw(glyph)
    for y, x in np.argwhere(grid > 120):
        draw.ellipse((x * step / 2, y * step, x * step / 2 + step, y * step + step), fill=255)
    return glyph


def print_page(rows: list[str], path: Path, dotted: bool, rng: np.random.Generator) -> Image.Image:
    size, wear = int(rng.integers(26, 38)), rng.uniform(0.7, 1.7)
    font = ImageFont.truetype(path, size)
    cell = (round(font.getlength("M") * rng.uniform(1, 1.06)), round(size * 1.25))
    pins = int(rng.integers(11, 15))
    glyphs = {c: dotted_glyph(c, font, cell, pins) if dotted else solid_glyph(c, font, cell) for c in PRINTABLE}
    page = Image.new("L", (max(map(len, rows)) * cell[0] + 2 * MARGIN, len(rows) * cell[1] + 2 * MARGIN), 255)
    for y, row in enumerate(rows):
        for x, char in enumerate(row):
            if char in glyphs:
                dx, dy = rng.normal(0, 0.45 * wear, 2)
                place = (round(MARGIN + x * cell[0] + dx), round(MARGIN + y * cell[1] + dy))
                page.paste(int(rng.uniform(0, 45 * wear)), place, glyphs[char])
    page = page.rotate(rng.uniform(-0.4, 0.4), Image.Resampling.BILINEAR, fillcolor=255)
    page = page.filter(ImageFilter.GaussianBlur(rng.uniform(0.7, 1.1)))
    grain = rng.standard_normal((page.height, page.width), dtype=np.float32) * min(13 * wear, 19)
    return Image.fromarray(np.asarray(page) + grain > rng.uniform(155, 182))


def read_page(page: Image.Image) -> str:
    picture = io.BytesIO()
    page.save(picture, "PNG")
    command = ["tesseract", "-", "-", "--psm", "6", "--dpi", "300", "-c", "tessedit_do_invert=0"]
    environment = {**os.environ, "OMP_THREAD_LIMIT": "1"}
    return subprocess.run(command, input=picture.getvalue(), capture_output=True, check=True, env=environment).stdout.decode()


def choose_rows(programs: list[list[str]], rng: np.random.Generator) -> list[str]:
    """A few lines from each of several programs, wrapped as LIST wraps them."""
    width, rows = int(rng.choice(WIDTHS)), list[str]()
    while len(rows) < ROWS_PER_PAGE:
        lines = programs[rng.integers(len(programs))]
        first = int(rng.integers(len(lines)))
        for line in lines[first : first + 5]:
            rows += [line[at : at + width].rstrip() for at in range(0, min(len(line), 2 * width), width)]
    return [row for row in rows if row][:ROWS_PER_PAGE]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("programs", type=Path, help="a folder of .bas listings")
    parser.add_argument("out", type=Path)
    parser.add_argument("--fonts", type=Path, nargs="+", required=True)
    parser.add_argument("--dotted", type=Path, nargs="*", default=[])
    parser.add_argument("--pages", type=int, default=300, help="pages that OUT has already are kept")
    args = parser.parse_args()

    programs = [path.read_text().splitlines() for path in sorted(args.programs.glob("*.bas"))]
    fonts = [(path, False) for path in args.fonts] + [(path, True) for path in args.dotted]
    args.out.mkdir(parents=True, exist_ok=True)

    def make(number: int) -> None:
        read = args.out / f"{number}.read.txt"
        if not read.exists():
            rng = np.random.default_rng(number)
            rows = choose_rows(programs, rng)
            (args.out / f"{number}.printed.txt").write_text("\n".join(rows) + "\n")
            read.write_text(read_page(print_page(rows, *fonts[number % len(fonts)], rng)))

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(make, range(args.pages)))


if __name__ == "__main__":
    main()
