"""What a page can ask for. All are plain requests, since Safari refuses a WebSocket to a self-signed host."""

import asyncio
import json
import secrets
from contextlib import suppress
from importlib.resources import files
from pathlib import PurePath

import cv2
from aiohttp import web
from aiohttp.http import HttpProcessingError

from mackenzie_table.conversation.events import Event
from mackenzie_table.conversation.passing_books import ExportBook, ImportBook
from mackenzie_table.game.events import Note, Refusal
from mackenzie_table.running.commands import Begin, Command, ListRequest, UseMicrophone
from mackenzie_table.running.port import Port, Snapshot
from mackenzie_table.telling.sentences import of_note
from mackenzie_vision import pictures
from mackenzie_vision.arrays import Picture
from mackenzie_vision.errors import PictureError
from mackenzie_vision.sources import CameraFault
from mackenzie_web import limits
from mackenzie_web.gate import Gate, Refused
from mackenzie_web.page_camera import PageCamera
from mackenzie_web.page_sound import PageSound
from mackenzie_web.shots import CameraPreview, book_picture, close_up
from mackenzie_web.view import words
from mackenzie_web.view.listening import PageMicrophone
from mackenzie_web.view.offers import Json, Offers
from mackenzie_web.view.whole import camera_only, whole_view

_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
"""Not from `mimetypes`, which takes them from the registry on Windows, where scripts are often plain text."""
_FILES = {each.name: each for each in (files("mackenzie_web") / "static").iterdir() if each.is_file()}
_REPORTS = (
    CameraFault.PAGE_HIDDEN,
    CameraFault.PAGE_RELOADING,
    CameraFault.PAGE_SLOW,
    CameraFault.PAGE_INTERRUPTED,
    CameraFault.PAGE_FORBIDDEN,
    CameraFault.PAGE_WITHOUT_CAMERA,
)


