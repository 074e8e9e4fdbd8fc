"""Host accounts, their invitations and their API tokens."""

import logging
from datetime import timedelta

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX, make_password
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.utils import timezone

from campaigns import credentials
from campaigns.codes import digest, new_secret
from campaigns.database import transacting
from campaigns.models import Credential, Host, HostInvitation
from campaigns.play import store
from rules.engine.refusals import Malformed, NotAllowed, NotFound, Refusal, plain_errors
from rules.engine.values import Name, Value

INVITATION_LIFE = timedelta(days=7)

logger = logging.getLogger(__name__)


class Named(Value):
    name: Name


def named(name: str) -> Host:
    """The account of that name. A new one has no password, and works by token alone."""
    with plain_errors():
        name = Named(name=name).name
    return Host.objects.get_or_create(name=name, defaults={"password": make_password(None)})[0]


def first_invitation() -> str | None:
    """A fresh one-time code for the operator, for as long as nobody can sign in."""
    HostInvitation.objects.filter(invited_by=None).delete()
    if Host.objects.exclude(password__startswith=UNUSABLE_PASSWORD_PREFIX).exists():
        return None
    return invite_host(None)


def invite_host(by: Host | None) -> str:
    code = new_secret()
    HostInvitation.objects.create(digest=digest(code), invited_by=by)
    return code


def invitation_for(code: str) -> HostInvitation:
    fresh = HostInvitation.objects.filter(created__gt=timezone.now() - INVITATION_LIFE)
    invitation = fresh.filter(digest=digest(code)).first()
    if invitation is None:
        raise NotFound("This link has been used or has expired. Sign in, or ask for a new one.")
    return invitation


def register(name: str, password: str, code: str | None) -> Host:
    """Create an account. The operator's first link may also give a token-only one a password."""
    hashed = make_password(password)
    with transacting():
        invitation = invitation_for(code) if code else None
        host = Host.objects.filter(name=name).first()
        by_operator = invitation is not None and invitation.invited_by is None
        if host and (host.has_usable_password() or not by_operator):
            raise Refusal("That name is taken.")
        host = host or Host(name=name)
        host.password = hashed
        host.save()
        # Another process may have used it meanwhile.
        if invitation and not invitation.delete()[0]:
            raise Refusal("This link has just been used.")
    logger.info("%s has an account", host.name)
    return host


def require_password(host: Host, password: str) -> None:
    """An account that works by token alone has none to give."""
    if host.has_usable_password() and not host.check_password(password):
        raise NotAllowed("That is not your password.")


def change_password(host: Host, password: str) -> None:
    """Which signs out every browser of theirs."""
    try:
        validate_password(password)
    except ValidationError as error:
        raise Malformed(" ".join(error.messages)) from error
    host.set_password(password)
    with transacting():
        host.save(update_fields=["password"])
    logger.info("The password of %s is changed", host.name)


def reset_password(host: Host) -> str:
    password = new_secret()
    change_password(host, password)
    return password


def tokens_of(host: Host) -> QuerySet[Credential]:
    return host.credentials.order_by("created")


def new_token(host: Host, label: str) -> credentials.Issued:
    return credentials.issue(Credential.Kind.TOKEN, host=host, label=label)


def revoke_token(host: Host, id: str) -> None:
    if not tokens_of(host).filter(id=id).delete()[0]:
        raise NotFound("There is no such token.")
    for seat in host.seats.filter(campaign__deleted=None):
        with store.writing(seat.campaign_id) as ledger:
            ledger.administer("revoke_token", seat.id)
