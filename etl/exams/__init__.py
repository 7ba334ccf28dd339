"""Exam acquisition."""
