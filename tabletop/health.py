from django.conf import settings
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache

from campaigns.models import Campaign
from campaigns.play import peers


@never_cache
def health(request: HttpRequest) -> JsonResponse:
    """503 if the database cannot be read. Play goes on without Redis, so that is only reported."""
    Campaign.objects.exists()
    redis = {"redis": "ok" if peers.in_touch() else "away"} if settings.REDIS_URL else {}
    return JsonResponse({"status": "ok", **redis})
