from django.urls import path

from campaigns.lobby import api, reference, views

pages = [
    path("", views.lobby, name="lobby"),
    path("rules/<slug:system>/", reference.reference, name="reference"),
    path("c/<slug:campaign>/manage/", views.manage, name="manage"),
]

rest = [
    path("campaigns/", api.Campaigns.as_view()),
    path("campaigns/<slug:campaign>/", api.Campaign.as_view(), name="api-campaign"),
    path("campaigns/<slug:campaign>/recover/", api.Recover.as_view()),
]
