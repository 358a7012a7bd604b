"""Record the README's animation from the real app: `python -m docs.record_animation`."""

import io

from PIL import Image

from benchmarks.harness import PLAYER, ROOT, chromium, new_page, serve, visit

SHOTS = {"/?data=spiral": range(0, 64, 3), "/width?card=best": range(22, 8, -1)}

frames = []
with serve() as server, chromium() as browser:
    page = new_page(browser)
    for address, positions in SHOTS.items():
        visit(page, server.url + address)
        page.wait_for_timeout(1000)
        for position in positions:
            page.locator(f"{PLAYER} input[type=range]").fill(str(position))
            page.evaluate("document.activeElement.blur()")
            page.wait_for_timeout(150)  # a step's verdict comes from the server
            shot = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
            frames.append(shot.resize((960, 540), Image.Resampling.LANCZOS))
palette = Image.new("RGB", (960, 1620))
for place, frame in enumerate((frames[5], frames[20], frames[-1])):
    palette.paste(frame, (0, 540 * place))
colors = palette.quantize(160, Image.Quantize.FASTOCTREE)
first, *rest = (frame.quantize(palette=colors, dither=Image.Dither.NONE) for frame in frames)
times = [*[180] * len(rest), 2500]
first.save(
    ROOT / "docs/images/playground.gif", save_all=True, append_images=rest, duration=times, loop=0
)
