from rules.common.binder.page import Page, PagePicture


def examples(game):
    for title in ("Plot", "Twist"):
        yield game.gm, {"type": "create_page", "title": title, "text": "- [ ] Lift the [[Plot]]"}
    plot, twist = sorted(game.world.all(Page), key=lambda page: page.position)[-2:]
    yield game.gm, {"type": "tick_box", "page": plot.id, "line": 1}
    yield game.gm, {"type": "edit_page", "page": plot.id, "changes": {"title": "Scheme"}}
    yield game.gm, {"type": "move_page", "page": twist.id, "parent": plot.id}
    yield game.gm, {"type": "share_page", "page": plot.id, "everyone": True}
    yield game.gm, {"type": "add_page_picture", "page": plot.id, "name": "plan", "file": "plan"}
    yield game.gm, {"type": "remove_page_picture", "picture": game.world.the(PagePicture).id}
    yield game.gm, {"type": "delete_page", "page": twist.id}


def keep_secrets(cast, variant):
    """Ines reads a page whose aside, links and parent differ. Only one of the links leads on."""

    def page(title, text, **fields):
        return cast.gm.does("create_page", title=title, text=text, **fields)["events"][0]["about"]

    secret = ("Secret mutiny", "Secret eggs")[variant]
    parent = page(secret, f"The briefing leaves out the {secret}. See [[Briefing]].")
    text = f"Report to [[{secret}]] or [[Secret eggs|the nest]]. %%{secret}%%\n\n![[{secret}.png]]"
    page(f"2d6 {secret}", "")
    text += f" [[2d6 {secret}]] [{secret}]({secret}.md) [[{secret}/Briefing#{secret}]]"
    briefing = page("Briefing", text, parent=parent)
    cast.gm.does("share_page", page=briefing, everyone=True)
    letter = page("Secret letter", f"Only Tomas reads of the {secret}, in the [[Briefing]].")
    cast.gm.does("share_page", page=letter, seats=[cast.tomas.seat])
    cast.ines.does("create_page", title="Guesses", text="Is it the [[Briefing]], or [[Eggs]]?")
