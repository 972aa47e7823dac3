"""Work that every server would repeat. Importing this does it once, for all that are forked."""

import gc

import companion.cli.serve
import companion.web.sim  # noqa: F401
import tests.browser.forked  # noqa: F401
from companion import editions
from companion.geometry.arrange import layout

for edition in editions.ids():
    if board := editions.load(edition).board:
        layout(board)

gc.freeze()
