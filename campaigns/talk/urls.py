from django.urls import path, re_path

from campaigns.talk import api, views

pages = [
    path("c/<slug:campaign>/search/", views.found, name="search"),
    path("c/<slug:campaign>/posts/<int:seq>/", views.post),
    path("c/<slug:campaign>/entries/<int:seq>/", views.whole_entry),
    path("c/<slug:campaign>/dice/", views.dice, name="dice"),
    path("c/<slug:campaign>/nudges/", views.nudging, name="nudges"),
]

rest = [
    path("campaigns/<slug:campaign>/search/", api.Search.as_view(), name="api-search"),
    path("campaigns/<slug:campaign>/news/", api.News.as_view()),
    path("campaigns/<slug:campaign>/dice/", api.Dice.as_view()),
    path("campaigns/<slug:campaign>/webhook/", api.Webhook.as_view()),
    re_path(
        r"^campaigns/(?P<campaign>\w+)/transcript\.(?P<ending>html|md)$",
        api.Transcript.as_view(),
        name="transcript",
    ),
]
