from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0007_webhooks_move_to_talk"),
    ]

    operations = [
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
                    ("display", "Display link"),
                ],
                max_length=16,
            ),
        ),
    ]
