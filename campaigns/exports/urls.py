from django.urls import path

from campaigns.exports.api import Export, Import, Scenario
from campaigns.exports.pages import dialog

pages = [path("c/<slug:campaign>/export/", dialog, name="export")]

api = [
    path("campaigns/import/", Import.as_view(), name="import"),
    path("campaigns/<slug:campaign>/export/", Export.as_view()),
    path("campaigns/<slug:campaign>/scenario/", Scenario.as_view()),
]
