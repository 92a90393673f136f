"""Giving freed memory back to the system."""

import ctypes
import sys


def trim() -> None:
    """glibc keeps what a burst of work has freed. Other C libraries have no such call."""
    if sys.platform == "linux" and (malloc_trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        malloc_trim(ctypes.c_size_t(0))
