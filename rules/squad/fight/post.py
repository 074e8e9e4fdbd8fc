"""What an attack on a guarded place or thing is aimed at."""

from rules.engine import Id, Value


class Post(Value):
    """A place or a thing under attack, which is still there when its guard is not."""

    name: str
    zone: Id | None
    guard: Id
