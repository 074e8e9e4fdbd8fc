from django.urls import path

from campaigns.binder import cue_api, cue_views, find_api, find_views, links, tables

pages = [
    path("c/<slug:campaign>/cues/", cue_views.all_cues),
    path("c/<slug:campaign>/cues/<slug:cue>/step/", cue_views.pick_step),
    path("c/<slug:campaign>/find/", find_views.results),
    path("c/<slug:campaign>/find/chosen/", find_views.chosen),
    path("c/<slug:campaign>/paste-table/", tables.paste_form),
]

rest = [
    path("campaigns/<slug:campaign>/cues/<slug:cue>/", cue_api.Outlook.as_view()),
    path("campaigns/<slug:campaign>/find/", find_api.Find.as_view()),
    path("campaigns/<slug:campaign>/links/", links.Completions.as_view()),
    path("campaigns/<slug:campaign>/links/<slug:thing>/", links.Backlinks.as_view()),
]