class Routes:
    def __init__(self, port: Port | None, camera: PageCamera, sound: PageSound, task: str, leads_in: bool) -> None:
        """Without a `port` the page is only a camera, and shows the `task`.

        With `leads_in`, it shows the set-up of a game that has begun without one, until that is left or played in.
        """
        self._leads_in = leads_in
        self._port = port
        self._camera = camera
        self._sound = sound
        self._task = task
        self._closed = False
        self._shots = CameraPreview()
        self._run = secrets.token_hex(4)
        """Tells this evening's questions from those that a page may still show of the last."""
        self._version = 0
        self._news = asyncio.Event()
        self._one_tap, self._one_book = asyncio.Lock(), asyncio.Lock()

    def follow(self, loop: asyncio.AbstractEventLoop) -> None:
        def pass_on(events: list[Event], snapshot: Snapshot) -> None:
            with suppress(RuntimeError):  # The server has stopped.
                loop.call_soon_threadsafe(self._wake_pages)

        if self._port:
            self._port.subscribe(pass_on)

    def close(self) -> None:
        """Tells the waiting pages that the program ends. Call it on the server's thread."""
        self._closed = True
        self._wake_pages()

    async def answer(self, route: str, request: web.BaseRequest, gate: Gate) -> web.StreamResponse:
        match request.method, route.split("/"):
            case "GET", [""] if not request.path.endswith("/"):
                return web.Response(status=308, headers={"Location": f"{request.path}/"})
            case "GET", ["" | "index.html"]:
                html = words.written_into(_FILES["index.html"].read_text(encoding="utf-8"))
                return web.Response(text=html, content_type="text/html")
            case "GET", [name] if name in _FILES:
                return web.Response(body=_FILES[name].read_bytes(), content_type=_TYPES[PurePath(name).suffix])
            case "GET", ["state"]:
                return await self._state(request, gate)
            case "GET", ["picture"] if self._port:
                gate.page_of(request)
                return self._shots.picture(self._port.snapshot.camera)
            case "GET", ["close-up", _question] if self._port:
                return close_up(self._port.snapshot)
            case "GET", ["card", name] if self._port:
                return book_picture(self._port.snapshot, name)
            case "POST", ["tap"] if self._port:
                return await self._tap(self._port, gate.page_of(request), await _json_of(request), gate)
            case "GET", ["book"] if self._port:
                return await _export(self._port)
            case "POST", ["book"] if self._port:
                gate.page_of(request)
                return await self._import(self._port, request)
            case "POST", ["frame"]:
                return await self._frame(gate.page_of(request), request)
            case "POST", ["sound"]:
                return await self._take_sound(gate.page_of(request), request)
            case "POST", ["report"]:
                return self._report(gate.page_of(request), await _json_of(request), request, gate)
        raise Refused(404)

    def _wake_pages(self) -> None:
        self._version += 1
        self._news.set()
        self._news = asyncio.Event()

    async def _state(self, request: web.BaseRequest, gate: Gate) -> web.Response:
        page = gate.page_of(request)
        if self._port and not request.query.get("after", "").startswith(self._run):
            self._port.send(ListRequest.BOOK)  # The terminal learns by this, too, that a page has come.
            self._port.send(ListRequest.PROFILES)
        if request.query.get("after") == f"{self._run}-{self._version}":
            with suppress(TimeoutError):
                await asyncio.wait_for(self._news.wait(), limits.NO_NEWS)
        view = self._view(self._port.snapshot, page, gate)[0] if self._port else camera_only(self._task)
        gate.route_of(request)  # The key may have been renewed meanwhile, and the view holds the new one.
        served = {"run": self._run, "version": f"{self._run}-{self._version}", "closed": self._is_over}
        return web.json_response(served | {"filming": self._camera.role_of(page)} | view)

    @property
    def _is_over(self) -> bool:
        return self._closed or bool(self._port and self._port.snapshot.closed)

    def _view(self, snapshot: Snapshot, page: str, gate: Gate) -> tuple[Json, Offers]:
        offers = Offers(f"{self._run}-{snapshot.question.number}")
        return whole_view(snapshot, offers, self._recorder(page, gate), self._leads_in), offers

    def _recorder(self, page: str, gate: Gate) -> PageMicrophone:
        if page == self._sound.page:
            return PageMicrophone.THIS
        return PageMicrophone.ANOTHER if self._sound.page and gate.has_page(self._sound.page) else PageMicrophone.NONE

    def _record_through(self, page: str) -> None:
        self._sound.page = page
        self._wake_pages()

    async def _tap(self, port: Port, page: str, tap: dict[str, object], gate: Gate) -> web.Response:
        """A page can do only what is on offer now. So the second of two like taps finds nothing."""
        async with self._one_tap:
            snapshot = port.snapshot
            offers = self._view(snapshot, page, gate)[1]
            try:
                commands = offers.commands_for(tap.get("offer"), tap.get("values", {}))
            except LookupError:
                return web.json_response({"refusal": words.too_late()}, status=409)
            except ValueError as error:
                return web.json_response({"refusal": words.of_error(error)}, status=400)
            if any(isinstance(each, UseMicrophone) and each.written for each in commands):
                self._record_through(page)
            if Begin() in commands:
                self._leads_in = False
                self._wake_pages()
            for place, command in enumerate(commands):
                if refusal := _refusal_in(await _sent(port, command, None if place else snapshot.question.number)):
                    return web.json_response({"refusal": refusal}, status=409)
        return web.json_response({})

    async def _import(self, port: Port, request: web.BaseRequest) -> web.Response:
        name = "".join(filter(str.isprintable, request.query.get("name", "")))[: limits.FILE_NAME]
        async with self._one_book:
            events = await _sent(port, ImportBook(name, await _body_of(request, limits.BOOK_BYTES, limits.SLOW_BOOK)))
        if refusal := _refusal_in(events):
            return web.json_response({"refusal": refusal}, status=409)
        return web.json_response({"told": " ".join(of_note(each) for each in events if isinstance(each, Note))})

    async def _frame(self, page: str, request: web.BaseRequest) -> web.Response:
        content = await _body_of(request, limits.FRAME_BYTES)
        count, angle = _number(request, "count"), _number(request, "angle")
        if not self._camera.accepts(page, insists="insist" in request.query):
            return web.Response(status=503 if self._is_over else 409)  # With 409, it would stop being the camera.
        picture = _picture_of(content, _number(request, "width"), _number(request, "height"))
        if picture is None:
            return web.Response(status=400)
        self._camera.feed(page, count, picture, angle)
        dice = self._port.snapshot.camera.overlay.dice if self._port else []
        return web.Response(status=204, headers=self._shots.focus(picture, dice))

    async def _take_sound(self, page: str, request: web.BaseRequest) -> web.Response:
        content = await _body_of(request, limits.SOUND_BYTES)
        try:
            return web.Response(status=204 if self._sound.feed(page, content, _number(request, "rate")) else 409)
        except ValueError:
            return web.Response(status=400)

    def _report(self, page: str, told: dict[str, object], request: web.BaseRequest, gate: Gate) -> web.Response:
        fault = next((each for each in _REPORTS if each == told.get("fault")), None)
        if "speaks" in told or told.get("leaves"):
            self._sound.set_voice(page, bool(told.get("hasVoice")), bool(told.get("speaks")))
        if "microphone" in told:
            self._sound.fail(page, str(told["microphone"]))
        if told.get("offersMicrophone") and self._recorder(page, gate) is PageMicrophone.NONE:
            self._record_through(page)
        if told.get("leaves"):
            gate.forget_page(page)
        if fault and self._camera.accepts(page):
            self._camera.report(page, _number(request, "count"), fault)
        return web.Response(status=204 if self._camera.accepts(page) else 409)


