"""Dates are Vietnam's, whatever the server's time zone."""

from datetime import date, datetime, time
from zoneinfo import ZoneInfo

VIETNAM = ZoneInfo("Asia/Ho_Chi_Minh")


def today() -> date:
    return datetime.now(VIETNAM).date()


def start_of(day: date) -> float:
    return datetime.combine(day, time(), VIETNAM).timestamp()


def local_time(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, VIETNAM).isoformat(timespec="seconds")
