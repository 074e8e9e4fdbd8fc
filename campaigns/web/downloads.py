"""Sending a file from the disk a piece at a time."""

import asyncio
from collections.abc import AsyncIterator
from typing import IO, Any

from asgiref.sync import sync_to_async
from django.db import close_old_connections
from django.http import FileResponse

STREAMED = "X-Accel-Buffering"
"""Tells nginx, and our own server too, to take the answer only as fast as it is read."""


class Download(FileResponse):
    """Under ASGI, Django would read all of a FileResponse into memory before it sent any."""

    def __init__(self, file: IO[bytes], **options: Any) -> None:
        file.seek(0)
        super().__init__(file, **options)
        self[STREAMED] = "no"
        self._file = file

    async def __aiter__(self) -> AsyncIterator[bytes]:
        # Otherwise a slow reader would keep one of the pool's connections to the end.
        await sync_to_async(close_old_connections)()
        while piece := await asyncio.to_thread(self._file.read, self.block_size):
            yield piece
