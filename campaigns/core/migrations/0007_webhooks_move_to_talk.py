from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0006_number_namesakes"), ("talk", "0001_initial")]

    operations = [migrations.DeleteModel(name="Webhook")]
