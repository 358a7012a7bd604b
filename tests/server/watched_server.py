"""The app, and a file that always says what its process still holds of visitors' uploads."""

import gc
import json
import os
import sys
import threading
import time
import weakref
from pathlib import Path

from streamlit.web import cli

from rbf_ui.server import arrivals, sessions, uploads

REPORT = Path(os.environ["REPORT"])
frames, read = [], uploads.Upload.read


def read_and_watch(upload, *arguments, **options):
    table = read(upload, *arguments, **options)
    if upload.name == "watched.csv":
        frames.append(weakref.ref(table.frame))
        gc.freeze()  # as the warm-up does, whoever is there at the time
    return table


def report():
    most = 0
    while True:
        with uploads._counting:
            held = [len(it.content) for it in uploads._held if it.name == "watched.csv"]
        most = max(most, sum(arrivals._arriving) + sessions.unclaimed_bytes())
        state = {
            "tables": sum(frame() is not None for frame in frames),
            "files": len(held),
            "unclaimed": sessions.unclaimed_bytes(),
            "most_on_the_way": most,
        }
        REPORT.with_suffix(".new").write_text(json.dumps(state))
        REPORT.with_suffix(".new").replace(REPORT)
        time.sleep(0.02)


uploads.Upload.read = read_and_watch
sessions.SWEEP_EVERY = 0.2
threading.Thread(target=report, daemon=True).start()
cli.main(["run", "app.py", *sys.argv[1:]])
