from pathlib import Path

import pytest
from threadpoolctl import threadpool_limits

SHARED = Path(__file__).parents[2] / "shared"


@pytest.fixture(autouse=True, scope="session")
def isolated(tmp_path_factory):
    """No test sees a developer's downloads, and none can reach UCI."""
    with pytest.MonkeyPatch.context() as patch, threadpool_limits(1):
        patch.delenv("RBF_BANK_FULL", raising=False)
        patch.setenv("RBF_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
        patch.setenv("RBF_BANK_URL", (tmp_path_factory.mktemp("nothing") / "bank.zip").as_uri())
        yield


@pytest.fixture
def shared():
    if not SHARED.is_dir():
        pytest.skip("needs the reference files in ../shared")
    return SHARED
