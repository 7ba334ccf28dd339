"""The console and the API. Pages only show; every change goes through the API."""
