from django.urls import path, re_path

from campaigns.api import accounts as accounts_api
from campaigns.api import campaigns as campaigns_api
from campaigns.api import devices as devices_api
from campaigns.api import seats as seats_api
from campaigns.pages import accounts, devices, joining, lobby, reference

pages = [
    path("", lobby.lobby, name="lobby"),
    path("welcome/", accounts.welcome, name="sign-up"),
    path("welcome/<slug:code>/", accounts.welcome, name="welcome"),
    path("sign-in/", accounts.sign_in, name="sign-in"),
    path("sign-out/", accounts.sign_out, name="sign-out"),
    path("account/", accounts.account, name="account"),
    path("devices/", devices.page, name="devices"),
    path("rules/<slug:system>/", reference.reference, name="reference"),
    path("join/<slug:code>/", joining.join, name="join"),
    path("return/<slug:secret>/", joining.come_back, name="come-back"),
    path("c/<slug:campaign>/manage/", lobby.manage, name="manage"),
    re_path(
        r"^c/(?P<campaign>\w+)/invite/(?P<role>player|spectator)/$", joining.invite, name="invite"
    ),
    path("c/<slug:campaign>/seats/", joining.hand_out),
    path("c/<slug:campaign>/seats/<slug:seat>/link/", joining.return_link, name="return-link"),
]

api = [
    path("account/password/", accounts_api.Password.as_view()),
    path("account/deletion/", accounts_api.Deletion.as_view()),
    path("tokens/", accounts_api.Tokens.as_view()),
    path("tokens/<slug:token>/", accounts_api.Token.as_view()),
    path("host-invitations/", accounts_api.HostInvitations.as_view()),
    path("host-invitations/<slug:invitation>/", accounts_api.HostInvitation.as_view()),
    path("credentials/", devices_api.Credentials.as_view()),
    path("credentials/revoke-others/", devices_api.RevokeOthers.as_view()),
    path("credentials/<slug:credential>/", devices_api.Credential.as_view()),
    path("join/", seats_api.Join.as_view()),
    path("campaigns/", campaigns_api.Campaigns.as_view()),
    path("campaigns/<slug:campaign>/", campaigns_api.Campaign.as_view(), name="api-campaign"),
    path("campaigns/<slug:campaign>/recover/", campaigns_api.Recover.as_view()),
    path("campaigns/<slug:campaign>/invitations/", seats_api.Invitations.as_view()),
    path("campaigns/<slug:campaign>/invitations/<slug:role>/", seats_api.Invitation.as_view()),
    path("campaigns/<slug:campaign>/addresses/", seats_api.Addresses.as_view()),
    path("campaigns/<slug:campaign>/seats/", seats_api.Seats.as_view()),
    path("campaigns/<slug:campaign>/seats/<slug:seat>/", seats_api.Seat.as_view(), name="api-seat"),
    path("campaigns/<slug:campaign>/seats/<slug:seat>/link/", seats_api.ReturnLink.as_view()),
]
