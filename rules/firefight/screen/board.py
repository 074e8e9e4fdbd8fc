"""The board column: the ground, the orders that can be given on it, and its text map."""

from rules.common.pictures import picture_on
from rules.common.screen.cast.placing import place_buttons, waiting_to_be_placed
from rules.common.screen.drawing import SCALE
from rules.common.screen.pictures import backdrop, picture_form
from rules.common.screen.stage import can_show
from rules.engine import Focus, Panel, View, checked_offer, checked_offers, open_offers
from rules.firefight import offers
from rules.firefight.fight import Fight, HouseRules
from rules.firefight.fighter import Fighter
from rules.firefight.ground.pieces import Barrier, Ground, Token
from rules.firefight.ground.threats import aim_of
from rules.firefight.screen import drawing
from rules.firefight.screen.cards import picked
from rules.firefight.screen.status import order_of
from rules.firefight.screen.text_map import text_map
from rules.firefight.setup.placing import point_in
from rules.firefight.tables.protection import CoverPresets
from rules.firefight.tables.weapons import FAR_EDGE, Weapons


def board(view: View, focus: Focus) -> Panel:
    tool = focus.tool if focus.tool == "ruler" or view.seat.is_gm else ""
    ground = view.the(Ground).id
    adjusting = tool == "picture" and picture_on(view, ground) is not None
    token = view.recall(_selected, focus.token)
    target = None if tool else view.find(Token, focus.target)
    point = None if tool or target else point_in(focus.pick)
    path = offers.path_toward(view, token, point) if token and point and point != token.at else ()
    placing = (
        place_buttons(view, focus.pick, waiting_to_be_placed(view, focus.sheet)) if point else None
    )
    line_of_fire = (token.at, target.at) if token and target else ()
    selected, targeted = token.id if token else "", target.id if target else ""
    return Panel(
        "firefight/board/board.html",
        "board",
        can_show=can_show(view),
        map=ground,
        scale=SCALE,
        bands=",".join(f"{edge}:{band}" for band, edge in FAR_EDGE.items()),
        tool=tool,
        draws=view.seat.is_gm,
        extent=view.recall(drawing.extent),
        backdrop=view.recall(backdrop, ground, adjusting),
        floor=view.recall(drawing.floor),
        threats=view.recall(drawing.threat_areas),
        barriers=view.recall(drawing.barriers),
        plan=drawing.plan(view, "" if tool else selected, path, line_of_fire),
        tokens=view.recall(drawing.tokens, selected, targeted),
        clock=view.recall(_clock),
        picked=picked(view, token, target, path, view.find(Barrier, focus.pick), placing),
        actions=view.recall(_tools, tool, adjusting) if tool else view.recall(_actions, selected),
        legend=view.recall(drawing.legend),
        text_map=view.recall(text_map, selected, tool),
    )


def turn_order(view: View) -> Panel:
    return Panel(
        "firefight/turn_order.html",
        "order",
        fight=view.the(Fight),
        phases=view.the(HouseRules).phases,
        turns=view.recall(order_of),
    )


def _clock(view: View) -> Panel:
    fight = view.the(Fight)
    up = view.find(Token, fight.up)
    return Panel(
        "firefight/board/clock.html",
        "clock",
        fight=fight,
        own_action=up is not None and up.is_controlled(view),
        grid=drawing.grid_of(view.the(Ground)),
    )


def _selected(view: View, wanted: str) -> Token | None:
    """The token that orders are for: the one asked for, whoever is up, or one of the seat's."""
    fight = view.the(Fight)
    own = sorted((token for token in view.all(Token) if token.mine), key=lambda token: token.name)
    next_to_act = (id for id in fight.queue if view.get(Token, id).mine)
    for id in (wanted, fight.up, *next_to_act, *(token.id for token in own)):
        token = view.find(Token, id)
        if token and token.is_controlled(view):
            return token
    return None


def _actions(view: View, selected: str) -> Panel:
    token, fight = view.find(Token, selected), view.the(Fight)
    start = checked_offer(view, next(offers.fight_offers()))
    hint = _hint(view, token)
    if token is None:
        return Panel("firefight/board/actions.html", "actions", hint=hint, start=start)
    fighter, aim = view.get(Fighter, token.character), aim_of(view, token.id)
    weapon, is_up = view.the(Weapons).find(token.weapon), fight.up == token.id
    return Panel(
        "firefight/board/actions.html",
        "actions",
        token=token.id,
        side=token.side,
        is_up=is_up,
        hint=hint,
        start=start,
        weapon=weapon,
        rounds=fighter.weapon.rounds_in(weapon) if weapon else 0,
        aimed_at=view.get(Token, aim.target) if aim and is_up else None,
        usual=open_offers(view, offers.on_the_spot(token)),
        handling=checked_offers(view, offers.handling(token)),
        elsewhere=fight.up if fight.up and not is_up and view.seat.sees_all else "",
    )


def _hint(view: View, token: Token | None) -> str:
    fight = view.the(Fight)
    up = view.find(Token, fight.up)
    if not fight.on:
        if token:
            return f"{fight.result} Tap the ground to place or turn {token.name}.".strip()
        if view.seat.is_gm:
            return f"{fight.result or 'No fight is on.'} Tap the ground to place someone."
        return fight.result or "No fight is on. A character's sheet puts them on the ground."
    if fight.halted:
        return "Waiting for an answer."
    if up and up == token:
        return f"{up.name}: tap the ground to move, or an enemy to shoot."
    return f"Waiting for {up.name if up else 'someone out of sight'}."


def _tools(view: View, tool: str, adjusting: bool) -> Panel:
    presets = ((f"cover.{row.id}", row.name) for row in view.the(CoverPresets).rows)
    return Panel(
        "firefight/board/tools.html",
        "actions",
        tool=tool,
        adjusting=adjusting,
        tools=(("wall", "Solid wall"), *presets, ("picture", "Picture")),
        picture=picture_form(view, view.the(Ground).id) if tool == "picture" else None,
        rub_out_all=checked_offer(view, offers.rub_out_all()),
    )
