"""Small logs written case by case, for tests that know the right answer."""

from datetime import datetime, timedelta
from itertools import count

from harness import write_csv

START = datetime(2026, 3, 2, 12)


def at(seconds=0, days=0):
    return START + timedelta(seconds=seconds, days=days)


class HandLog:
    def __init__(self):
        self.impressions, self.clicks, self.events = [], [], []
        self.ids = count()

    def search(self, query, docs="abc", first=1, **columns):
        """Logs one list, by default for a new request, session and user; returns its request id."""
        number = next(self.ids)
        request = {
            "request_id": f"r{number}",
            "query": query,
            "shown_at": at(),
            "session_id": f"s{number}",
            "user_id": f"u{number}",
        } | columns
        self.impressions += [
            request | {"doc_id": doc, "position": position}
            for position, doc in enumerate(docs, first)
        ]
        return request["request_id"]

    def click(self, request, doc, seconds=1, days=0, **columns):
        click = {"request_id": request, "doc_id": doc, "clicked_at": at(seconds, days)}
        self.clicks.append(click | columns)

    def event(self, request, kind, seconds, days=0, **columns):
        event = {"request_id": request, "event_type": kind, "occurred_at": at(seconds, days)}
        self.events.append(event | columns)

    def write(self, folder):
        feeds = {"impressions": self.impressions, "clicks": self.clicks, "events": self.events}
        return {
            name: str(write_csv(folder / f"{name}.csv", rows))
            for name, rows in feeds.items()
            if rows
        }
