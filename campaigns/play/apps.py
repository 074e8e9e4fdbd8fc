from django.apps import AppConfig


class PlayConfig(AppConfig):
    name = "campaigns.play"

    def ready(self) -> None:
        from campaigns.play import computer, store

        store.committed.connect(computer.on_commit)
