from django.urls import path

from campaigns.accounts import api, views

pages = [
    path("welcome/", views.welcome, name="sign-up"),
    path("welcome/<slug:code>/", views.welcome, name="welcome"),
    path("sign-in/", views.sign_in, name="sign-in"),
    path("sign-out/", views.sign_out, name="sign-out"),
    path("account/", views.account, name="account"),
    path("devices/", views.device_list, name="devices"),
]

rest = [
    path("account/password/", api.Password.as_view()),
    path("account/deletion/", api.Deletion.as_view()),
    path("tokens/", api.Tokens.as_view()),
    path("tokens/<slug:token>/", api.Token.as_view()),
    path("host-invitations/", api.HostInvitations.as_view()),
    path("host-invitations/<slug:invitation>/", api.HostInvitation.as_view()),
    path("credentials/", api.Credentials.as_view()),
    path("credentials/revoke-others/", api.RevokeOthers.as_view()),
    path("credentials/<slug:credential>/", api.Credential.as_view()),
]
