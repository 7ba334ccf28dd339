"""Structured events: one JSON object a line, in data/events.jsonl."""

import json
import logging
from datetime import UTC, datetime
from logging.handlers import WatchedFileHandler
from pathlib import Path

_logger = logging.getLogger("thunhan.events")
_logger.propagate = False
_logger.setLevel(logging.INFO)


class _EventFile(WatchedFileHandler):
    def handleError(self, record: logging.LogRecord) -> None:
        """A full disk is reported by the work that it stops, not once more for every event."""


def write_to(path: Path) -> None:
    for handler in _logger.handlers:
        handler.close()
    _logger.handlers = [_EventFile(path, encoding="utf-8", errors="backslashreplace", delay=True)]


def log(event: str, **facts: object) -> None:
    now = datetime.now(UTC).isoformat(timespec="milliseconds")
    _logger.info("%s", json.dumps({"time": now, "event": event, **facts}, ensure_ascii=False, default=str))
