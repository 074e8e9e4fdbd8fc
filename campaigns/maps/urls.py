from django.urls import path

from campaigns.maps import api

rest = [
    path("campaigns/<slug:campaign>/maps/", api.Maps.as_view()),
    path("campaigns/<slug:campaign>/maps/<slug:map>/", api.OneMap.as_view()),
    path("campaigns/<slug:campaign>/maps/<slug:map>/sight/", api.SightFrom.as_view()),
    path("campaigns/<slug:campaign>/maps/<slug:map>/pings/", api.Pings.as_view()),
]
