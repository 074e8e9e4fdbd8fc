from django.apps import AppConfig


class TalkConfig(AppConfig):
    name = "campaigns.talk"

    def ready(self) -> None:
        from campaigns.play import store
        from campaigns.talk import scheduler

        store.committed.connect(scheduler.on_commit)
