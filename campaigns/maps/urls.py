from django.urls import path

from campaigns.maps.api import Maps, OneMap, SightFrom

api = [
    path("campaigns/<slug:campaign>/maps/", Maps.as_view()),
    path("campaigns/<slug:campaign>/maps/<slug:map>/", OneMap.as_view()),
    path("campaigns/<slug:campaign>/maps/<slug:map>/sight/", SightFrom.as_view()),
]
