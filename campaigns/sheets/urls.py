from django.urls import path

from campaigns.files.importing import ImportAnything
from campaigns.sheets import files
from campaigns.sheets import pages as views
from campaigns.sheets.api import Characters, OneCharacter

C = "campaigns/<slug:campaign>"

pages = [
    path("c/<slug:campaign>/parcels/<slug:thing>/", views.parcel),
    path("c/<slug:campaign>/tables/<slug:table>/", views.table),
]

api = [
    path(f"{C}/characters/", Characters.as_view()),
    path(f"{C}/characters/import/", files.ImportCharacter.as_view()),
    path(f"{C}/characters/<slug:character>/", OneCharacter.as_view()),
    path(f"{C}/characters/<slug:character>/export/", files.ExportCharacter.as_view()),
    path(f"{C}/maps/<slug:map>/export/", files.ExportMap.as_view()),
    path(f"{C}/armies/<slug:army>/export/", files.ExportArmy.as_view()),
    path(f"{C}/import/", ImportAnything.as_view()),
    path(f"{C}/tables/<slug:table>/export/", files.ExportTable.as_view()),
    path(f"{C}/tables/<slug:table>/import/", files.ImportTable.as_view()),
]
