"""Files on their way to the server: they stay in memory, and large ones arrive in turns."""

import asyncio
import os

from starlette.datastructures import FormData, UploadFile
from starlette.exceptions import HTTPException
from starlette.formparsers import MultiPartParser
from streamlit import config
from streamlit.config_option import ConfigOption

from rbf_core.tables.limits import MEGABYTE, Limits
from rbf_ui.server import sessions

OPTION = "server.maxUploadSize"
SLACK = 2 * MEGABYTE  # small files pass a largest one that is arriving slowly
LONGEST_ARRIVAL = 300.0  # seconds, after which a stalled upload gives up its turn

_parse = getattr(MultiPartParser.parse, "original", MultiPartParser.parse)
_arriving: list[int] = []  # used only by the server's event loop


def prepare() -> int:
    """Make the web server ready for uploads, and give the size of the largest, in megabytes.

    A host may set that size in Streamlit's way or in ours. If in both, the smaller one counts.
    """
    if _set_by_host():
        os.environ.setdefault("RBF_MAX_MEGABYTES", str(config.get_option(OPTION)))
    megabytes = Limits.from_environment().megabytes
    if not _set_by_host():
        config.set_option(OPTION, megabytes, ConfigOption.STREAMLIT_DEFINITION)
    # The web server would otherwise spool any upload past 1 MB to a temporary file.
    MultiPartParser.spool_max_size = 2 * config.get_option(OPTION) * MEGABYTE
    _parse_in_turn.original = _parse  # type: ignore[attr-defined]
    MultiPartParser.parse = _parse_in_turn  # type: ignore[method-assign, assignment]
    return min(megabytes, int(config.get_option(OPTION)))


def _set_by_host() -> bool:
    in_a_file = config.get_where_defined(OPTION).endswith("config.toml")
    as_shipped = in_a_file and config.get_option(OPTION) == Limits.megabytes
    return config.is_manually_set(OPTION) and not as_shipped


async def _parse_in_turn(parser: MultiPartParser) -> FormData:
    """Until a request is read, its bytes wait on the visitor's computer."""
    largest = config.get_option(OPTION) * MEGABYTE
    size = min(int(parser.headers.get("content-length", largest)), largest)
    while size + sum(_arriving) + sessions.unclaimed_bytes() > largest + SLACK:
        await asyncio.sleep(0.1)
    _arriving.append(size)
    try:
        async with asyncio.timeout(LONGEST_ARRIVAL):
            form: FormData = await _parse(parser)
    except TimeoutError:
        raise HTTPException(408, "The upload took too long.") from None
    finally:
        _arriving.remove(size)
    for part in form.values():
        if isinstance(part, UploadFile):  # a buffer that fits exactly is then read with no copy
            part.file._file.getvalue()  # type: ignore[attr-defined]
    return form
