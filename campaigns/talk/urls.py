from django.urls import path, re_path

from campaigns.talk import api as routes
from campaigns.talk import pages as views

pages = [
    path("c/<slug:campaign>/search/", views.found, name="search"),
    path("c/<slug:campaign>/posts/<int:seq>/", views.post),
    path("c/<slug:campaign>/entries/<int:seq>/", views.whole_entry),
    path("c/<slug:campaign>/dice/", views.dice, name="dice"),
    path("c/<slug:campaign>/nudges/", views.nudging, name="nudges"),
]

api = [
    path("campaigns/<slug:campaign>/search/", routes.Search.as_view(), name="api-search"),
    path("campaigns/<slug:campaign>/news/", routes.News.as_view()),
    path("campaigns/<slug:campaign>/dice/", routes.Dice.as_view()),
    path("campaigns/<slug:campaign>/webhook/", routes.Webhook.as_view()),
    path(
        "campaigns/<slug:campaign>/handouts/<slug:handout>/picture/",
        routes.HandoutPicture.as_view(),
    ),
    re_path(
        r"^campaigns/(?P<campaign>\w+)/transcript\.(?P<ending>html|md)$",
        routes.Transcript.as_view(),
        name="transcript",
    ),
]
