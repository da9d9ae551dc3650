"""Finds the faults that GTK, GLib and the sanitizers report in a program's output."""

import os
import re

from .paths import SOURCE


def get_sanitizer_environment(trace_leaks: bool) -> dict[str, str]:
    """Tracing a leak through the toolkit takes whole stacks, which more than doubles the time."""
    options = ("fast_unwind_on_malloc=0:malloc_context_size=16:exitcode=0:print_suppressions=0:"
               f"suppressions={SOURCE}/tests/workbench/leaks.supp")
    wanted = trace_leaks or os.environ.get("ITINERA_UI_LEAKS")
    return {"G_SLICE": "always-malloc", "LSAN_OPTIONS": options if wanted else "detect_leaks=0"}


def find_complaints(log: str) -> list[str]:
    """GTK's file chooser leaks by itself, so a leak counts only if our code is on its stack."""
    complaints = []
    for paragraph in log.split("\n\n"):
        if paragraph.startswith("Direct leak"):
            if re.search(r"\.\./(src|modules|include)/(?!libsanitizer|workbench/main\.c)"
                         rf"|{re.escape(str(SOURCE))}/(?!src/workbench/main\.c)", paragraph):
                complaints.append(paragraph)
        elif re.search("WARNING|CRITICAL|ERROR(?!: LeakSanitizer)|runtime error", paragraph):
            complaints.append(paragraph)
    return complaints
