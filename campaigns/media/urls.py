from django.urls import path

from campaigns.media import api, sound_views, views

pages = [
    path("c/<slug:campaign>/pictures/<slug:name>/", views.picture),
    path("c/<slug:campaign>/tiles/<slug:zone>/", views.tile),
    path("c/<slug:campaign>/portraits/<slug:name>/", views.portrait),
    path("c/<slug:campaign>/sounds/<slug:name>/", sound_views.sound),
]

rest = [
    path("campaigns/<slug:campaign>/showing/picture/", api.ShownPicture.as_view()),
    path("campaigns/<slug:campaign>/scene/picture/", api.ScenePicture.as_view()),
    path("campaigns/<slug:campaign>/maps/<slug:map>/picture/", api.MapPicture.as_view()),
    path("campaigns/<slug:campaign>/characters/<slug:character>/portrait/", api.Portrait.as_view()),
    path(
        "campaigns/<slug:campaign>/handouts/<slug:handout>/picture/", api.HandoutPicture.as_view()
    ),
    path("campaigns/<slug:campaign>/pages/<slug:page>/picture/", api.PictureInPage.as_view()),
    path("campaigns/<slug:campaign>/species/picture/", api.PictureOfSpecies.as_view()),
    path("campaigns/<slug:campaign>/sounds/", api.Sound.as_view()),
]
