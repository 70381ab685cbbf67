"""A browser, the two servers of the page, and a way to play it as tests play a VirtualBox."""

import argparse
import contextlib
import functools
import http.client
import http.server
import json
import re
import shutil
import signal
import subprocess
import sys
import threading
from pathlib import Path

from playwright.sync_api import sync_playwright

from host_tools.games.twenty.driving import finish_round, start_round
from host_tools.sim.box import PRESS_MS, REST_MS
from host_tools.sim.driving import SIDES
from host_tools.sim.web import play
from host_tools.sim.web.offline import WORKER

OOPSBOX = [str(Path(sys.executable).with_name("oopsbox"))]
KEYS = {
    "north": "ArrowUp",
    "east": "ArrowRight",
    "south": "ArrowDown",
    "west": "ArrowLeft",
    "oops": "Space",
}
_FRAME_MS = 33
# The address bar's pop-ups are web pages, which take a second to load for each new context.
_POP_UPS = "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup"
# Chromium heeds only the last list of features to disable, so this repeats Playwright's.
_PLAYWRIGHTS = (
    "AimEnabled,AvoidCorsURLLoaderRestartOnRedirect,AvoidUnnecessaryBeforeUnloadCheckSync,"
    "DestroyProfileOnBrowserClose,HttpsFirstBalancedModeAutoEnable,HttpsUpgrades,LensOverlay,"
    "MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PaintHolding,PreconnectToSearch,"
    "SuppressFullscreenFromUnfocusedView,TcpPortRandomizationWin,ThirdPartyStoragePartitioning"
)
_FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
_FLAGS.append(f"--disable-features={_POP_UPS},{_PLAYWRIGHTS}")

# Painting the glows with no graphics card would cost as much as all the rest.
UNPAINTED = 'addEventListener("DOMContentLoaded", () => (document.body.style.opacity = 0));'

# Takes over the page's clock and its frames, so that a game takes no longer than its computing.
HELD_CLOCK = """
let nowMs = 0, frame = null, asked = () => {};
performance.now = () => nowMs;
Object.defineProperty(Event.prototype, "timeStamp", { get: () => nowMs });
window.requestAnimationFrame = (callback) => { frame = callback; asked(); };
window.idle = () => new Promise((resolve) => {
  asked = resolve;
  if (frame || document.querySelector("#notice button:not([hidden])")) resolve();
  else setTimeout(() => resolve(idle()), 50);
});
window.nextFrame = async (ms) => {
  await idle();
  const due = frame;
  [nowMs, frame] = [nowMs + ms, null];
  due?.();
  await idle();
};
window.passTime = async (ms) => {
  for (; ms > 0; ms -= 250) await nextFrame(Math.min(ms, 250));
};
window.pressInTurn = async (codes, msApart) => {
  for (const code of codes) {
    const event = { code, key: code === "Space" ? " " : code, bubbles: true };
    await idle();
    for (const type of ["keydown", "keyup"]) {
      document.body.dispatchEvent(new KeyboardEvent(type, event));
    }
    await passTime(msApart);
  }
};
"""

_READ_PIXELS = """(selector) => {
  const canvas = document.querySelector(selector);
  const scale = canvas.width / 128;
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  const frame = new Array(1024).fill(0);
  for (let y = 0; y < 64; y++) for (let x = 0; x < 128; x++) {
    if (data[4 * scale * (y * canvas.width + x) + 2] > 127) frame[(y >> 3) * 128 + x] |= 1 << y % 8;
  }
  return frame;
}"""


@contextlib.contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=_FLAGS)


@contextlib.contextmanager
def playing(*arguments, command=OOPSBOX, **options):
    """Runs `oopsbox play`. The process has the address that it printed as `url`."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*command, "play", *map(str, arguments)], **pipes, **options) as process:
        try:
            address = re.search(r"http://\S+", process.stdout.readline())
            assert address, process.stderr.read()
            process.url = address[0]
            yield process
        finally:
            process.send_signal(signal.SIGTERM)


@contextlib.contextmanager
def _in_a_thread(server):
    with server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_address[1]}/"
        finally:
            server.shutdown()


def serving(*arguments):
    """The server of `oopsbox play` in this process, where the box's files are built only once."""
    parser = argparse.ArgumentParser()
    play.add_arguments(parser)
    return _in_a_thread(play.server_for(parser.parse_args(["--port", "0", *map(str, arguments)])))


