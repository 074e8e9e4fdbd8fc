"""Becoming a host, signing in, a host's own settings, and anyone's list of devices."""

import logging

from django.conf import settings
from django.contrib import messages
from django.contrib.humanize.templatetags.humanize import naturaltime
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from campaigns.accounts import browsers, devices, hosts, leaving
from campaigns.accounts.forms import NewHostForm, SignInForm
from campaigns.core import credentials
from campaigns.core.access import visitor_of
from campaigns.core.games import systems
from campaigns.core.limits import count_attempt
from campaigns.core.models import Host
from campaigns.core.names import valid_name
from campaigns.play import lifecycle
from campaigns.web.addresses import shared_link
from campaigns.web.forms import counts_attempts
from campaigns.web.idempotency import acts_once
from rules.engine import NotFound, Refusal

logger = logging.getLogger(__name__)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@counts_attempts
@acts_once
def welcome(request: HttpRequest, code: str | None = None) -> HttpResponse:
    """Create an account and go straight to a starter campaign."""
    if code:
        hosts.invitation_for(code)
    elif not settings.OPEN_SIGNUP:
        raise NotFound("Accounts here are by invitation. Ask a host for a link.")
    form = NewHostForm(request.POST if request.method == "POST" else None)
    game = next(iter(systems().values()))
    if form.is_valid():
        try:
            host = hosts.register(form.cleaned_data["name"], form.cleaned_data["password"], code)
        except Refusal as refusal:
            form.add_error("name", str(refusal))
        else:
            campaign = lifecycle.create(host, game.starter_title, game.slug, starter=True)
            response = redirect("table", campaign.id)
            browsers.sign_in(request, response, host)
            return response
    context = {"form": form, "game": game}
    return render(request, "campaigns/welcome.html", context, status=400 if form.errors else 200)


@never_cache
@counts_attempts
@acts_once
def sign_in(request: HttpRequest) -> HttpResponse:
    form = SignInForm(request, request.POST if request.method == "POST" else None)
    wanted = request.POST.get("next", request.GET.get("next", ""))
    is_ours = wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, None)
    if form.is_valid():
        response = HttpResponseRedirect(wanted if is_ours else reverse("lobby"))
        browsers.sign_in(request, response, form.get_user())
        return response
    if form.is_bound:
        # Not the name, since people type their password there by mistake.
        logger.warning("A sign-in from %s failed", request.META["REMOTE_ADDR"])
    context = {"form": form, "next": wanted, "open_signup": settings.OPEN_SIGNUP}
    return render(request, "campaigns/sign_in.html", context)


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    response = redirect("lobby")
    browsers.sign_out(request, response)
    return response


@never_cache
@acts_once
def account(request: HttpRequest) -> HttpResponse:
    if request.method != "POST" and visitor_of(request).host is None:
        return to_sign_in(request)
    host = visitor_of(request).require_host()
    context: dict[str, object] = {}
    match request.POST.get("do"):
        case "invite":
            code = hosts.invite_host(host).secret
            context["invitation"] = shared_link(request, "welcome", code)
        case "token":
            label = valid_name(request.POST.get("label") or "Made in the browser")
            context["token"] = hosts.new_token(host, label).secret
        case "password" | "delete" as action:
            count_attempt(request)
            try:
                hosts.require_password(host, request.POST.get("password", ""))
                return (_change_password if action == "password" else _delete)(request, host)
            except Refusal as refusal:
                context["errors"] = {action: str(refusal)}
    status = 400 if "errors" in context else 200
    return render(request, "campaigns/account.html", context, status=status)


def to_sign_in(request: HttpRequest) -> HttpResponse:
    if reason := credentials.why_ended(visitor_of(request).secret):
        messages.info(request, reason)
    query = {} if request.path == reverse("lobby") else {"next": request.path}
    return redirect(reverse("sign-in", query=query))


def _change_password(request: HttpRequest, host: Host) -> HttpResponse:
    password, keep_tokens = request.POST.get("new_password", ""), "keep_tokens" in request.POST
    own = visitor_of(request).secret
    hosts.change_password(host, password, sparing=own, keep_tokens=keep_tokens)
    revoked = "links" if keep_tokens else "links and tokens"
    messages.info(
        request,
        f"Your password is changed. Your other devices are signed out, and your {revoked} revoked.",
    )
    response = redirect("account")
    browsers.renew_secret(request, response)
    return response


def _delete(request: HttpRequest, host: Host) -> HttpResponse:
    leaving.delete_account(host, request.POST.get("heir", "").strip())
    messages.info(request, "Your account is deleted.")
    response = redirect("sign-in")
    browsers.sign_out(request, response)
    return response


@never_cache
@acts_once
def device_list(request: HttpRequest) -> HttpResponse:
    visitor = visitor_of(request)
    visitor.require_known()
    if request.method != "POST":
        listed = devices.listed(visitor)
        rows = [
            (each, naturaltime(each.created), each.last_used and naturaltime(each.last_used))
            for each in listed
        ]
        context = {"rows": rows, "has_others": not all(each.current for each in listed)}
        return render(request, "campaigns/devices.html", context)

    if "others" in request.POST:
        devices.revoke_others(visitor)
        messages.info(request, "Every other device is signed out, and no link or token works.")
        return redirect("devices")
    id = request.POST.get("credential", "")
    devices.revoke_one(visitor, id)
    if any(each.id == id for each in visitor.credentials):
        return redirect("lobby")
    messages.info(request, "Done. It no longer works.")
    return redirect("devices")
