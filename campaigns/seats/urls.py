from django.urls import path, re_path

from campaigns.seats import api, views

pages = [
    path("join/<slug:code>/", views.join, name="join"),
    path("return/<slug:secret>/", views.come_back, name="come-back"),
    re_path(
        r"^c/(?P<campaign>\w+)/invite/(?P<role>player|spectator)/$", views.invite, name="invite"
    ),
    path("c/<slug:campaign>/seats/", views.hand_out),
    path("c/<slug:campaign>/seats/<slug:seat>/link/", views.return_link, name="return-link"),
]

rest = [
    path("join/", api.Join.as_view()),
    path("campaigns/<slug:campaign>/invitations/", api.Invitations.as_view()),
    path("campaigns/<slug:campaign>/invitations/<slug:role>/", api.Invitation.as_view()),
    path("campaigns/<slug:campaign>/addresses/", api.Addresses.as_view()),
    path("campaigns/<slug:campaign>/seats/", api.Seats.as_view()),
    path("campaigns/<slug:campaign>/seats/<slug:seat>/", api.Seat.as_view(), name="api-seat"),
    path("campaigns/<slug:campaign>/seats/<slug:seat>/link/", api.ReturnLink.as_view()),
]
