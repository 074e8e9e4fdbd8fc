"""Webhooks move here from the `campaigns` app, whose next migration drops their old table.

They are copied and not renamed, so that every row is in a model's table between the two steps too.
"""

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

COLUMNS = "campaign_id, url, link, told, not_before, failures, problem, failure, failed_at"


class Migration(migrations.Migration):
    initial = True

    dependencies = [("campaigns", "0006_number_namesakes")]

    operations = [
        migrations.CreateModel(
            name="Webhook",
            fields=[
                (
                    "campaign",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="campaigns.campaign",
                    ),
                ),
                ("url", models.TextField()),
                ("link", models.TextField()),
                ("told", models.JSONField(default=list)),
                ("not_before", models.DateTimeField(default=django.utils.timezone.now)),
                ("failures", models.PositiveSmallIntegerField(default=0)),
                ("problem", models.TextField(blank=True)),
                ("failure", models.TextField(blank=True, default="")),
                ("failed_at", models.DateTimeField(blank=True, null=True)),
            ],
        ),
        migrations.RunSQL(
            f"INSERT INTO talk_webhook ({COLUMNS}) SELECT {COLUMNS} FROM campaigns_webhook"
        ),
    ]
