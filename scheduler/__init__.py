"""Runs the queue's jobs as Luigi tasks, in supervised processes."""
