"""A viewer without a browser, who speaks Streamlit's own protocol over a websocket."""

import asyncio
import json
import random
import time
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from urllib.parse import urlsplit

from streamlit.components.v2.bidi_component.main import _make_trigger_id
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.Common_pb2 import FileURLs
from streamlit.proto.Delta_pb2 import Delta
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.Slider_pb2 import Slider
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import ClientConnection, connect


class Viewer:
    """Opens one page, moves its sliders, does its steps and uploads files."""

    def __init__(self, socket: ClientConnection, url: str, page: str, query: str) -> None:
        self.socket, self.url, self.page, self.query = socket, url, page, query
        self.page_hash, self.errors = "", 0
        self.sliders: dict[str, Slider] = {}
        self.uploaders: dict[str, str] = {}  # label: ID, as of the last run
        self._components: dict[str, str] = {}  # key: the ID under which it sends events
        self.texts: list[str] = []  # the last run's plain text and messages
        self._fragments: dict[str, str] = {}  # widget ID: the fragment that it reruns
        self._tabs = ""
        self._cached: set[str] = set()  # large messages, which a browser is not sent again

    @classmethod
    async def open(cls, url: str, page: str, query: str = "") -> "Viewer":
        address = url.replace("http", "ws", 1) + "/_stcore/stream"
        socket = await connect(
            address, max_size=None, proxy=None, ping_interval=None, open_timeout=60
        )
        viewer = cls(socket, url, page, query)
        await viewer.rerun()
        return viewer

    async def ask(self, widget: WidgetState | None = None) -> None:
        """Ask for a run, of the whole page or after a change to a widget."""
        message = BackMsg()
        state = message.rerun_script
        state.page_name, state.page_script_hash = self.page, self.page_hash
        state.query_string = self.query
        state.cached_message_hashes.extend(self._cached)
        if widget:
            state.fragment_id = self._fragments[widget.id]
            state.widget_states.widgets.append(widget)
        await self.socket.send(message.SerializeToString())

    async def finish(self) -> None:
        """Read until a run has come to its end."""
        while True:
            answer = await self._hear()
            early = answer.script_finished == ForwardMsg.FINISHED_EARLY_FOR_RERUN
            if answer.HasField("script_finished") and not early:
                return

    async def rerun(self, widget: WidgetState | None = None) -> float:
        """Ask for a run, and give the milliseconds until it has finished."""
        started = time.perf_counter()
        await self.ask(widget)
        await self.finish()
        return 1000 * (time.perf_counter() - started)

    async def _hear(self) -> ForwardMsg:
        answer = ForwardMsg.FromString(await self.socket.recv(decode=False))
        match answer.WhichOneof("type"):
            case "new_session":
                self.texts, self.uploaders = [], {}
            case "navigation":
                self.page_hash = answer.navigation.page_script_hash
            case "page_info_changed":
                self.query = answer.page_info_changed.query_string
            case "delta":
                if answer.metadata.cacheable and answer.delta.new_element.HasField("html"):
                    self._cached.add(answer.hash)
                self._note(answer.delta)
        return answer

    def _note(self, delta: Delta) -> None:
        element = delta.new_element
        kind = element.WhichOneof("type")
        if tabs := delta.add_block.tab_container.id:
            self._tabs, self._fragments[tabs] = tabs, delta.fragment_id
        elif kind == "exception":
            self.errors += 1
        elif kind in ("text", "alert", "markdown"):
            self.texts.append(getattr(element, kind).body)
        elif kind == "slider":
            self.sliders[element.slider.label] = element.slider
            self._fragments[element.slider.id] = delta.fragment_id
        elif kind == "file_uploader":
            self.uploaders[element.file_uploader.label] = element.file_uploader.id
            self._fragments[element.file_uploader.id] = delta.fragment_id
        elif kind == "bidi_component":
            trigger = _make_trigger_id(element.bidi_component.id, "events")
            self._components[element.bidi_component.id.split("-", 2)[2]] = trigger
            self._fragments[trigger] = delta.fragment_id

    def _move(self, rng: random.Random) -> WidgetState:
        """One slider, at a random place in the middle of its range."""
        slider = rng.choice([slider for slider in self.sliders.values() if not slider.disabled])
        widget = WidgetState(id=slider.id)
        steps = round(rng.uniform(0.1, 0.7) * (slider.max - slider.min) / slider.step)
        if slider.options:
            widget.string_array_value.data.append(slider.options[steps])
        else:
            widget.double_array_value.data.append(slider.min + steps * slider.step)
        return widget

    async def slide(self, rng: random.Random) -> float:
        """Move one slider, and give the milliseconds until the answer."""
        return await self.rerun(self._move(rng))

    async def hold_key(self, seconds: float) -> None:
        """Move sliders 30 times a second, as a repeating key does, and wait for no answer."""

        async def listen() -> None:
            while True:
                await self._hear()

        listening, rng = asyncio.create_task(listen()), random.Random()
        for _ in range(round(30 * seconds)):
            await self.ask(self._move(rng))
            await asyncio.sleep(1 / 30)
        listening.cancel()

    async def send(self, key: str, name: str, text: str = "") -> float:
        """Send an event from the player or a card, and give the milliseconds until the answer."""
        events = [{"id": time.time(), "name": name, "text": text}]
        value = json.dumps([{"event": "events", "value": events}])
        return await self.rerun(WidgetState(id=self._components[key], json_trigger_value=value))

    async def open_tab(self, label: str) -> float:
        """Turn to one of the page's tabs."""
        return await self.rerun(WidgetState(id=self._tabs, string_value=label))

    async def send_file(self, name: str, content: bytes) -> FileURLs:
        """Put a file on the server, without telling the page."""
        message = BackMsg()
        message.file_urls_request.file_names.append(name)
        await self.socket.send(message.SerializeToString())
        while not (answer := await self._hear()).HasField("file_urls_response"):
            pass
        urls: FileURLs = answer.file_urls_response.file_urls[0]
        await asyncio.get_running_loop().run_in_executor(
            None, _put, self.url, urls.upload_url, name, content
        )
        return urls

    async def upload(self, name: str, content: bytes, label: str = "") -> float:
        """Give a file to the first uploader with this in its label, and wait for the result."""
        urls = await self.send_file(name, content)
        widget = WidgetState(id=next(it for text, it in self.uploaders.items() if label in text))
        widget.file_uploader_state_value.uploaded_file_info.add(
            name=name, size=len(content), file_id=urls.file_id, file_urls=urls
        )
        return await self.rerun(widget)


def _put(url: str, path: str, name: str, content: bytes) -> None:
    parts = urlsplit(url)
    connection = HTTPConnection(parts.netloc, timeout=600)
    connection.request("GET", f"{parts.path}/_stcore/health")
    with connection.getresponse() as health:
        health.read()
        token = SimpleCookie(health.headers["Set-Cookie"])["_streamlit_xsrf"].value
    head = f'--cut\r\nContent-Disposition: form-data; name="file"; filename="{name}"\r\n\r\n'
    body = [head.encode(), content, b"\r\n--cut--\r\n"]
    headers = {
        "Content-Type": "multipart/form-data; boundary=cut",
        "Content-Length": str(sum(map(len, body))),
        "Cookie": f"_streamlit_xsrf={token}",
        "X-Xsrftoken": token,
    }
    connection.request("PUT", parts.path + path, body, headers)
    status = connection.getresponse().status
    connection.close()
    if status != 204:
        raise RuntimeError(f"The upload was answered with {status}.")
