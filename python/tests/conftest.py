import pytest


@pytest.fixture(autouse=True, scope="session")
def cache(tmp_path_factory):
    """Keep pattern databases out of the user's cache folder."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ZIGGUSAT_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield
