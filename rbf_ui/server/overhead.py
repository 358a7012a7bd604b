"""Work that Streamlit repeats for nothing, which the smallest server cannot afford."""

from functools import cache

from streamlit import config
from streamlit.watcher import polling_path_watcher

LOOK_AT_CONFIG_EVERY = 1.0  # seconds, in place of 0.2; a shutdown waits for up to this long


def trim() -> None:
    """Read the theme once for all runs, and watch the configuration less closely."""
    config.get_options_for_section = options = cache(config.get_options_for_section)
    config.on_config_parsed(options.cache_clear, force_connect=True)
    polling_path_watcher._POLLING_PERIOD_SECS = LOOK_AT_CONFIG_EVERY  # type: ignore[misc]
