#!/usr/bin/env python3
"""Print listings as scanned magazine pages: dot matrix in narrow columns, on tinted paper, among prose and adverts.

Each row of TABLE gives OUT/NAME-1.jpg and on, and the answer OUT/NAME.bas, ready for score_repair.py --pages.

  file     the program, under --programs
  font     under --fonts. It is drawn `pixels` high, and each pixel is struck as a dot
  columns  on a page, each `width` characters wide
  capital  the height of a capital in the scan, in pixels; `pitch` is a character's width in such heights
  wear     from 0; 1 is a tired ribbon and a fair scan
  extras   any of: rules, checksums, advert, blots

The prose needs Debian's fonts-urw-base35.
"""

import argparse
import csv
import gzip
import io
import re
import shlex
import subprocess
import textwrap
import zlib
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont

# Pages are drawn with capitals this high, and then made smaller.
CAPITAL = 24
MARGIN, HEAD = 4 * CAPITAL, 13 * CAPITAL
MOST_ROWS = 64
TINTS = [(250, 240, 200), (215, 232, 245), (245, 215, 210), (220, 238, 210), (232, 226, 210)]
BLURB = (
    "Here is one for a wet afternoon. Type the listing just as it is printed, and save it before you run it. Take care "
    "over the commas and semicolons, and do not mistake a nought for the letter O. It suits any Model B or Electron."
)
ADVERT = ["BLANK TAPES", "10 for £4.95, post free.", "Send no money now."]


@dataclass
class Style:
    font: Path
    pixels: int
    columns: int
    width: int
    capital: float
    pitch: float
    wear: float
    extras: list[str]


def struck_face(style: Style) -> dict[str, Image.Image]:
    """Each glyph is two cells wide and three capitals high, with its baseline two capitals down."""
    data = style.font.read_bytes()
    data = gzip.decompress(data) if style.font.suffix == ".gz" else data
    font = ImageFont.truetype(io.BytesIO(data), style.pixels, layout_engine=ImageFont.Layout.BASIC)

    def dots(char: str) -> np.ndarray:
        picture = Image.new("1", (40, 60))
        ImageDraw.Draw(picture).text((0, 40), char, font=font, fill=1, anchor="ls")
        return np.argwhere(np.asarray(picture))

    down, across = CAPITAL / (np.ptp(dots("H")[:, 0]) + 1), CAPITAL * style.pitch / font.getlength("H")
    face, radius = {}, 0.3 * (down + across)
    for char in map(chr, range(33, 127)):
        large = Image.new("L", (round(8 * CAPITAL * style.pitch), 12 * CAPITAL))
        for y, x in dots(char):
            centre = 4 * (x + 0.8) * across, 4 * (2 * CAPITAL + (y - 39.5) * down)
            ImageDraw.Draw(large).circle(centre, 4 * radius, fill=255)
        face[char] = large.reduce(4)
    return face


def printed_rows(lines: list[tuple[str, str]], style: Style) -> list[str]:
    rows = []
    for number, text in lines:
        line = f"{number:>5}{text}"
        rows += [line[start : start + style.width] for start in range(0, len(line), style.width)]
        if "checksums" in style.extras:
            rows[-1] = rows[-1].ljust(style.width + 2) + f"{zlib.crc32(line.encode()) % 65536:04X}"
    return rows


def prose_font(name: str, capitals: float) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(f"{name}.otf", round(capitals * CAPITAL / 0.7))


