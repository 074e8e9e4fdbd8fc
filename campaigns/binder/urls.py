from django.urls import path

from campaigns.binder import cue_api, cue_views, find_api, find_views, link_api, table_views

pages = [
    path("c/<slug:campaign>/cues/", cue_views.all_cues),
    path("c/<slug:campaign>/cues/<slug:cue>/step/", cue_views.pick_step),
    path("c/<slug:campaign>/find/", find_views.results),
    path("c/<slug:campaign>/find/chosen/", find_views.chosen),
    path("c/<slug:campaign>/paste-table/", table_views.paste_form),
]

rest = [
    path("campaigns/<slug:campaign>/cues/<slug:cue>/", cue_api.OneCue.as_view()),
    path("campaigns/<slug:campaign>/find/", find_api.Find.as_view()),
    path("campaigns/<slug:campaign>/links/", link_api.Completions.as_view()),
    path("campaigns/<slug:campaign>/links/<slug:thing>/", link_api.Backlinks.as_view()),
]
