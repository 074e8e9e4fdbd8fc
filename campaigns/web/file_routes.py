"""Base classes and helpers for the routes that take or give a file."""

import json
from collections.abc import Callable
from typing import Any, TypeVar

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import TooManyFilesSent
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.http import content_disposition_header
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from pydantic import BaseModel
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.core.limits import TooLarge
from campaigns.web.routes import Error, Route
from rules.engine import Malformed

R = TypeVar("R", bound=HttpResponseBase)

WARNINGS = "Bulkhead-Warnings"
MOST_WARNINGS = 3
"""A proxy may refuse an answer whose headers pass 4 kB."""

MOST_SHOWN = 5
"""Warnings for a page travel in a cookie, which is small too."""
FILE = {"type": "string", "format": "binary"}


class TakesFile(Route):
    """Only these routes take a body of more than 1 MB."""

    parser_classes = (MultiPartParser,)
    takes_uploads = True
    takes_several = False

    def handle_exception(self, error: Exception) -> Response:
        if isinstance(error, TooManyFilesSent):
            most = settings.DATA_UPLOAD_MAX_NUMBER_FILES
            error = TooLarge(f"Send at most {most} files at once, or zip them.")
        return super().handle_exception(error)

    def uploads(self) -> "list[UploadedFile[bytes]]":
        uploads: list[UploadedFile[bytes]] = self.request.FILES.getlist("file")
        if not uploads:
            raise Malformed("Send the file as the multipart field “file”.")
        if uploads[1:] and not self.takes_several:
            raise Malformed("This address takes one file at a time.")
        return uploads

    def upload(self) -> "UploadedFile[bytes]":
        return self.uploads()[0]


class GivesFile(Route):
    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        """The address says which type of file it is, whatever the caller accepts."""
        return super().perform_content_negotiation(request, force=True)


def takes_a_file(
    name: str, gives: type[BaseModel], *, several: bool = False, status: int = 201
) -> Callable[[Any], Any]:
    field = {**FILE, "description": "Repeat the field to send several."} if several else FILE
    form = {"type": "object", "properties": {"file": field}, "required": ["file"]}
    return extend_schema(
        operation_id=name,
        request={"multipart/form-data": form},
        responses={status: gives, "4XX": Error},
    )


def gives_a_file(name: str, type: str) -> Callable[[Any], Any]:
    return extend_schema(
        operation_id=name, responses={(200, type): OpenApiTypes.BINARY, "4XX": Error}
    )


def with_warnings(response: R, warnings: list[str]) -> R:
    """A file's body has no room for them, so the first few go in a header, as a JSON list."""
    if warnings:
        response[WARNINGS] = json.dumps(warnings[:MOST_WARNINGS])
    return response


def attachment(name: str, type: str, contents: str | bytes) -> HttpResponse:
    disposition = content_disposition_header(as_attachment=True, filename=name)
    return HttpResponse(contents, content_type=type, headers={"Content-Disposition": disposition})


def show_warnings(request: HttpRequest, warnings: list[str]) -> None:
    """Show them on the next page that this browser opens."""
    for warning in warnings[:MOST_SHOWN]:
        messages.warning(request, warning)
    if len(warnings) > MOST_SHOWN:
        messages.warning(request, f"There are {len(warnings) - MOST_SHOWN:,} more such warnings.")
