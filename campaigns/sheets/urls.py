from django.urls import path

from campaigns.sheets import api

rest = [
    path("campaigns/<slug:campaign>/characters/", api.Characters.as_view()),
    path("campaigns/<slug:campaign>/characters/<slug:character>/", api.OneCharacter.as_view()),
]
