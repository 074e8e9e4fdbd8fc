from django.urls import path

from campaigns.maps import pages as views
from campaigns.maps.api import Maps, OneMap, SightFrom
from campaigns.maps.pings import Pings
from campaigns.maps.uploads import MapImport, MapPicture, Portrait

pages = [
    path("c/<slug:campaign>/pictures/<slug:name>/", views.picture),
    path("c/<slug:campaign>/tiles/<slug:zone>/", views.tile),
    path("c/<slug:campaign>/portraits/<slug:name>/", views.portrait),
]

api = [
    path("campaigns/<slug:campaign>/maps/", Maps.as_view()),
    path("campaigns/<slug:campaign>/maps/import/", MapImport.as_view()),
    path("campaigns/<slug:campaign>/maps/<slug:map>/", OneMap.as_view()),
    path("campaigns/<slug:campaign>/maps/<slug:map>/sight/", SightFrom.as_view()),
    path("campaigns/<slug:campaign>/maps/<slug:map>/pings/", Pings.as_view()),
    path("campaigns/<slug:campaign>/maps/<slug:map>/picture/", MapPicture.as_view()),
    path("campaigns/<slug:campaign>/characters/<slug:character>/portrait/", Portrait.as_view()),
]
