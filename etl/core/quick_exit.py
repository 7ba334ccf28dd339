"""Importing this spares a process the garbage collections at its exit, which take tenths of a second."""

import atexit
import gc

atexit.register(gc.freeze)
