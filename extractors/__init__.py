"""Plugins that bring data in."""
