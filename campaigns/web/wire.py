"""Reading a request's JSON, and answering an error as JSON."""

from typing import IO, Any

from django.conf import settings
from rest_framework.exceptions import APIException
from rest_framework.parsers import BaseParser
from rest_framework.response import Response

from campaigns.web.errors import describe, status_of
from campaigns.web.parsing import read_json
from rules.engine import Refusal


class JsonParser(BaseParser):
    media_type = "application/json"

    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: object = None
    ) -> Any:
        return read_json(stream.read(settings.DATA_UPLOAD_MAX_MEMORY_SIZE + 1))


def error_response(error: Exception, context: object) -> Response | None:
    if isinstance(error, Refusal):
        return Response(describe(error), status=status_of(error))
    if isinstance(error, APIException):
        challenge = getattr(error, "auth_header", None)
        return Response(
            {"detail": str(error.detail), "code": error.default_code},
            status=error.status_code,
            headers={"WWW-Authenticate": challenge} if challenge else None,
        )
    return None
