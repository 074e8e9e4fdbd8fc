from django.urls import path

from campaigns.library import api, views

pages = [
    path("library/", views.page, name="library"),
    path("library/<slug:item>/file/", views.file, name="library-file"),
    path("library/<slug:item>/portrait/", views.portrait, name="library-portrait"),
    path("c/<slug:campaign>/library/", views.dialog),
]

rest = [
    path("library/", api.Library.as_view()),
    path("library/<slug:item>/", api.OneItem.as_view()),
    path("library/<slug:item>/recover/", api.Recover.as_view()),
    path("library/<slug:item>/export/", api.Export.as_view()),
    path("campaigns/<slug:campaign>/library/", api.AtCampaign.as_view()),
    path("campaigns/<slug:campaign>/library/<slug:item>/drop/", api.Drop.as_view()),
]
