from campaigns.play import store


def examples(game):
    if command := game.system.commands.get("add_npc"):
        yield game.gm, {"type": "add_npc", "text": f"{command.example}, Juggling 3"}


def keep_secrets(cast, variant):
    """The GM pastes someone, with words that are not understood, and copies them."""
    if "add_npc" in store.current(cast.id).system.commands:
        text = f"Secret agent {variant}\nSecret orders: find the {('eggs', 'ore')[variant]}"
        agent = cast.gm.does("add_npc", text=text)["events"][0]["about"]
        cast.gm.does("copy_character", character=agent, name=f"Secret double {variant}")
