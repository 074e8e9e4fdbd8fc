from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.password_validation import validate_password

from campaigns.accounts import Named
from campaigns.games import systems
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


class NewHostForm(forms.Form):
    name = NameField("Your name", attrs={"autofocus": True, "autocomplete": "username"})
    password = forms.CharField(
        label="Choose a password",
        help_text="At least 8 characters. Only hosts need one: players join by link.",
        strip=False,
        max_length=1_000,
        validators=[validate_password],
        widget=forms.PasswordInput({"autocomplete": "new-password"}, render_value=True),
    )


class SignInForm(AuthenticationForm):
    username = NameField("Name", attrs={"autofocus": True, "autocomplete": "username"})

    error_messages = {
        **AuthenticationForm.error_messages,
        "invalid_login": "That name and password do not match.",
    }


class NewCampaignForm(forms.Form):
    name = NameField("Name")
    system = forms.ChoiceField(
        label="Game", choices=lambda: [(slug, game.title) for slug, game in systems().items()]
    )
    starter = forms.BooleanField(
        label="Start with a map and ready characters", required=False, initial=True
    )
    hand_dice = forms.BooleanField(label="Allow hand-entered dice", required=False)


class NameForm(forms.Form):
    name = NameField("Your name", attrs={"autofocus": True, "autocomplete": "nickname"})
