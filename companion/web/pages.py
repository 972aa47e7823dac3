"""The pages of the phone app. Each is `page.html`, with its styles, script and translations."""

import json
import zlib
from dataclasses import dataclass
from functools import cache
from html import escape
from pathlib import Path
from string import Template

from fastapi import Request, Response
from fastapi.responses import HTMLResponse

from companion import languages
from companion.web.language import spoken_tag
from companion.words import tr, translated

# Every language's plural form for a larger number is that of 100 + its last two digits.
_PLURALS_SENT = 200


@dataclass(frozen=True)
class Page:
    title: str
    # The folder in `static/` that holds its `main.js`.
    folder: str
    styles: tuple[str, ...]
    # Another page's folder, from which it imports.
    borrows: str | None = None

    async def serve(self, request: Request) -> Response:
        text = _filled(self, spoken_tag())
        headers = {"ETag": f'"{zlib.crc32(text):x}"', "Vary": "Accept-Language, Cookie"}
        if request.headers.get("If-None-Match") == headers["ETag"]:
            return Response(status_code=304, headers=headers)
        return HTMLResponse(text, headers=headers)

    def speaks_for(self, source: str) -> bool:
        """Whether this page may show the words in that file, named as the catalogues name it."""
        if not source.startswith("web/static/"):
            return source.endswith("edition.toml")
        folder = source.split("/")[2]
        shared = all(page.folder != folder for page in PAGES.values())
        return shared or folder in (self.folder, self.borrows)


_SCREENS, _MAP, _MARKS = "css/screens.css", "map/map.css", "photo/marks.css"
_FRAME = "sim/frame.css"
PAGES = {
    "/": Page(tr("Scoreboard"), "", (_SCREENS,)),
    "/table": Page(tr("Table screen"), "table", (_SCREENS, "table/table.css")),
    "/games": Page(tr("Past games"), "archive", (_SCREENS, _MAP, "archive/archive.css")),
    "/photo": Page(tr("Score from a photo"), "photo", (_SCREENS, _MAP, _MARKS, "photo/photo.css")),
    "/camera": Page(tr("Camera"), "camera", (_MAP, _MARKS, "camera/camera.css"), "photo"),
    "/workshop": Page(
        tr("Workshop"),
        "workshop",
        (_SCREENS, _MAP, _FRAME, "workshop/workshop.css", "workshop/ring.css"),
        "sim",
    ),
    "/trace": Page(
        tr("Trace a board"),
        "trace",
        (
            *(_SCREENS, "photo/photo.css", "trace/trace.css", "trace/screen-sizes.css"),
            *("trace/overlay.css", "trace/forms.css"),
        ),
        "photo",
    ),
    "/doctor": Page(tr("Doctor"), "doctor", ("doctor/doctor.css",), "sim"),
    "/taught": Page(tr("What was taught"), "taught", ("taught/taught.css",)),
    "/sim": Page(tr("Virtual table"), "sim", (_SCREENS, _FRAME, "sim/sim.css")),
}
_NOSCRIPT = tr("This page needs JavaScript. Turn it on and reload this page.")


@cache
def _filled(page: Page, tag: str) -> bytes:
    language = languages.language(tag)
    styles = ("css/base.css", "css/frame.css", *page.styles)
    template = Template(Path(__file__).with_name("page.html").read_text(encoding="utf-8"))
    # English: markup.
    links = [f'<link rel="stylesheet" href="/static/{path}">' for path in styles]
    return template.substitute(
        language=tag,
        title=escape(translated(page.title, language)),
        styles="\n    ".join(links),
        catalogue=_catalogue(page, tag),
        folder=page.folder,
        script=f"{page.folder}/main.js".lstrip("/"),
        noscript=escape(translated(_NOSCRIPT, language)),
    ).encode()


def _catalogue(page: Page, tag: str) -> str:
    """Writes what `lib/language.js` reads: the languages on offer, and this page's words."""
    sent: dict[str, object] = {"languages": languages.tags()}
    if tag != languages.SOURCE:
        catalogue = languages.read(tag)
        sent["plurals"] = "".join(str(catalogue.plural_form(n)) for n in range(_PLURALS_SENT))
        sent["messages"] = {
            key: forms if len(forms) > 1 else forms[0]
            for key, forms in catalogue.used_in(page.speaks_for)
        }
    # No translation may end the script element that holds it.
    return json.dumps(sent, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
