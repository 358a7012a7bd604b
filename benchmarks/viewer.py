"""A viewer without a browser, who speaks Streamlit's own protocol over a websocket."""

import random
import time
from typing import Any

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect


class Viewer:
    """Opens one page and moves its sliders."""

    def __init__(self, socket: ClientConnection, page: str, query: str) -> None:
        self.socket, self.page, self.query = socket, page, query
        self.page_hash, self.fragment, self.errors = "", "", 0
        self.sliders: dict[str, Any] = {}

    @classmethod
    async def open(cls, url: str, page: str, query: str) -> "Viewer":
        address = url.replace("http", "ws", 1) + "/_stcore/stream"
        socket = await connect(
            address, max_size=None, proxy=None, ping_interval=None, open_timeout=60
        )
        viewer = cls(socket, page, query)
        await viewer.rerun(BackMsg())
        return viewer

    async def rerun(self, message: BackMsg) -> float:
        """Ask for a run, and give the milliseconds until it has finished."""
        state = message.rerun_script
        state.page_name, state.page_script_hash = self.page, self.page_hash
        state.query_string, started = self.query, time.perf_counter()
        await self.socket.send(message.SerializeToString())
        while True:
            answer = ForwardMsg.FromString(await self.socket.recv(decode=False))
            match answer.WhichOneof("type"):
                case "navigation":
                    self.page_hash = answer.navigation.page_script_hash
                case "page_info_changed":
                    self.query = answer.page_info_changed.query_string
                case "delta":
                    element = answer.delta.new_element
                    self.errors += element.HasField("exception")
                    if element.HasField("slider"):
                        self.sliders[element.slider.label] = element.slider
                        self.fragment = answer.delta.fragment_id
                case "script_finished" if (
                    answer.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN
                ):
                    return 1000 * (time.perf_counter() - started)

    async def slide(self, rng: random.Random) -> float:
        """Move one slider to a random place in the middle of its range."""
        slider, message = rng.choice(list(self.sliders.values())), BackMsg()
        message.rerun_script.fragment_id = self.fragment
        widget = message.rerun_script.widget_states.widgets.add(id=slider.id)
        steps = round(rng.uniform(0.1, 0.7) * (slider.max - slider.min) / slider.step)
        if slider.options:
            widget.string_array_value.data.append(slider.options[steps])
        else:
            widget.double_array_value.data.append(slider.min + steps * slider.step)
        return await self.rerun(message)
