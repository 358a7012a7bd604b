"""The two scripts that a browser needs, prepared so that the first picture comes quickly."""

import json
import re
from functools import cache
from importlib.util import find_spec
from pathlib import Path

WEB = Path(__file__).parent / "web"
PLOTLY = Path(str(getattr(find_spec("plotly"), "origin", ""))).parent / "package_data"

# plotly.js is correct with or without each of these, so a release that one misses is only slower.
QUICK_START = {
    # Its many kinds of chart start up when `web/plot.js` first needs them, not all at once.
    rb"\.register\(\[((?:[\w$]+\(\),){30,}[\w$]+\(\))\]\)": lambda found: (
        b".unregistered=[%b]" % found[1].replace(b"()", b"")
    ),
    # Outside the module wrapper and in a plain function, it is compiled off the main thread.
    rb"(?s)\(\s*function\(root, factory\).*?\(\) => \{(.*)return Plotly;\s*\}\)\);": rb"\1",
    rb"var Plotly=\(\(\)=>\{": b"var Plotly=(function(){",
}


@cache
def read(name: str) -> str:
    """One of the player's files."""
    return (WEB / name).read_text(encoding="utf-8")


@cache
def bootstrap_script() -> str:
    """The script that fetches the others. It travels with every rerun, so it goes lean."""
    return re.sub(r"(?m)^ *(//.*\n|/\*\*.*\n)?| // .*", "", read("bootstrap.js"))


def player_script() -> str:
    """The player's modules and styles as one module, which takes one request."""
    names = sorted(path.name for path in WEB.glob("*.js") if path.name != "bootstrap.js")
    code = re.sub(r"(?ms)^import .*?;\n", "", "\n".join(map(read, names)))
    return (
        f'{code}\ndocument.head.append(element("style", {{}}, {json.dumps(read("player.css"))}));'
    )


def plotly_script() -> bytes:
    """plotly.js, from the `plotly` package."""
    code = (PLOTLY / "plotly.min.js").read_bytes()
    for pattern, replacement in QUICK_START.items():
        code = re.sub(pattern, replacement, code, count=1)  # type: ignore[call-overload]
    return code
