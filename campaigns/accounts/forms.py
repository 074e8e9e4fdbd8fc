from django import forms
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.password_validation import validate_password

from campaigns.web.forms import NameField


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
