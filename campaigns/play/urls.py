from django.urls import path

from campaigns.play import api

rest = [
    path("campaigns/<slug:campaign>/state/", api.State.as_view()),
    path("campaigns/<slug:campaign>/log/", api.Log.as_view(), name="api-log"),
    path("campaigns/<slug:campaign>/offers/", api.Offers.as_view()),
    path("campaigns/<slug:campaign>/preview/", api.Preview.as_view()),
    path("campaigns/<slug:campaign>/commands/", api.Commands.as_view()),
    path("campaigns/<slug:campaign>/computer/<slug:side>/", api.CallComputer.as_view()),
    path("rules/<slug:system>/odds/", api.GameOdds.as_view()),
]
