"""MHP read off the whole history at every move, with no state."""

INFORMATION = ("goal", "constraint", "perspective", "fact")


def made(past, act, content=..., by=...):
    return [
        m for m in past if m.act == act and content in (..., m.content) and by in (..., m.speaker)
    ]


def since(past, move):
    return [m for m in past if m.time > move.time]


def present(past):
    came = {m.speaker for m in past if m.act in ("open_dialogue", "enter_dialogue")}
    return came - {m.speaker for m in made(past, "withdraw_dialogue")}


def stands(past, agent, act, content):
    last = made(past, act, content, agent)[-1:]
    return bool(last) and not made(since(past, last[0]), "retract", (act, content), agent)


def named(past, action):
    return any(m.content[:2] == ("action", action) for m in past if m.act in ("propose", "assert"))


def ballot(past):
    """The latest motion's phase and action, and who has been heard in that phase."""
    if not (motions := made(past, "move")):
        return None, None, set()
    motion, phase = motions[-1], "vote"
    action, heard, opposed = motion.content, {motion.speaker}, False
    for m in since(past, motion):
        here = present([p for p in past if p.time <= m.time])
        if len(here) < 2 or made([m], "retract", ("move", action), motion.speaker):
            return None, None, set()
        heard |= {m.speaker} if m.act in ("assert", "reject") and m.content == action else set()
        if made([m], "reject", action) or made([m], "retract", ("assert", action)):
            if phase == "confirm":
                return None, None, set()
            opposed |= m.speaker in heard
        if heard >= here:
            if phase == "confirm":
                return "decided", action, heard
            if opposed:
                return None, None, set()
            phase, heard = "confirm", set()
    return phase, action, heard


def challenges(past, agent):
    return [
        ask.content
        for ask in made(past, "ask_justify")
        if ask.listener == agent
        and not made(since(past, ask), "justify", ask.content, agent)
        and not made(since(past, ask), "retract", ("assert", ask.content), agent)
    ]


def allowed(past, move):
    agent, act, what = move.speaker, move.act, move.content
    if act == "open_dialogue" or not past:
        return act == "open_dialogue" and not past
    if made(past, "withdraw_dialogue") and len(present(past)) < 2:
        return False
    phase, action, heard = ballot(past)
    if act == "enter_dialogue":
        return phase != "decided" and agent not in {m.speaker for m in past}
    if agent not in present(past) or act == "withdraw_dialogue":
        return agent in present(past)
    if phase == "decided" or not made(past, "enter_dialogue"):
        return False
    takes_back = (act, what) in (("reject", action), ("retract", ("assert", action)))
    if phase == "confirm" and agent in heard:
        mover = made(past, "move")[-1].speaker
        if takes_back or (agent, act, what) == (mover, "retract", ("move", action)):
            return False
    owed = [
        reply
        for asked in challenges(past, agent)
        for reply in (("justify", asked), ("retract", ("assert", asked)))
    ]
    owed += [("assert", action), ("reject", action)] * (phase == "vote" and agent not in heard)
    if (owed and (act, what) not in owed) or (act == "move" and phase == "vote"):
        return False
    types = {m.content.type for m in past if m.act in ("propose", "assert")}
    if act in ("propose", "assert"):
        needs = {"action": INFORMATION, "evaluation": ("action",)}.get(what.type)
        if needs and types.isdisjoint(needs):
            return False
    match act:
        case "propose":
            return not made(past, act, what)
        case "assert":
            fresh = not made(past, act, what, agent) or (what == action and agent not in heard)
            return fresh and (what.type != "evaluation" or named(past, what.name))
        case "prefer":
            judged = [m.content for m in made(past, "assert") if m.content.type == "evaluation"]
            return set(what) <= {evaluation.name for evaluation in judged}
        case "ask_justify":
            return move.listener != agent and stands(past, move.listener, "assert", what)
        case "move":
            asserted = any(stands(past, m.speaker, "assert", what) for m in past)
            return asserted or bool(made(past, "propose", what))
        case "reject":
            return any(m.speaker != agent for m in made(past, "move", what))
        case "retract":
            return stands(past, agent, *what)
    return (act, what) in owed


def store(past, agent):
    held = set()
    for m in (m for m in past if m.speaker == agent):
        motions = [p for p in made(past, "move", m.content) if p.time < m.time]
        if m.act == "move" or (m.act == "assert" and any(p.speaker != agent for p in motions)):
            held = {entry for entry in held if not entry.startswith("action ")}
        if m.act in ("assert", "prefer", "move"):
            held.add(str(m.content))
        elif m.act in ("reject", "retract"):
            held.discard(str(m.content if m.act == "reject" else m.content.content))
    return held
