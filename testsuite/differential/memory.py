"""Keeps what stock GCC did, which no change to the plugin alters."""

import json
import sqlite3
from collections.abc import Callable
from contextlib import closing
from typing import Any

from harness.debian import CACHE


def remembered(key: str, compute: Callable[[], Any]) -> Any:
    """`compute` gives something that JSON can hold."""
    CACHE.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(CACHE / "stock.sqlite", 600, isolation_level=None)) as store:
        store.execute("PRAGMA synchronous = OFF")
        store.execute("CREATE TABLE IF NOT EXISTS known (key TEXT PRIMARY KEY, value TEXT)")
        for (value,) in store.execute("SELECT value FROM known WHERE key = ?", [key]).fetchall():
            return json.loads(value)
        value = compute()
        store.execute("INSERT OR REPLACE INTO known VALUES (?, ?)", [key, json.dumps(value)])
        return value
