"""Edits a database as if a companion had written it so, with checksums that match."""

import sqlite3
from contextlib import closing

from companion.store.layout import FILE_NAME
from companion.store.rows import COLUMNS, Ledger, checksum


def rewrite(folder, statement, *values):
    with closing(sqlite3.connect(folder / FILE_NAME)) as link, link:
        ledger = Ledger(link)
        link.create_function("checksum", -1, checksum)
        link.execute(statement, values)
        for table, columns in COLUMNS.items():
            right = f"checksum('{table}', {', '.join(columns)})"
            changes = f"SELECT sum({right} - checksum) FROM {table}"
            ledger.totals[table] += link.execute(changes).fetchone()[0] or 0
            link.execute(f"UPDATE {table} SET checksum = {right} WHERE checksum != {right}")
        ledger.save_totals()
