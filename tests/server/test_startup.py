import platform
import subprocess
import sys

import pytest

from benchmarks.harness import ROOT


def run(program):
    subprocess.run([sys.executable, "-c", program], cwd=ROOT, check=True)


def test_importing_the_app_outside_a_server_changes_nothing():
    run("""
import gc, os, streamlit
from streamlit.runtime.app_session import AppSession
state = lambda: (dict(os.environ), gc.get_threshold(), AppSession.request_rerun)
before = state()
import rbf_ui.server.jobs
assert state() == before
""")


def test_blas_gets_one_thread_and_the_first_visitors_thread_is_not_kept():
    run("""
import numpy, threading, threadpoolctl, weakref
earlier = threading.Thread(target=threadpoolctl.threadpool_limits, args=(2,))
earlier.start(), earlier.join()
from rbf_ui.server import startup
page = threading.Thread(target=startup.tune_process)
page.start(), page.join()
page = weakref.ref(page)
assert page() is None
assert all(pool["num_threads"] == 1 for pool in threadpoolctl.threadpool_info())
""")


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="a setting of Linux")
def test_the_server_takes_no_huge_pages():
    run("""
from rbf_ui.server import startup
startup.tune_process()
assert "THP_enabled:\\t1" not in open("/proc/self/status").read()
""")
