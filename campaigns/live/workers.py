"""Threads for the sockets' work. On Channels' single thread, a slow campaign stalls the rest."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

from campaigns.storage.database import database_scope

T = TypeVar("T")
Args = TypeVarTuple("Args")

_workers = ThreadPoolExecutor(max_workers=8, thread_name_prefix="socket")


async def in_worker(work: Callable[[*Args], T], *args: *Args) -> T:
    return await asyncio.get_running_loop().run_in_executor(_workers, database_scope()(work), *args)
