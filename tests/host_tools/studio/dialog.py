"""The window of "Send to box", worked as its user works it."""

from pathlib import Path

from host_tools.device import repl
from tests.host_tools.studio.authoring import SLOW_MS

# How long the page knocks. A blank board never answers; a stand-in may be on a busy computer.
BLANK_S, PATIENT_S = 0.1, 30

_RUN_PYTHON = """async (code) => {
  const loaded = performance.getEntriesByType("resource").map(({ name }) => name);
  const { python } = await import(loaded.find((name) => name.includes("/python.js")));
  (await python).runPython(code);
}"""

# Gives what the window says once that has the text, or once a job has ended or asks.
_SETTLED = """(body, [text, ms]) => new Promise((resolve) => {
  let wasBusy = false;
  const end = () => (watcher.disconnect(), resolve(body.textContent));
  const look = () => {
    if (body.querySelector("progress")) wasBusy = true;
    else if (wasBusy || body.textContent.includes(text)) end();
  };
  const watcher = new MutationObserver(look);
  watcher.observe(body, { childList: true });
  setTimeout(end, ms);
  look();
})"""

_WATCH_PROGRESS = """(body) => {
  window.fractions = [];
  const note = (changes) => fractions.push(changes[0].target.position);
  new MutationObserver(note).observe(body, { subtree: true, attributeFilter: ["value"] });
}"""


class Dialog:
    def __init__(self, page):
        self.page = page
        self.body = page.locator("#sending-body")
        self.downloads = []
        page.on("download", lambda download: self.downloads.append(download))
        self.body.evaluate(_WATCH_PROGRESS)
        self.open()  # This loads the Python that `patch` changes.
        self.page.keyboard.press("Escape")
        self._run_python("patches = {}")

    def open(self):
        self.page.evaluate("document.getElementById('open-box').click()")
        self.expect("Connect to the box")

    def press(self, label, shows=None):
        named = f'button:is([aria-label^="{_escaped(label)}"], :has-text("{_escaped(label)}"))'
        self.body.locator(named).first.click()
        if shows:
            self.expect(shows)

    def pick(self, label, file, shows):
        with self.page.expect_file_chooser() as choosing:
            self.press(label)
        choosing.value.set_files(file)
        self.expect(shows)

    def expect(self, text):
        shown = self.body.evaluate(_SETTLED, [text, SLOW_MS])
        assert text in shown, shown

    def progress(self):
        """How full the bar has been, step by step, since this was last asked."""
        return [part for part in self.page.evaluate("fractions.splice(0)") if part >= 0]

    def downloaded(self):
        """The latest download, which the window must name."""
        while not self.downloads:
            self.page.wait_for_timeout(50)
        download = self.downloads.pop()
        assert download.suggested_filename in self.body.text_content()
        download.save_as(download.suggested_filename)
        return Path(download.suggested_filename)

    def patch(self, module, name, value):
        """Until `reset`, in the page's Python. `value` is code, which may use the `usual` one."""
        self._run_python(
            f"import {module} as module\n"
            f"usual = patches.setdefault((module, {name!r}), module.{name})\n"
            f"module.{name} = (lambda usual: {value})(usual)"
        )

    def knock_for(self, seconds):
        self.patch(repl.__name__, "KNOCKING_S", seconds)

    def reset(self):
        self._run_python("for place, usual in patches.items(): setattr(*place, usual)")
        self.knock_for(PATIENT_S)
        one_knock = "setattr(module, '_KNOCK_S', min(1.0, given[-1]))"  # No longer than them all.
        self.patch(repl.__name__, "_reach_repl", f"lambda *given: {one_knock} or usual(*given)")
        self.downloads.clear()

    def _run_python(self, code):
        self.page.evaluate(_RUN_PYTHON, code)


def _escaped(text):
    return text.replace("\\", "\\\\")
