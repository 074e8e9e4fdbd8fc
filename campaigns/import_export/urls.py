from django.urls import path

from campaigns.import_export import api, views

pages = [
    path("c/<slug:campaign>/export/", views.dialog, name="export"),
    path("c/<slug:campaign>/import/", views.ImportDialog.as_view()),
    path("c/<slug:campaign>/parcels/<slug:thing>/", views.parcel),
    path("c/<slug:campaign>/tables/<slug:table>/", views.table),
    path("c/<slug:campaign>/binder/export/", views.binder),
]

rest = [
    path("campaigns/import/", api.Import.as_view(), name="import"),
    path("campaigns/<slug:campaign>/export/", api.Export.as_view()),
    path("campaigns/<slug:campaign>/scenario/", api.Scenario.as_view()),
    path("campaigns/<slug:campaign>/import/", api.ImportAnything.as_view()),
    path("campaigns/<slug:campaign>/import/preview/", api.PreviewImport.as_view()),
    path("campaigns/<slug:campaign>/parcels/<slug:thing>/", api.ExportAnything.as_view()),
    path("campaigns/<slug:campaign>/characters/import/", api.ImportCharacter.as_view()),
    path(
        "campaigns/<slug:campaign>/characters/<slug:character>/export/",
        api.ExportCharacter.as_view(),
    ),
    path("campaigns/<slug:campaign>/maps/import/", api.MapImport.as_view()),
    path("campaigns/<slug:campaign>/maps/<slug:map>/export/", api.ExportMap.as_view()),
    path("campaigns/<slug:campaign>/armies/<slug:army>/export/", api.ExportArmy.as_view()),
    path("campaigns/<slug:campaign>/tables/<slug:table>/import/", api.ImportTable.as_view()),
    path("campaigns/<slug:campaign>/tables/<slug:table>/export/", api.ExportTable.as_view()),
    path("campaigns/<slug:campaign>/binder/export/", api.ExportBinder.as_view()),
]
