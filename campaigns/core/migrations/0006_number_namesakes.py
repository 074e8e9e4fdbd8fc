from collections import defaultdict

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from campaigns.core.names import TakenNames


def number_namesakes(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """Whoever came first keeps the name."""
    seats = apps.get_model("campaigns", "Seat").objects.using(editor.connection.alias)
    taken: defaultdict[str, TakenNames] = defaultdict(TakenNames)
    for seat in seats.filter(removed=False).order_by("created"):
        if (name := taken[seat.campaign_id].take(seat.name)) != seat.name:
            seats.filter(id=seat.id).update(name=name)


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0005_credentials")]

    operations = [migrations.RunPython(number_namesakes, migrations.RunPython.noop)]