def set_page(rows: list[str], title: str, number: int, style: Style, rng: np.random.Generator) -> Image.Image:
    """The ink of one page. An empty row in `rows` is left for the advert."""
    face, pitch, leading = struck_face(style), CAPITAL * style.pitch, CAPITAL * rng.uniform(1.5, 1.8)
    gutter = pitch * rng.uniform(1.5, 4)
    stride = pitch * (style.width + 6 * ("checksums" in style.extras)) + gutter
    depth = -(-len(rows) // style.columns)
    size = round(2 * MARGIN + stride * style.columns - gutter), round(HEAD + depth * leading + 1.5 * MARGIN)
    ink = Image.new("L", size)
    draw = ImageDraw.Draw(ink)
    if number == 1:
        draw.text((MARGIN, 2.5 * CAPITAL), title, 255, prose_font("NimbusSans-Bold", 3))
        blurb = textwrap.fill(BLURB, round((size[0] - 2 * MARGIN) / (0.72 * CAPITAL)))
        draw.text((MARGIN, 7.8 * CAPITAL), blurb, 255, prose_font("NimbusRoman-Regular", 1.15), spacing=16)
    else:
        draw.text((MARGIN, HEAD - 2 * CAPITAL), f"From page {45 + number}", 255, prose_font("NimbusSans-Bold", 1))
    foot = HEAD + depth * leading + CAPITAL
    draw.text((MARGIN, foot + 2 * CAPITAL), f"{46 + number}  LISTINGS", 255, prose_font("NimbusSans-Regular", 1))
    for column in range(style.columns):
        left, top = MARGIN + column * stride, HEAD + rng.uniform(0, 0.6) * leading
        if column and "rules" in style.extras:
            draw.line([(left - gutter / 2, HEAD), (left - gutter / 2, foot)], 255, 2)
        own = rows[column * depth : (column + 1) * depth]
        for down, row in enumerate(own):
            ribbon = 1 - 0.25 * style.wear * rng.random()
            for across, char in ((across, char) for across, char in enumerate(row) if char != " "):
                x, y = rng.normal((left + across * pitch, top + down * leading - CAPITAL), 0.5 * style.wear)
                ink.paste(round(255 * ribbon * rng.uniform(0.9, 1)), (round(x), round(y)), face[char])
        if (free := own.count("")) > len(ADVERT):
            y = top + own.index("") * leading
            draw.rectangle([left, y, left + stride - gutter, y + (free - 0.6) * leading], outline=255, width=4)
            draw.text((left + CAPITAL, y + CAPITAL), "\n".join(ADVERT), 255, prose_font("NimbusSans-Bold", 1.1), spacing=24)
    for _ in range(9 * ("blots" in style.extras)):
        down = int(rng.integers(len(rows)))
        x = MARGIN + down // depth * stride + rng.uniform(7, max(8, len(rows[down]))) * pitch
        draw.circle((x, HEAD + (down % depth + 0.6) * leading), 0.36 * CAPITAL, 225)
    return ink


def scanned(ink: Image.Image, style: Style, rng: np.random.Generator) -> Image.Image:
    scale = style.capital / CAPITAL
    ink = ink.resize((round(ink.width * scale), round(ink.height * scale)), Image.Resampling.LANCZOS)
    ink = ink.rotate(rng.uniform(-1, 1), Image.Resampling.BICUBIC)
    front = np.asarray(ink.filter(ImageFilter.GaussianBlur(0.3 + 0.025 * style.capital * style.wear))) / 255
    back = np.roll(np.asarray(ink.filter(ImageFilter.GaussianBlur(1.5)))[::-1, ::-1], 5, 0) / 255
    fading = Image.fromarray(rng.random((9, 9), np.float32)).resize(ink.size, Image.Resampling.BICUBIC)
    cover = front * (0.95 - 0.2 * style.wear * np.asarray(fading)) + 0.08 * style.wear * back
    paper = np.array(TINTS[rng.integers(len(TINTS))])
    colours = paper * (1 - cover[..., None]) + rng.normal(0, 5 * style.wear, (*cover.shape, 1))
    return Image.fromarray(colours.clip(0, 255).astype(np.uint8))


def make(listo: str, program: Path, style: Style, out: Path) -> None:
    listing = subprocess.run([*shlex.split(listo), "list", program], capture_output=True, check=True).stdout
    # A line with a control code in it cannot be printed.
    lines = re.findall(r"(?m)^ *(\d+)([ -_a-~]*[!-_a-~]) *$", listing.decode(errors="replace"))
    rows = printed_rows(lines, style)
    pages = -(-len(rows) // (MOST_ROWS * style.columns))
    if "advert" in style.extras:
        place = len(rows) // pages * 3 // (2 * style.columns)
        rows[place:place] = [""] * 6
    rng, each = np.random.default_rng(zlib.crc32(program.name.encode())), -(-len(rows) // pages)
    title = program.stem.split("-")[-1].title()
    for page in range(pages):
        ink = set_page(rows[page * each : (page + 1) * each], title, page + 1, style, rng)
        scanned(ink, style, rng).save(out / f"{program.stem}-{page + 1}.jpg", quality=70)
    (out / f"{program.stem}.bas").write_text("".join(f"{number}{text}\n" for number, text in lines))
    (out / f"{program.stem}.scan.txt").write_text("")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("table", type=Path)
    parser.add_argument("listo")
    parser.add_argument("out", type=Path)
    parser.add_argument("--programs", type=Path, required=True)
    parser.add_argument("--fonts", type=Path, default=Path("/usr/share/fonts"))
    args = parser.parse_args()

    args.out.mkdir(parents=True, exist_ok=True)
    for row in csv.DictReader(args.table.read_text().splitlines(), delimiter="\t"):
        font = next(args.fonts.rglob(row["font"]), None)
        if font is None:
            raise SystemExit(f"{row['font']} is not under {args.fonts}")
        pixels, columns, width = (int(row[name]) for name in ("pixels", "columns", "width"))
        capital, pitch, wear = (float(row[name]) for name in ("capital", "pitch", "wear"))
        style = Style(font, pixels, columns, width, capital, pitch, wear, row["extras"].split())
        make(args.listo, args.programs / row["file"], style, args.out)


if __name__ == "__main__":
    main()
