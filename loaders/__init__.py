"""Plugins that store data."""
