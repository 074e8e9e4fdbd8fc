from django.urls import URLPattern, path

from campaigns.binder import links

pages: list[URLPattern] = []

rest = [
    path("campaigns/<slug:campaign>/links/", links.Completions.as_view()),
    path("campaigns/<slug:campaign>/links/<slug:thing>/", links.Backlinks.as_view()),
]
