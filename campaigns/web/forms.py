from collections.abc import Callable
from functools import wraps
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse

from campaigns.core.limits import count_attempt
from campaigns.core.names import valid_name
from rules.engine import LONGEST_NAME, Malformed


class NameField(forms.CharField):
    """A name under the same rules as anywhere else, and kept exactly as typed."""

    def __init__(self, label: str, **options: Any) -> None:
        attributes = {"maxlength": LONGEST_NAME, **options.pop("attrs", {})}
        super().__init__(label=label, widget=forms.TextInput(attributes), **options)

    def clean(self, value: object) -> str:
        try:
            return valid_name(value or "")
        except Malformed as error:
            raise forms.ValidationError(str(error)) from error


class NameForm(forms.Form):
    name = NameField("Your name", attrs={"autofocus": True, "autocomplete": "nickname"})


def counts_attempts(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def wrapped(request: HttpRequest, **arguments: Any) -> HttpResponse:
        if request.method == "POST":
            count_attempt(request)
        return view(request, **arguments)

    return wrapped
