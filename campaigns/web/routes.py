"""The base class of every REST route, and helpers that describe it in the OpenAPI schema."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, partial
from typing import Any, TypeVar, cast

from django.http import HttpResponse, QueryDict
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import OpenApiParameter, extend_schema
from pydantic import BaseModel, create_model
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.core.access import Visitor
from campaigns.web.idempotency import once, require_plain_key
from rules.engine import Json, plain_errors

M = TypeVar("M", bound=BaseModel)
Handler = TypeVar("Handler", bound=Callable[..., Response])

KEY = OpenApiParameter(
    "Idempotency-Key", str, "header", description="A repeat with this key acts only once."
)


class Error(BaseModel):
    detail: str
    code: str


class RouteSchema(AutoSchema):
    def get_override_parameters(self) -> list[Any]:
        takes_a_key = self.method == "POST" and getattr(self.view, "keeps_receipts", False)
        return [*super().get_override_parameters(), *([KEY] if takes_a_key else [])]


class Route(APIView):
    schema = RouteSchema()
    keeps_receipts = True
    """Whether a POST with an `Idempotency-Key` goes through `once`."""

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        if self.keeps_receipts and request.headers.get(KEY.name) and hasattr(self, "post"):
            # DRF looks the handler up after this, and has no hook around it.
            self.post: Callable[..., HttpResponse] = partial(self._post_once, self.post)

    def _post_once(
        self, post: Callable[..., HttpResponse], request: Request, **arguments: Any
    ) -> HttpResponse:
        def respond() -> HttpResponse:
            response = post(request, **arguments)
            if isinstance(response, Response):
                self.finalize_response(request, response).render()
            return response

        key = request.headers[KEY.name]
        require_plain_key(key)
        return once(request._request, key, respond)

    @property
    def visitor(self) -> Visitor:
        return cast("Visitor", self.request.auth)

    def body(self, shape: type[M]) -> M:
        with plain_errors():
            return shape.model_validate(self.request.data or {})

    def query(self, shape: type[M]) -> M:
        return read_query(self.request.query_params, shape)


def read_query(query: QueryDict, shape: type[M]) -> M:
    """An empty value counts as not given, since that is how a form sends it."""
    with plain_errors():
        return shape.model_validate({name: value for name, value in query.items() if value})


def documented(
    name: str,
    gives: type[BaseModel] | None,
    *,
    takes: type[BaseModel] | None = None,
    status: int = 200,
    parameters: Sequence[OpenApiParameter] = (),
) -> Callable[[Handler], Handler]:
    responses: Mapping[Any, Any] = {status if gives else 204: gives, "4XX": Error}
    return extend_schema(
        operation_id=name, request=takes, responses=responses, parameters=parameters
    )


@cache
def list_of(shape: type[BaseModel]) -> type[BaseModel]:
    results: Any = list[shape]  # type: ignore[valid-type]
    return create_model(f"{shape.__name__}List", results=(results, ...), next=(str | None, ...))


def reply(body: BaseModel, status: int = 200) -> Response:
    return Response(body.model_dump(mode="json"), status=status)


def listing(results: Iterable[BaseModel | Json]) -> Response:
    items = [
        each.model_dump(mode="json") if isinstance(each, BaseModel) else each for each in results
    ]
    return Response({"results": items, "next": None})
