from typing import Any

from django import forms

from campaigns.core.names import Named
from rules.engine import LONGEST_NAME, Malformed, plain_errors


class NameField(forms.CharField):
    """A name under the same rules as anywhere else, and kept exactly as typed."""

    def __init__(self, label: str, **options: Any) -> None:
        attributes = {"maxlength": LONGEST_NAME, **options.pop("attrs", {})}
        super().__init__(label=label, widget=forms.TextInput(attributes), **options)

    def clean(self, value: object) -> str:
        try:
            with plain_errors():
                return Named.model_validate({"name": value or ""}).name
        except Malformed as error:
            raise forms.ValidationError(str(error)) from error


class NameForm(forms.Form):
    name = NameField("Your name", attrs={"autofocus": True, "autocomplete": "nickname"})