def _picture_of(content: bytes, width: int, height: int) -> Picture | None:
    """A frame in the size that it had before the page shrank it, if that is given. None if it is no usable JPEG."""
    with suppress(PictureError):
        if content.startswith(b"\xff\xd8"):
            picture = pictures.decode(content, limits.FRAME_PIXELS)
            size = width or picture.shape[1], height or picture.shape[0]
            if min(size) >= limits.LEAST_FRAME_SIDE and size[0] * size[1] <= limits.FRAME_PIXELS:
                return (
                    picture
                    if size == picture.shape[1::-1]
                    else cv2.resize(picture, size, interpolation=cv2.INTER_CUBIC)
                )
    return None


async def _sent(port: Port, command: Command, question: int | None = None) -> list[Event]:
    return await asyncio.shield(asyncio.wrap_future(port.send(command, question)))


def _refusal_in(events: list[Event]) -> str:
    return next((words.of_error(event.error) for event in events if isinstance(event, Refusal)), "")


async def _export(port: Port) -> web.Response:
    for event in await _sent(port, ExportBook()):
        if isinstance(event, Note) and isinstance(content := event.facts.get("content"), bytes):
            saved_as = {"Content-Disposition": 'attachment; filename="mackenzie.cards"'}
            return web.Response(body=content, content_type="application/octet-stream", headers=saved_as)
    raise Refused(404)


async def _body_of(request: web.BaseRequest, most: int, seconds: float | None = None) -> bytes:
    if (request.content_length or 0) > most:
        raise Refused(413)
    try:
        async with asyncio.timeout(seconds or limits.SLOW_BODY):
            body = await request.clone(client_max_size=most + 1).read()
    except web.HTTPRequestEntityTooLarge:
        raise Refused(413) from None
    except TimeoutError:
        raise Refused(408) from None
    except (OSError, web.RequestPayloadError, HttpProcessingError):
        raise Refused(400) from None
    if len(body) > most:  # Versions of aiohttp differ by one byte in where they stop.
        raise Refused(413)
    return body


async def _json_of(request: web.BaseRequest) -> dict[str, object]:
    content = await _body_of(request, limits.TAP_BYTES)
    with suppress(ValueError, RecursionError):
        if isinstance(value := json.loads(content), dict):
            return value
    raise Refused(400)


def _number(request: web.BaseRequest, name: str) -> int:
    try:
        return int(request.query.get(name, "0"))
    except ValueError:
        raise Refused(400) from None
