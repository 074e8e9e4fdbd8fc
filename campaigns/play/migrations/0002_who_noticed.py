from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("play", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="storedentry", name="noticed_by", field=models.JSONField(null=True)
        ),
    ]
