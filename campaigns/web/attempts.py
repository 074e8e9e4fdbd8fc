"""Counting the forms that anyone may send, before any work is done for them."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse

from campaigns.core.limits import count_attempt


def counts_attempts(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def wrapped(request: HttpRequest, **arguments: Any) -> HttpResponse:
        if request.method == "POST":
            count_attempt(request)
        return view(request, **arguments)

    return wrapped
