"""Plugins that change data."""
