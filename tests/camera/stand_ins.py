"""Stand-ins for cameras: small JPEGs, an MJPEG server on loopback, and an rpicam-vid."""

import io
import itertools
import os
import sys
import threading
import time
from contextlib import suppress
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import numpy as np
from PIL import Image

MULTIPART = "multipart/x-mixed-replace; boundary=frame"


@cache
def jpeg(seed=0, size=(320, 240), brightest=255, **options):
    noise = np.random.default_rng(seed).integers(0, brightest, (*size[::-1], 3), np.uint8)
    Image.fromarray(noise).save(content := io.BytesIO(), "JPEG", **options)
    return content.getvalue()


def part(content):
    head = b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n" % len(content)
    return head + content + b"\r\n"


def live(shoot=None, fps=20):
    """Yields a stream's parts for ever, in time."""
    due = time.monotonic()
    for count in itertools.count():
        yield part(shoot() if shoot else jpeg(count % 2))
        due = max(due + 1 / fps, time.monotonic())
        time.sleep(max(0, due - time.monotonic()))


class Phone:
    """Answers every GET with `body()`, piece by piece. `asked` has each path and its headers."""

    def __init__(self, body=live, status=200, headers=(("Content-Type", MULTIPART),)):
        self.body, self.asked = body, []
        phone = self

        class Handler(BaseHTTPRequestHandler):
            protocol_version = "HTTP/1.1" if "Transfer-Encoding" in dict(headers) else "HTTP/1.0"

            def do_GET(self):
                phone.asked.append((self.path, self.headers))
                self.close_connection = True
                self.send_response(status)
                for header in headers:
                    self.send_header(*header)
                self.end_headers()
                with suppress(OSError):
                    for piece in phone.body():
                        self.wfile.write(piece)

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.host = f"127.0.0.1:{self._server.server_port}"
        self.address = f"http://{self.host}/video"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()


def install_rpicam(folder, monkeypatch, then):
    """Puts an rpicam-vid on the PATH that notes its id and arguments, and runs the code `then`.

    That can call `send()`, which writes one frame.
    """
    for seed in 0, 1:
        (folder / f"{seed}.jpg").write_bytes(jpeg(seed))
    program = folder / "rpicam-vid"
    program.write_text(f"""#!{sys.executable}
import os, pathlib, sys, time
folder, sent = pathlib.Path({str(folder)!r}), []
(folder / "started").write_text(" ".join([str(os.getpid()), *sys.argv[1:]]))
def send():
    sys.stdout.buffer.write((folder / f"{{len(sent) % 2}}.jpg").read_bytes())
    sent.append(sys.stdout.flush())
    time.sleep(0.05)
{then}
""")
    program.chmod(0o755)
    monkeypatch.setenv("PATH", f"{folder}{os.pathsep}{os.environ['PATH']}")


def is_running(pid):
    """Whether a process is there, and more than a zombie."""
    try:
        os.kill(pid, 0)
        stat = Path(f"/proc/{pid}/stat")
        return sys.platform != "linux" or stat.read_text().rpartition(")")[2].split()[0] != "Z"
    except (ProcessLookupError, FileNotFoundError):
        return False


def children(pid):
    """The ids of a process's children, by the module that each runs. It needs Linux."""
    found = {}
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            if int(stat.read_text().rpartition(")")[2].split()[1]) == pid:
                arguments = (stat.parent / "cmdline").read_text().strip("\0").split("\0")
                found[arguments[-1]] = int(stat.parent.name)
    return found
