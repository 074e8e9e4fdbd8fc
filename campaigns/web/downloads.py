"""Sending a file from the disk a piece at a time."""

import asyncio
from collections.abc import AsyncIterator, Mapping
from pathlib import Path
from typing import IO, Any

from asgiref.sync import sync_to_async
from django.db import close_old_connections
from django.http import FileResponse, HttpRequest, HttpResponse, HttpResponseBase
from servestatic.responders import StaticFile

STREAMED = "X-Accel-Buffering"
"""Tells nginx, and our own server too, to take the answer only as fast as it is read."""


class Download(FileResponse):
    """Under ASGI, Django would read all of a FileResponse into memory before it sent any."""

    def __init__(self, file: IO[bytes], **options: Any) -> None:
        if file.seekable():
            file.seek(0)
        super().__init__(file, **options)
        self[STREAMED] = "no"
        self._file = file

    async def __aiter__(self) -> AsyncIterator[bytes]:
        # Otherwise a slow reader would keep one of the pool's connections to the end.
        await sync_to_async(close_old_connections)()
        while piece := await asyncio.to_thread(self._file.read, self.block_size):
            yield piece


def in_ranges(
    request: HttpRequest, path: Path, type: str, headers: Mapping[str, str]
) -> HttpResponseBase:
    """A file, or the part of it that a `Range` header asks for. Safari plays no other way."""
    file = StaticFile(str(path), [*headers.items(), ("Accept-Ranges", "bytes")])
    answer = file.get_response(str(request.method), request.META)
    sent = {"status": answer.status, "content_type": type, "headers": dict(answer.headers)}
    return Download(answer.file, **sent) if answer.file else HttpResponse(**sent)
