from django.conf import settings
from django.db import DatabaseError
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache

from campaigns.core.models import Campaign
from campaigns.live import peers
from campaigns.storage import alarms


@never_cache
def health(request: HttpRequest) -> JsonResponse:
    """503 if the database cannot be read, or is known to be damaged. It runs no integrity check.

    Play goes on without Redis and after a failed backup, so those are only reported.
    """
    is_damaged = alarms.database_is_damaged()
    try:
        Campaign.objects.exists()
    except DatabaseError as error:
        if not alarms.is_damage(error):
            raise
        alarms.note_damage(str(error))
        is_damaged = True
    report = {"status": "damaged" if is_damaged else "ok"}
    if alarms.backup_failure:
        report["backup"] = "failed"
    if settings.REDIS_URL:
        report["redis"] = "ok" if peers.is_connected() else "away"
    return JsonResponse(report, status=503 if is_damaged else 200)
