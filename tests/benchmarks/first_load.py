"""What a phone with an empty cache downloads to join a game, headers and the stream included."""

from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from companion.bench.figure import HEADING, Figure
from companion.bench.games import stock
from companion.bench.server import LOOPBACK, table_server
from tests.browser import chromium

QUIET_MS = 2000
# Whatever a stream sends later than this is a heartbeat.
FIRST_MESSAGE_SECONDS = 0.5


def transferred(browser, server):
    page = browser.new_page(**chromium.PHONE)
    network, sizes = page.context.new_cdp_session(page), {}

    began = {}

    def add(event):
        """A stream never finishes, so its first message is counted as it comes, uncompressed."""
        request, time = event["requestId"], event["timestamp"]
        if time - began.setdefault(request, time) < FIRST_MESSAGE_SECONDS:
            sizes[request] = sizes.get(request, 0) + event["dataLength"]

    network.on("Network.dataReceived", add)
    network.on(
        "Network.loadingFinished", lambda e: sizes.update({e["requestId"]: e["encodedDataLength"]})
    )
    network.send("Network.enable")
    page.goto(f"http://{LOOPBACK}:{server.port}/#code={server.code}")
    page.get_by_text("Yellow").first.wait_for()
    seen = None
    while seen != len(sizes):
        seen = len(sizes)
        page.wait_for_timeout(QUIET_MS)
    return sum(sizes.values()), len(sizes)


def run():
    with (
        suppress(chromium.NoBrowserError),
        chromium.launched() as browser,
        TemporaryDirectory() as scratch,
        table_server(stock(Path(scratch))) as server,
    ):
        size, requests = transferred(browser, server)
        print(HEADING)
        print(Figure(f"A phone’s first load, {requests} requests", size / 1000, "kB", most=150))
        return
    print(chromium.NOT_FOUND)