def hosting(folder, status_of=lambda path: 404 if WORKER in path else 200):
    """A static host that knows nothing of WebAssembly, and lets browsers keep files for an hour.

    `status_of` can refuse a path, or with None give no answer. By default it withholds the service
    worker, which would copy the whole site for every test.
    """

    class Handler(http.server.SimpleHTTPRequestHandler):
        def send_head(self):
            status = status_of(self.path)
            if status == 200:
                return super().send_head()
            if status:
                self.send_response_only(status)
                super().end_headers()
            return None

        def guess_type(self, path):
            return super().guess_type(path.replace(".wasm", ".bin"))

        def end_headers(self):
            self.send_header("Cache-Control", "max-age=3600")
            super().end_headers()

        def log_message(self, *arguments):
            pass

    handler = functools.partial(Handler, directory=folder)
    return _in_a_thread(http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler))


class Client:
    """Speaks to `oopsbox play` as its page does."""

    def __init__(self, url):
        self.host = url.split("/")[2]
        self.token = ""
        self.token = json.loads(self.ask("POST", "/open")[1])["token"]

    def ask(self, method, path, body="{}", headers=None):
        """As the page would, but for `headers`, in which None leaves one out."""
        usual = {
            "Host": self.host,
            "Origin": f"http://{self.host}",
            "Content-Type": "application/json",
            "X-Token": self.token,
        }
        sent = {name: value for name, value in (usual | (headers or {})).items() if value}
        connection = http.client.HTTPConnection(self.host, timeout=30)
        connection.request(method, path, body if method == "POST" else None, sent)
        with connection.getresponse() as response:
            self.headers = response.headers
            answer = response.status, response.read()
        connection.close()
        return answer

    def step(self, ms, *edges):
        status, body = self.ask("POST", "/step", json.dumps({"ms": ms, "edges": edges}))
        assert status == 200
        return json.loads(body)

    def tap(self, button):
        return self.step(600, (0, button, True), (0, button, False))


class PageBox:
    """The page, worked by its keys and read from what it shows."""

    def __init__(self, page, url):
        self.page = page
        self._devtools = page.context.new_cdp_session(page)
        page.add_init_script(UNPAINTED + HELD_CLOCK)
        page.goto(url)
        self.wait(750)

    def reload(self):
        self.page.reload()
        self.wait(750)

    def wait(self, ms, tick_ms=None):
        """For a frame at least, as a page has no shorter time."""
        self.page.evaluate("(ms) => passTime(ms)", max(ms, _FRAME_MS))

    def down(self, button):
        self.page.keyboard.down(KEYS[button])

    def up(self, button):
        self.page.keyboard.up(KEYS[button])

    def hold(self, button, ms):
        self.down(button)
        self.wait(ms)
        self.up(button)
        self.wait(REST_MS)

    def press(self, button, tick_ms=None):
        """Down and up in the same instant, as from a touchpad."""
        self.press_in_turn([button], PRESS_MS + REST_MS)

    def press_in_turn(self, buttons, ms_apart):
        """The key events are made in the page, which takes one call to the browser for them all."""
        keys = [KEYS[button] for button in buttons]
        self.page.evaluate("(what) => pressInTurn(...what)", [keys, ms_apart])

    def _read(self, selector, expression):
        script = f"[...document.querySelectorAll({selector!r})].map((part) => {expression})"
        return self.page.evaluate(script)

    @property
    def lines(self):
        return self._read("#hints > div", "part.textContent")

    @property
    def spoken(self):
        return self._read("#spoken p", "part.textContent")

    @property
    def text(self):
        return " ".join(self.lines)

    def pixels(self, glass):
        return bytes(self.page.evaluate(_READ_PIXELS, f"{glass} canvas"))

    @property
    def gem_lights(self):
        return self._read(".gem", "part.style.getPropertyValue('--light')")

    @property
    def gems_lit(self):
        return sum(light != "transparent" for light in self.gem_lights)

    @property
    def lamps(self):
        return dict(self._read(".side", "[part.id, part.classList.contains('lit')]"))

    @property
    def held(self):
        return self._read(".down", "part.id")

    def area(self, part):
        return self.page.evaluate(f"{part}.getBoundingClientRect().toJSON()")

    def centre(self, part):
        area = self.area(part)
        return {"x": area["x"] + area["width"] / 2, "y": area["y"] + area["height"] / 2}

    def touch(self, *buttons):
        """Put a finger on each of these at once. With none, lift them all."""
        points = [self.centre(button) | {"id": n} for n, button in enumerate(buttons)]
        kind = "touchStart" if buttons else "touchEnd"
        self._devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


def clean_round(box):
    """As in twenty.driving, with few calls to the browser."""
    start_round(box)
    box.press_in_turn(5 * list(SIDES), 80)
    finish_round(box)
