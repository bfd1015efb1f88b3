"""Chromium, and a server on the loopback address for it to read from."""

import base64
import functools
import http.server
import io
import json
import shutil
import subprocess
import threading
from pathlib import Path

from support import load_rgba

HERE = Path(__file__).resolve().parent


class Files(http.server.SimpleHTTPRequestHandler):
    extensions_map = {".js": "text/javascript", ".webp": "image/webp"}

    def log_message(self, *arguments):
        pass


def decode_picture(text):
    """Of base64, or of a data URL."""
    return load_rgba(io.BytesIO(base64.b64decode(text.split(",")[-1])))


class Browser:
    def __init__(self, folder, webgl=True):
        """Without `webgl`, Chromium draws a page for a small part of the CPU time."""
        program = shutil.which("chromium")
        if not program:
            raise RuntimeError("there is no chromium on the PATH")
        self.server = http.server.ThreadingHTTPServer(
            ("127.0.0.1", 0), functools.partial(Files, directory=folder))
        threading.Thread(target=self.server.serve_forever, daemon=True).start()
        self.driver = subprocess.Popen(
            ["node", HERE / "browser.mjs", program, f"http://127.0.0.1:{self.server.server_port}",
             *([] if webgl else ["--disable-gpu", "--disable-software-rasterizer"])],
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8")

    def close(self):
        self.driver.communicate(timeout=60)
        self.server.shutdown()
        self.server.server_close()

    def ask(self, action, **request):
        """Fails on any exception in the page, and on any file that it missed."""
        print(json.dumps({"action": action, **request}), file=self.driver.stdin, flush=True)
        answer = json.loads(self.driver.stdout.readline() or '{"faults": ["Chromium has ended"]}')
        if answer["faults"]:
            raise AssertionError(answer["faults"])
        return answer.get("value")

    def open(self, path, prelude="", **device):
        """`prelude` runs before the page's scripts. `device` has Playwright's page options."""
        self.ask("open", path=path, prelude=prelude, device=device)

    def evaluate(self, code):
        return self.ask("evaluate", code=code)

    def devtools(self, method, **parameters):
        """Sends a command of the Chrome DevTools Protocol."""
        return self.ask("devtools", method=method, parameters=parameters)

    def call(self, script, function, *arguments):
        """Runs a function of a script in this folder."""
        source = (HERE / f"{script}.js").read_text(encoding="utf-8")
        call = f"{function}(...{json.dumps(arguments)})"
        return self.ask("evaluate", code=f"(() => {{{source}\nreturn {call};}})()")

    def screenshot(self, width, height):
        return decode_picture(self.ask("screenshot",
                                       clip={"x": 0, "y": 0, "width": width, "height": height}))
