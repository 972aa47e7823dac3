"""A real `ttr-companion serve` process on loopback, with its data in a folder of the caller's."""

import json
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import httpx

PATIENCE = 60


def free_port():
    """A port left in TIME_WAIT: a server can take it, but no other worker is offered it."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        address = probe.getsockname()
        with socket.create_connection(address):
            probe.accept()[0].close()
    return address[1]


class Served:
    """Use it in a `with`. `http` is a client that holds the code; `get` and `post` answer with
    the JSON, and fail on a refusal."""

    def __init__(self, folder, *, sim=False, code="TRAINS", args=(), hosts=()):
        self.folder = Path(folder)
        self.data = self.folder / "data"
        self.code = code
        self.args = [*(["--sim"] if sim else []), *map(str, args)]
        self.folder.mkdir(parents=True, exist_ok=True)
        if hosts:
            config = self.folder / "hosts.toml"
            config.write_text(f"format = 1\nhosts = {json.dumps(list(hosts))}\n")
            self.args += ["--config", str(config)]
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.http = httpx.Client(
            base_url=self.url,
            headers={"Authorization": f"Bearer {code}"},
            timeout=PATIENCE,
            trust_env=False,
            # It speaks plain HTTP, and loading the certificates is slow.
            verify=False,
        )
        self.process = None

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()
        self.http.close()

    @property
    def console(self):
        return (self.folder / "console.txt").read_text(encoding="utf-8")

    def start(self):
        arguments = ["serve", "--data", str(self.data), "--code", self.code]
        arguments += ["--host", "127.0.0.1", "--port", str(self.port), *self.args]
        self.process = self.launch(arguments, self.folder / "console.txt")
        deadline = time.monotonic() + PATIENCE
        while self.process.poll() is None and time.monotonic() < deadline:
            with suppress(httpx.TransportError):
                self.http.get("/api/state")
                return
            time.sleep(0.05)
        self.kill()
        raise AssertionError(f"The server did not start:\n{self.console}")

    def launch(self, arguments, console):
        command = Path(sys.executable).with_name("ttr-companion")
        with console.open("a") as output:
            return subprocess.Popen([command, *arguments], stdout=output, stderr=subprocess.STDOUT)

    def kill(self):
        """As a power cut does: the process gets no chance to tidy up."""
        self.process.kill()
        self.process.wait()

    def restart(self):
        self.kill()
        self.start()

    def get(self, path):
        return accepted(self.http.get(path))

    def post(self, path, body=None):
        return accepted(self.http.post(path, json=body or {}))

    def wait_for(self, condition, path="/api/state"):
        """The first answer from `path` that meets the condition."""
        deadline = time.monotonic() + PATIENCE
        while not condition(answer := self.get(path)):
            assert time.monotonic() < deadline, f"{path} stayed at {answer}"
            time.sleep(0.05)
        return answer


def accepted(response):
    assert response.is_success, f"{response.url.path}: {response.status_code} {response.text}"
    return response.json()
