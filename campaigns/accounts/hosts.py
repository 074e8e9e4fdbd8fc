"""Host accounts, their invitations and their API tokens."""

import logging

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX, make_password
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db.models import QuerySet

from campaigns.accounts import devices
from campaigns.accounts.revoking import close_sockets, revoke
from campaigns.core import credentials
from campaigns.core.codes import digest, new_secret
from campaigns.core.credentials import Kind
from campaigns.core.models import Credential, Host
from campaigns.core.names import valid_name
from campaigns.storage.database import transacting
from rules.engine import Malformed, NotAllowed, NotFound, Refusal

logger = logging.getLogger(__name__)


def named(name: str) -> Host:
    """The account of that name. A new one has no password, and works by token alone."""
    name = valid_name(name)
    return Host.objects.get_or_create(name=name, defaults={"password": make_password(None)})[0]


def first_invitation() -> str | None:
    """A fresh one-time code for the operator, for as long as nobody can sign in."""
    Credential.objects.filter(kind=Kind.HOST_INVITATION, host=None).delete()
    if Host.objects.exclude(password__startswith=UNUSABLE_PASSWORD_PREFIX).exists():
        return None
    return invite_host(None).secret


def invite_host(by: Host | None) -> credentials.Issued:
    with transacting():
        return credentials.issue(Kind.HOST_INVITATION, host=by)


def invitation_for(code: str) -> Credential:
    invitation = credentials.matching(Kind.HOST_INVITATION, code).first()
    if invitation is None:
        raise NotFound(
            "This link has been used or revoked, or has expired. Sign in, or ask for a new one."
        )
    return invitation


def register(name: str, password: str, code: str | None) -> Host:
    """Create an account. The operator's first link may also give a token-only one a password."""
    hashed = make_password(password)
    with transacting():
        invitation = invitation_for(code) if code else None
        host = Host.objects.filter(name=name).first()
        by_operator = invitation is not None and invitation.host is None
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


def change_password(
    host: Host, password: str, *, sparing: str = "", keep_tokens: bool = False
) -> None:
    """Also revokes every credential of the account and its seats, except the secret `sparing`.

    An account's first password leaves its tokens, which have been its only way in.
    """
    try:
        validate_password(password)
    except ValidationError as error:
        raise Malformed(" ".join(error.messages)) from error
    others = devices.of_account(host).exclude(digest=digest(sparing))
    if keep_tokens or not host.has_usable_password():
        others = others.exclude(kind=Kind.TOKEN, host=host)
    host.set_password(password)
    with transacting():
        host.save(update_fields=["password"])
        ended = credentials.end(others, f"The password of {host.name} was changed.")
    close_sockets(ended)
    logger.info("The password of %s is changed", host.name)


def reset_password(host: Host, *, keep_tokens: bool = False) -> str:
    password = new_secret()
    change_password(host, password, keep_tokens=keep_tokens)
    return password


def issued_by(host: Host, kind: Kind) -> QuerySet[Credential]:
    return credentials.live().filter(host=host, kind=kind).order_by("created")


def new_token(host: Host, label: str) -> credentials.Issued:
    with transacting():
        return credentials.issue(Kind.TOKEN, host=host, label=label)


def revoke_issued(host: Host, kind: Kind, id: str) -> None:
    if not revoke(issued_by(host, kind).filter(id=id), devices.BY_ITS_OWNER):
        raise NotFound(f"There is no such {kind.label.lower()}.")
