"""Finds and starts a browser, for the tests and for scripts/screenshots.py."""

import fcntl
import functools
import os
import shutil
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

from playwright.sync_api import sync_playwright

# The same engine without a browser's windows around it, which opens a page in a third of the time.
SHELLS = ("chromium-headless-shell", "chrome-headless-shell")
COMMANDS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
MAC_APPS = ("Chromium", "Google Chrome")
NOT_FOUND = (
    "NO BROWSER, so the phone app was not tested. Install Chromium or Chrome (on Debian: "
    "sudo apt install chromium-headless-shell), or set TTR_BROWSER to its path."
)
# Browsers trust localhost, and offer it features that a phone on plain HTTP never gets.
TABLE_HOST = "board.test"
FLAGS = (f"--host-resolver-rules=MAP {TABLE_HOST} 127.0.0.1", "--disable-gpu", "--mute-audio")
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
# An init script, without which a script’s quick touches are taken for double touches.
FINGER = Path(__file__).with_name("finger.js")


class NoBrowserError(Exception):
    pass


def installed():
    folders = (Path("/Applications"), Path.home() / "Applications")
    apps = [str(f / f"{app}.app/Contents/MacOS/{app}") for f in folders for app in MAC_APPS]
    return next(filter(None, map(shutil.which, [*SHELLS, *COMMANDS, *apps])), None)


@functools.cache
def downloaded(path):
    """Playwright's own build. Parallel workers take turns, so that only the first fetches it."""
    with Path(__file__).open() as lock, suppress(subprocess.TimeoutExpired):
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not Path(path).exists():
            install = [sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"]
            subprocess.run(install, check=False, timeout=300)
    return path if Path(path).exists() else None


def find(playwright):
    if setting := os.environ.get("TTR_BROWSER"):
        if path := shutil.which(setting):
            return path
        raise FileNotFoundError(f"TTR_BROWSER is {setting!r}, which is not a program.")
    if path := installed() or downloaded(playwright.chromium.executable_path):
        return path
    raise NoBrowserError(NOT_FOUND)


@contextmanager
def launched():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find(playwright), args=FLAGS)
        try:
            yield browser
        finally:
            browser.close()
