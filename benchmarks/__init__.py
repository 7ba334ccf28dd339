"""Measurements. Each prints ratios and figures from one run; docs/performance.md has the commands."""
