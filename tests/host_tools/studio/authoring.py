"""The studio's page, worked as an author works it."""

import base64
import contextlib
import io
import json
import math
import mimetypes
import wave
from array import array
from pathlib import Path

import pypdf
from PIL import Image, ImageDraw
from playwright.sync_api import TimeoutError as PlaywrightTimeout
from playwright.sync_api import expect

from tests.host_tools.sim.web.browsing import PageBox

SLOW_MS = 90_000  # For any wait. Python's start is the longest, on a busy computer.

# What release 1.1 stored in Chromium, and the cards of the deck that it made of each draft.
FIRST_STORE = json.loads(Path(__file__).with_name("first_store.json").read_text("utf-8"))

# With no graphics card, painting and a progress bar's animation cost more than the page's work.
UNPAINTED_ON_SCREEN = """
const sheet = new CSSStyleSheet();
sheet.replaceSync(`@media screen {
  body, dialog, ::backdrop { opacity: 0; caret-color: transparent; }
  progress { display: none; }
}`);
document.adoptedStyleSheets = [sheet];
"""

_DROP = """(target, files) => {
  const dataTransfer = new DataTransfer();
  for (const [name, type, base64] of files) {
    const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
    dataTransfer.items.add(new File([bytes], name, { type }));
  }
  target.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""

_PASTE = """(field, text) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  const options = { clipboardData, bubbles: true, cancelable: true };
  field.dispatchEvent(new ClipboardEvent("paste", options));
}"""

_FRAME = """(canvas) => {
  const { data } = canvas.getContext("2d").getImageData(0, 0, 128, 64);
  const frame = new Array(1024).fill(0);
  for (let y = 0; y < 64; y++) for (let x = 0; x < 128; x++) {
    if (data[4 * (y * 128 + x) + 3]) frame[(y >> 3) * 128 + x] |= 1 << y % 8;
  }
  return frame;
}"""


def drawing(path):
    image = Image.new("RGB", (200, 150), "white")
    pen = ImageDraw.Draw(image)
    pen.line([(30, 20), (30, 120), (170, 120), (90, 60)], fill="navy", width=12)
    image.save(path)
    return path


def humming(path, loudness=8000):
    """Half a second of a tone, as a stereo WAV file at another rate than the box's."""
    samples = (round(loudness * math.sin(at // 2 / 6)) for at in range(22050))
    with wave.open(str(path), "wb") as file:
        file.setparams((2, 2, 22050, 0, "NONE", ""))
        file.writeframes(array("h", samples).tobytes())
    return path


class Studio:
    def __init__(self, page):
        self.page = page
        self.title = page.locator("#titles input").first
        self.summary = page.locator("#summary")
        self.message = page.locator("#message p")

    def go_to_first_screen(self):
        self.page.bring_to_front()  # Behind another tab, each click waits seconds for its frames.
        self.page.evaluate(
            "document.querySelector('dialog[open]')?.close(); location.hash = Math.random()"
        )
        self.page.locator("#start").wait_for()

    def begin(self, game, deck="Examples"):
        self.page.locator(f"section[aria-label='{game}'] button", has_text=deck).first.click()
        self.page.locator("#editor").wait_for()  # Until then it holds the last deck, hidden.

    def start(self, game, deck="Examples"):
        self.begin(game, deck)
        self.expect_sound()

    def paste(self, text, on=None):
        (on or self.page.locator("body")).evaluate(_PASTE, text)

    def tick(self, name, checked=True):
        self.page.get_by_role("checkbox", name=name).set_checked(checked)

    def expect_texts(self, texts):
        shown = "[...document.querySelectorAll('#cards textarea')].map((field) => field.value)"
        with contextlib.suppress(PlaywrightTimeout):  # The assertion says more.
            script = f"(texts) => JSON.stringify({shown}) === JSON.stringify(texts)"
            self.page.wait_for_function(script, arg=texts, polling=10, timeout=SLOW_MS / 3)
        assert self.texts() == texts

    def titles(self, listing="#decks"):
        return self.page.locator(f"{listing} li :is(a, b)").all_text_contents()

    def drop(self, *paths, on=None):
        files = [
            (path.name, mimetypes.guess_type(path)[0], base64.b64encode(path.read_bytes()).decode())
            for path in paths
        ]
        (on or self.page.locator("body")).evaluate(_DROP, files)

    def drop_folder(self, folder):
        """Only the browser itself can drop one."""
        session = self.page.context.new_cdp_session(self.page)
        data = {"items": [], "files": [str(folder)], "dragOperationsMask": 1}
        for kind in ("dragEnter", "dragOver", "drop"):
            session.send("Input.dispatchDragEvent", {"type": kind, "x": 9, "y": 9, "data": data})
        session.detach()

    def open(self, *paths):
        self.drop(*paths)
        self.page.locator("#editor").wait_for()

    def expect_sound(self, cards=""):
        expect(self.summary).to_contain_text(f"{cards} cards, ready")

    def row(self, number):
        return self.page.locator("#cards tbody").nth(number - 1)

    def text(self, number):
        return self.row(number).locator("textarea").first

    def texts(self):
        return self.page.locator("#cards textarea").evaluate_all("all => all.map(t => t.value)")

    def frame(self, number):
        """What the display beside that row shows, as the box's 1,024 bytes."""
        return bytes(self.row(number).locator(".shown canvas").evaluate(_FRAME))

    def printed(self, by_the_browser=False):
        """The text of each page that "Print the cards" gives, or the browser's own Print."""
        if not by_the_browser:
            self.page.evaluate("window.print = () => {}")
            self.page.locator("#print").click()
            self.page.locator("#paper figure").first.wait_for(state="attached")
        pages = pypdf.PdfReader(io.BytesIO(self.page.pdf(format="Letter"))).pages
        return [page.extract_text() for page in pages]

    def save(self, button, folder):
        with self.page.expect_download() as saving:
            self.page.locator(button).click()
        path = folder / saving.value.suggested_filename
        saving.value.save_as(path)
        return path


class TrialBox(PageBox):
    """The box that "Try it" shows. conftest.py holds its frame's clock."""

    def __init__(self, page):
        frame = page.frame_locator("#trial iframe")
        frame.locator("#hints").wait_for(state="attached")
        self.page = page.locator("#trial iframe").element_handle().content_frame()
        self.wait(750)
