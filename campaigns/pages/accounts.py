"""Becoming a host, signing in, and a host's own settings."""

import logging
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, logout, update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import LoginView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from campaigns import accounts, leaving, lifecycle
from campaigns.access import visitor_of
from campaigns.addresses import shared_link
from campaigns.forms import NewHostForm, SignInForm
from campaigns.limits import count_attempt
from campaigns.models import Host
from rules.engine.discovery import systems
from rules.engine.refusals import NotFound, Refusal

logger = logging.getLogger(__name__)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def welcome(request: HttpRequest, code: str | None = None) -> HttpResponse:
    """Create an account and go straight to a starter campaign."""
    if request.method == "POST":
        count_attempt(request)
    if code:
        accounts.invitation_for(code)
    elif not settings.OPEN_SIGNUP:
        raise NotFound("Accounts here are by invitation. Ask a host for a link.")
    form = NewHostForm(request.POST if request.method == "POST" else None)
    game = next(iter(systems().values()))
    if form.is_valid():
        try:
            host = accounts.register(form.cleaned_data["name"], form.cleaned_data["password"], code)
        except Refusal as refusal:
            form.add_error("name", str(refusal))
        else:
            login(request, host)
            campaign = lifecycle.create(host, game.starter_title, game.slug, starter=True)
            return redirect("table", campaign.id)
    context = {"form": form, "game": game}
    return render(request, "campaigns/welcome.html", context, status=400 if form.errors else 200)


class SignIn(LoginView):
    form_class = SignInForm
    template_name = "campaigns/sign_in.html"

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        return super().get_context_data(open_signup=settings.OPEN_SIGNUP, **context)

    def post(self, request: HttpRequest, *args: str, **kwargs: Any) -> HttpResponse:
        count_attempt(request)
        return super().post(request, *args, **kwargs)

    def form_invalid(self, form: Any) -> HttpResponse:
        # Not the name, since people type their password there by mistake.
        logger.warning("A sign-in from %s failed", self.request.META["REMOTE_ADDR"])
        return super().form_invalid(form)


@never_cache
@login_required
def account(request: HttpRequest) -> HttpResponse:
    host = visitor_of(request).require_host()
    context: dict[str, object] = {}
    match request.POST.get("do"):
        case "invite":
            context["invitation"] = shared_link(request, "welcome", accounts.invite_host(host))
        case "token":
            context["token"] = accounts.new_token(host, "Made in the browser").secret
        case "revoke":
            accounts.revoke_token(host, request.POST.get("token", ""))
            return redirect("account")
        case "password" | "delete" as deed:
            count_attempt(request)
            try:
                accounts.require_password(host, request.POST.get("password", ""))
                return (_change_password if deed == "password" else _delete)(request, host)
            except Refusal as refusal:
                context["errors"] = {deed: str(refusal)}
    context["tokens"] = accounts.tokens_of(host)
    status = 400 if "errors" in context else 200
    return render(request, "campaigns/account.html", context, status=status)


def _change_password(request: HttpRequest, host: Host) -> HttpResponse:
    accounts.change_password(host, request.POST.get("new_password", ""))
    update_session_auth_hash(request, host)
    messages.info(request, "Your password is changed, and your other browsers are signed out.")
    return redirect("account")


def _delete(request: HttpRequest, host: Host) -> HttpResponse:
    leaving.delete_account(host, request.POST.get("heir", "").strip())
    logout(request)
    messages.info(request, "Your account is deleted.")
    return redirect("sign-in")
