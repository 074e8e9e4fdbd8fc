"""Django's sessions and host invitations become credentials, and nobody is signed out."""

import hashlib
from datetime import timedelta
from typing import Any

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.core import signing
from django.db import migrations, models
from django.utils.crypto import salted_hmac

SESSION_LIFE = timedelta(days=365)
SESSION_SALT = "django.contrib.sessions.SessionStore"
PASSWORD_SALT = "django.contrib.auth.models.AbstractBaseUser.get_session_auth_hash"


def move_invitations(apps: Any, editor: Any) -> None:
    alias = editor.connection.alias
    for old in apps.get_model("campaigns", "HostInvitation").objects.using(alias):
        apps.get_model("campaigns", "Credential").objects.using(alias).create(
            id=_id_for(old.digest),
            kind="host_invitation",
            digest=old.digest,
            host_id=old.invited_by_id,
            created=old.created,
        )


def move_sessions(apps: Any, editor: Any) -> None:
    """A session's key, which is in its browser's cookie, becomes the secret of its credentials."""
    alias = editor.connection.alias
    credentials = apps.get_model("campaigns", "Credential").objects.using(alias)
    hosts = apps.get_model("campaigns", "Host").objects.using(alias)
    sessions = apps.get_model("sessions", "Session").objects.using(alias)
    for key, signed, expires in sessions.values_list("session_key", "session_data", "expire_date"):
        try:
            session = signing.loads(signed, salt=SESSION_SALT)
        except signing.BadSignature:
            continue
        digest = hashlib.sha256(key.encode()).hexdigest()
        since = expires - SESSION_LIFE
        seats = credentials.filter(kind="browser", id__in=session.get("credentials", []))
        if "_auth_user_id" in session:
            host = hosts.filter(id=session["_auth_user_id"]).first()
            if host is None or session.get("_auth_user_hash") != _fingerprint(host.password):
                continue  # Django would have ended it, for a changed password.
            credentials.create(
                id=_id_for(digest),
                kind="browser",
                digest=digest,
                host=host,
                created=since,
                used=since,
            )
            if since + SESSION_LIFE > django.utils.timezone.now():
                _keep_with_account(credentials, host, seats)
        seats.update(digest=digest, used=since)
    # No cookie leads to these any more.
    credentials.filter(kind="browser", used=None).delete()
    sessions.all().delete()
    # PostgreSQL will not change a table while checks of its rows are pending.
    editor.connection.check_constraints()


def _keep_with_account(credentials: Any, host: Any, seats: Any) -> None:
    for held in seats.exclude(seat__role="gm").exclude(seat__campaign__host=host):
        kept = credentials.filter(kind="account", host=host, seat__campaign=held.seat.campaign_id)
        if not kept.exists():
            credentials.filter(id=held.id).update(kind="account", host=host)


def _fingerprint(password: str) -> str:
    return salted_hmac(PASSWORD_SALT, password, algorithm="sha256").hexdigest()


def _id_for(digest: str) -> str:
    """The same each time, so that an old backup's rows match those of the live database."""
    return hashlib.sha256(digest.encode()).hexdigest()[:14]


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0004_campaigns_outlive_hosts"),
        ("sessions", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="ChosenAddress",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("ip", models.CharField(max_length=15)),
            ],
        ),
        migrations.CreateModel(
            name="Receipt",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("answer", models.TextField(blank=True)),
                ("created", models.DateTimeField(auto_now_add=True, db_index=True)),
            ],
        ),
        migrations.AddField(
            model_name="credential",
            name="single_use",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="credential",
            name="used",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="webhook",
            name="failed_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="webhook",
            name="failure",
            field=models.TextField(blank=True, default=""),
        ),
        migrations.AlterField(
            model_name="credential",
            name="created",
            field=models.DateTimeField(default=django.utils.timezone.now),
        ),
        migrations.AlterField(
            model_name="credential",
            name="digest",
            field=models.CharField(db_index=True, max_length=64),
        ),
        migrations.AlterField(
            model_name="credential",
            name="kind",
            field=models.CharField(
                choices=[
                    ("token", "Token"),
                    ("return_link", "Return link"),
                    ("browser", "Browser"),
                    ("host_invitation", "Host invitation"),
                    ("account", "Account"),
                ],
                max_length=16,
            ),
        ),
        migrations.CreateModel(
            name="Revocation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(db_index=True, max_length=64)),
                ("reason", models.TextField()),
                (
                    "host",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "seat",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.seat",
                    ),
                ),
            ],
        ),
        migrations.RunPython(move_invitations),
        migrations.RunPython(move_sessions),
        migrations.DeleteModel(
            name="HostInvitation",
        ),
    ]
