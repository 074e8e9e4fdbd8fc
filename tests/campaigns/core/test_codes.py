from campaigns.core.codes import derived_secret


def test_a_link_that_was_handed_out_keeps_its_secret(settings):
    settings.SECRET_KEY = "a server's key"

    assert derived_secret("k86znezn7jftsx") == "3kswn9fzd4xzjus3zw8bs8duvf"
