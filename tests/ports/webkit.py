"""The page in WebKit, which is Safari's engine, through its WebDriver. Run it as ./dev ports webkit."""
import base64
import functools
import glob
import http.server
import json
import os
import socket
import subprocess
import sys
import threading
import time
import unittest
import urllib.error
import urllib.request
from pathlib import Path

from views import SIZE, VIEWS, assert_alike

BUILD = Path(sys.argv.pop(1))
os.environ.update(TARN=str(BUILD / "tarn"), TARN_ODD_DISPLAY="none")
sys.path.insert(0, str(Path(__file__).parents[1] / "e2e"))
desktop, harness = __import__("desktop"), __import__("harness")  # they read that environment


class Site(http.server.SimpleHTTPRequestHandler):
    def do_GET(self):
        if self.path != "/embed":
            return super().do_GET()
        self.send_response(200)
        self.send_header("content-type", "text/html")
        self.end_headers()
        self.wfile.write(b'<!doctype html><script type="module" src="tarn.js"></script><body style="margin:0">')

    def log_message(self, *arguments):
        pass


class WebKit(desktop.WindowCase):
    def setUp(self):
        super().setUp()
        server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Site, directory=BUILD / "web"))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)
        self.site = f"http://127.0.0.1:{server.server_port}"
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        self.recording = self.folder / "none"
        self.program = subprocess.Popen(["WebKitWebDriver", f"--port={port}"], stderr=subprocess.DEVNULL, env={**os.environ, "DISPLAY": self.display})
        self.addCleanup(self.program.wait)
        self.addCleanup(self.program.terminate)
        self.driver = f"http://127.0.0.1:{port}"
        self.until(self.is_listening)
        browser = {"binary": glob.glob("/usr/lib/*/webkit2gtk-4.*/MiniBrowser")[0], "args": ["--automation"]}
        wanted = {"webkitgtk:browserOptions": browser, "timeouts": {"script": 120000}}
        self.driver += "/session/" + self.ask("/session", {"capabilities": {"alwaysMatch": wanted}})["sessionId"]
        self.addCleanup(self.ask, "", method="DELETE")

    def is_listening(self):
        try:
            return self.ask("/status")
        except urllib.error.URLError:
            return False

    def ask(self, path, body=None, method=None):
        request = urllib.request.Request(self.driver + path, None if body is None else json.dumps(body).encode(), method=method)
        try:
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=180) as reply:
                return json.load(reply)["value"]
        except urllib.error.HTTPError as error:
            self.fail(error.read().decode())

    def evaluate(self, code, *arguments):
        script = f'await customElements.whenDefined("tarn-water"); let water = document.querySelector("tarn-water"); await water?.ready; {code}'
        return self.ask("/execute/sync", {"script": f"return (async () => {{ {script} }})()", "args": arguments})

    def test_every_scene_is_drawn_as_mesa_draws_it(self):
        for name, scene, script, steps in VIEWS:
            with self.subTest(name):
                self.ask("/url", {"url": self.site + "/embed"})
                picture = self.evaluate("""
                    const [scene, script, steps, [width, height]] = arguments;
                    document.body.innerHTML = `<tarn-water paused scene="${scene}" style="width:${width}px;height:${height}px">`;
                    water = document.body.firstChild;
                    await water.ready;
                    water.run(script);
                    water.step(steps);
                    const canvas = water.shadowRoot.querySelector("canvas");
                    // A canvas can be read only in the frame that draws it. Shaders and art come first.
                    const draw = () => new Promise((done) => (water.step(0), requestAnimationFrame(() => done(canvas.toDataURL()))));
                    for (let last, same = 0; ; ) {
                        const picture = await draw();
                        same = picture === last && picture.length > 9000 ? same + 1 : 0;
                        last = picture;
                        if (same === 4) return picture;
                        await new Promise((done) => setTimeout(done, 200));
                    }""", scene, script, steps, SIZE)
                (self.folder / "webkit.png").write_bytes(base64.b64decode(picture.split(",")[1]))
                wanted = self.render(steps, scene, script=script, size="{}x{}".format(*SIZE))
                assert_alike(self, name, harness.pixels(self.folder / "webkit.png"), wanted)

    def test_the_mesh_can_be_stirred_and_work_outlasts_a_reload(self):
        self.ask("/url", {"url": self.site + "/?behaviour=foam&damping=0.6&do=camera 0 80 1100"})
        self.evaluate("")
        self.assertEqual(self.evaluate("return water.heights().some((height, i) => i % 128 < 50 && Math.abs(height) > 1)"), False)
        moves = [{"type": "pointerMove", "x": x, "y": 250, "duration": 200} for x in (330, 300, 270)]
        self.ask("/actions", {"actions": [{"type": "pointer", "id": "mouse", "actions": moves}]})
        self.until(lambda: self.evaluate("return water.heights().some((height, i) => i % 128 < 50 && Math.abs(height) > 1)"))
        self.evaluate('water.run("wall 10 20 90 20 1.5")')
        time.sleep(0.5)
        self.ask("/refresh", {})
        self.assertIn(["do", "wall 10 20 90 20 1.5"], self.evaluate("return water.link().link"))


unittest.main()
