from django.urls import path

from campaigns.sheets.api import Characters, OneCharacter

api = [
    path("campaigns/<slug:campaign>/characters/", Characters.as_view()),
    path("campaigns/<slug:campaign>/characters/<slug:character>/", OneCharacter.as_view()),
]
