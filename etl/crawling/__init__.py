"""Polite, guarded fetching with Scrapy, and reading what is fetched."""
