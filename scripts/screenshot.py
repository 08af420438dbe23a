#!/usr/bin/env python3
"""Remake docs/screen.png: play the real program in a pseudo-terminal, and draw what the terminal then holds.

Needs `pip install pyte pillow` and the DejaVu Sans Mono font.
"""

import argparse
import os
import pty
import select
import subprocess
import tempfile
import termios
from pathlib import Path

import pyte
from PIL import Image, ImageDraw, ImageFont

ROOT = Path(__file__).resolve().parent.parent
GAME = ["games", "--seed", "7", "--no-pause"]
KEYS = ["s", "d"]
CELL_WIDTH, CELL_HEIGHT, BORDER, FONT_SIZE = 12, 24, 12, 20
INK, PAPER = "#d8d8d8", "#121212"
END_OF_FRAME = b"\x1b[?2026l"
# The part of its cell that a block fills, from the top. A font would leave gaps between rows.
BLOCKS = {"▀": (0.0, 0.5)} | {block: (1 - eighths / 8, 1.0) for eighths, block in enumerate("▁▂▃▄▅▆▇█", 1)}


def settle(terminal: int, stream: pyte.ByteStream) -> None:
    """Read until a frame has ended and no other follows it."""
    seen = b""
    while select.select([terminal], [], [], 0.5 if seen.endswith(END_OF_FRAME) else 30)[0]:
        seen += os.read(terminal, 1 << 16)
    if not seen.endswith(END_OF_FRAME):
        raise SystemExit("the program drew nothing")
    stream.feed(seen)


def play(command: list[str], keys: list[str], columns: int, rows: int) -> pyte.Screen:
    screen = pyte.Screen(columns, rows)
    stream = pyte.ByteStream(screen)
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (rows, columns))
    with tempfile.TemporaryDirectory() as saves:
        environment = {"TERM": "xterm-256color", "LANISTA_DATA": saves}
        with subprocess.Popen(command, stdin=theirs, stdout=theirs, env=environment) as program:
            try:
                settle(ours, stream)
                for key in keys:
                    os.write(ours, key.encode())
                    settle(ours, stream)
            finally:
                program.kill()
    return screen


def draw(screen: pyte.Screen) -> Image.Image:
    fonts = [ImageFont.truetype(f"DejaVuSansMono{weight}.ttf", FONT_SIZE) for weight in ("", "-Bold")]
    size = (screen.columns * CELL_WIDTH + 2 * BORDER, screen.lines * CELL_HEIGHT + 2 * BORDER)
    image = Image.new("RGB", size, PAPER)
    pen = ImageDraw.Draw(image)
    for row in range(screen.lines):
        for column in range(screen.columns):
            cell = screen.buffer[row][column]
            ink = INK if cell.fg == "default" else f"#{cell.fg}"
            paper = PAPER if cell.bg == "default" else f"#{cell.bg}"
            if cell.reverse:
                ink, paper = paper, ink
            left, top = BORDER + column * CELL_WIDTH, BORDER + row * CELL_HEIGHT
            right = left + CELL_WIDTH - 1
            pen.rectangle((left, top, right, top + CELL_HEIGHT - 1), paper)
            if cell.data in BLOCKS:
                start, end = BLOCKS[cell.data]
                pen.rectangle((left, top + start * CELL_HEIGHT, right, top + end * CELL_HEIGHT - 1), ink)
            else:
                pen.text((left, top), cell.data, ink, fonts[cell.bold])
    return image


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", default=str(ROOT / "target/debug/lanista"))
    parser.add_argument("--output", default=str(ROOT / "docs/screen.png"))
    options = parser.parse_args()
    draw(play([options.program, *GAME], KEYS, 80, 24)).save(options.output, optimize=True)


if __name__ == "__main__":
    main()
