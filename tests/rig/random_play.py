"""Random commands for whole games."""

from buzzboard.base import to_json
from buzzboard.sports import EMPTY_CONTEXT, ClockReading, PlayContext


def offered(game, chance, seen=EMPTY_CONTEXT):
    """A move that the rules offer, filled in as a console would. Results are favoured, so that games finish."""
    offers = [offer for offer in game.sport.offers(game.state, seen) if not offer.why_not]
    weights = {"result": 12, "step": 8, "more": 3}
    (offer,) = chance.choices(offers, [weights.get(offer.group, 0.4) for offer in offers])
    command = to_json(offer.command)
    if offer.needs == "spot":
        reach = {"sack": (-25, 0), "onside_recovered": (0, 20), "spot_foul": (0, 60), "punt": (0, 30)}.get(
            offer.id.removesuffix("_home").removesuffix("_away"), chance.choice([(-8, 14), (-100, 100)])
        )
        command["spot"] = max(-10, min(110, offer.detail["start"] + chance.randint(*(2 * end for end in reach)) / 2))
        if offer.detail["fumble"] and chance.random() < 0.1:
            command["fumble"] = chance.choice(["heads", "tails"])
    for role in offer.detail.get("figures", ()):
        if role == offer.needs or chance.random() < 0.4:
            command[role] = str(chance.randrange(100))
    return command


def later(game, chance):
    """What a table might see at the next command: some of a timed game's clock has gone, if it ran or the board did."""
    clock = game.sport.game_clock(game.state)
    if clock is None:
        return EMPTY_CONTEXT
    running = clock.running or (clock.starts_with_board and chance.random() < 0.5) or chance.random() < 0.3
    left = max(0, clock.seconds_left - running * chance.randint(0, clock.period_seconds // 5))
    return PlayContext(game_clock=ClockReading(seconds_left=left, running=running and left > 0, period=clock.period))


def next_command(game, chance):
    seen = later(game, chance)
    return game.sport.add_context(offered(game, chance, seen), seen)


def whole_game(referee, chance):
    """Play to the final, and give the commands."""
    commands = []
    while referee.view["phase"] != "final":
        commands.append(next_command(referee.game, chance))
        referee.play(commands[-1])
    return commands


def league_rules(chance):
    """Overrides with each of the options that other leagues use drawn at random, and short periods."""

    def either():
        return chance.random() < 0.5

    def foul(name):
        by = chance.choice(["either", "offense", "defense"])
        effects = {effect: either() for effect in ("first_down", "loss_of_down", "during_play")}
        return {"name": name, "yards": chance.choice([0, 5, 15, 99]), "by": by, **effects}

    stops = ("timeout", "delay_of_game", "penalty", "score", "incomplete_pass", "change_of_possession", "first_down")
    football = {
        "periods": chance.choice(["quarters", "halves"]),
        "counts": chance.choice(["plays", "minutes", "minutes"]),
        "plays_per_quarter": chance.choice([1, 4]),
        "plays_per_half": chance.choice([1, 8]),
        "scrambles_limited": either(),
        "game_clock": {
            "minutes": chance.choice([1, 45]),
            "starts": chance.choice(["snap", "set", "hand"]),
            "stops": {stop: either() for stop in stops},
        },
        "toss": {"defer": either()},
        "onside": {"limited": either()},
        "kicks": {"punts": chance.choice(["fixed", "any"]), "punt_returns": either()},
        "fourth_down": {"limited": either()},
        "fouls": [foul(name) for name in ("Holding", "Face mask", "Grounding")[: chance.randrange(4)]],
        "overtime": {"ties": either(), "format": chance.choice(["possessions", "sudden_death"])},
    }
    return {"football": football}
