"""Who may write: whoever knows the table code, from one of our own pages."""

import hashlib
import hmac
import ipaddress
import math
from collections.abc import Callable
from functools import lru_cache
from urllib.parse import urlsplit

from fastapi import HTTPException, Request, Response

from companion.words import tr

CODE_COOKIE, SEAT_COOKIE = "ttr_table", "ttr_seat"
SEAT_HEADER = "X-Seat-Token"
GUESSES_EACH, GUESSES_IN_ALL, GUESS_WINDOW = 10, 100, 60.0
_YEAR = 365 * 24 * 3600


class Guesses:
    """Rate-limits wrong table codes, by client and in all, over the last minute.

    The same wrong code again counts once: it is a stale script, and no new guess.
    """

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._wrong: dict[tuple[str, int], float] = {}

    def check(self, client: str) -> None:
        now = self._clock()
        self._wrong = {key: at for key, at in self._wrong.items() if now - at < GUESS_WINDOW}
        own = [at for (who, _), at in self._wrong.items() if who == client]
        for times, most in (own, GUESSES_EACH), (self._wrong.values(), GUESSES_IN_ALL):
            if len(times) >= most:
                wait = math.ceil(min(times) + GUESS_WINDOW - now)
                words = tr("Too many wrong codes. Try again in {seconds} s.", seconds=wait)
                raise HTTPException(429, words, {"Retry-After": str(wait)})

    def add(self, client: str, code: str) -> None:
        self._wrong.setdefault((client, hash(code)), self._clock())


class Access:
    """Checks the table code, sent as a bearer token or proved by a cookie."""

    def __init__(self, code: str, secret: str, clock: Callable[[], float]) -> None:
        self._code = _normalised(code)
        # The cookie is an HMAC and not the code, since cookies reach other ports of this host, and
        # outlive a change of code.
        self.cookie = hmac.new(secret.encode(), self._code, hashlib.sha256).hexdigest()
        self._guesses = Guesses(clock)

    def has_cookie(self, request: Request) -> bool:
        sent = request.cookies.get(CODE_COOKIE, "")
        return hmac.compare_digest(sent.encode(), self.cookie.encode())

    def check_code(self, request: Request, code: str) -> None:
        client = request.client.host if request.client else ""
        self._guesses.check(client)
        if not hmac.compare_digest(_normalised(code), self._code):
            self._guesses.add(client, code)
            raise unauthorised(tr("That is not the table code."))

    def check_read(self, request: Request) -> None:
        """Checks a read that needs the code. Browsers send no Origin with our own pages' reads."""
        self._check(request, needs_origin=False)

    def check_write(self, request: Request) -> None:
        self._check(request, needs_origin=True)

    def _check(self, request: Request, *, needs_origin: bool) -> None:
        scheme, _, code = request.headers.get("Authorization", "").partition(" ")
        if scheme.lower() == "bearer":
            self.check_code(request, code)
        elif not self.has_cookie(request):
            raise unauthorised(
                tr("That needs the table code. Scan the join QR code, or type it in.")
            )
        else:
            check_origin(request, required=needs_origin)


def check_origin(request: Request, *, required: bool) -> None:
    origin = request.headers.get("Origin")
    if origin is None and not required:
        return
    host = request.headers.get("Host", "").lower()
    if (origin or "").lower() not in (f"http://{host}", f"https://{host}"):
        raise HTTPException(403, tr("That request did not come from the companion’s own pages."))


@lru_cache(maxsize=16)
def is_our_host(header: str, names: frozenset[str]) -> bool:
    """Says whether a Host header is an IP address, localhost or one of `names`.

    Any other name may be a stranger's site, pointed at this address (DNS rebinding).
    """
    host = host_name(header)
    try:
        if host != "localhost" and host not in names:
            ipaddress.ip_address(host)
    except ValueError:
        return False
    return True


def host_name(header: str) -> str:
    """Returns a Host header's name or address, in lower case, or "" if it has none."""
    try:
        return (urlsplit(f"//{header}").hostname or "").removesuffix(".")
    except ValueError:
        return ""


def seat_token(request: Request) -> str | None:
    return request.headers.get(SEAT_HEADER) or request.cookies.get(SEAT_COOKIE)


def set_cookie(response: Response, name: str, value: str) -> None:
    response.set_cookie(name, value, max_age=_YEAR, httponly=True, samesite="strict")


def unauthorised(words: str) -> HTTPException:
    return HTTPException(401, words, {"WWW-Authenticate": "Bearer"})


def _normalised(code: str) -> bytes:
    # Phones capitalise, and add a space after a word.
    return code.strip().casefold().encode()
