from django.apps import AppConfig


class LiveConfig(AppConfig):
    name = "campaigns.live"

    def ready(self) -> None:
        from campaigns.live import hub, peers, presence
        from campaigns.play import store

        store.committed.connect(hub.on_commit)
        presence.changed.connect(hub.show_presence)
        peers.SIGNALS["written"].connect(hub.catch_up)
        peers.SIGNALS["presence"].connect(presence.receive)
        peers.SIGNALS["ping"].connect(hub.show_ping)
        peers.messages_missed.connect(hub.catch_up_all)
