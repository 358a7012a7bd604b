import os
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import Error, expect

from benchmarks import harness
from tests.browser.visitor import Visitor

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def browser():
    started = False
    try:
        with harness.chromium() as chromium:
            started = True
            yield chromium
    except Error:
        if started or os.environ.get("CI"):
            raise
        pytest.skip("needs Chromium: on the PATH, in RBF_CHROMIUM, or from `playwright install`")


@pytest.fixture(scope="session")
def server(browser):
    with harness.serve() as running:
        yield running
        assert "Traceback" not in running.log(), running.log()
        assert "deprecat" not in running.log().lower(), running.log()


@pytest.fixture
def visit(browser, server):
    """Opens an address as a new visitor, who must meet no error and ask no other host."""
    visitors = []

    def open_address(address, **options):
        visitors.append(visitor := Visitor(harness.new_page(browser, **options)))
        if address:
            visitor.open(server.url + address if address.startswith("/") else address)
        return visitor

    yield open_address
    for visitor in visitors:
        exceptions = visitor.page.get_by_test_id("stException").all_inner_texts()
        visitor.page.context.close()
        assert exceptions + visitor.complaints == []
        assert {urlsplit(url).hostname for url in visitor.requests} <= {"127.0.0.1", None}
