"""Random commands for whole games."""

from buzzboard.common import plain


def offered(game, chance):
    """A move that the rules offer, filled in as a console would. Results are favoured, so that games finish."""
    offers = [offer for offer in game.sport.offers(game.state) if not offer.why_not]
    weights = {"result": 12, "step": 8, "more": 3}
    (offer,) = chance.choices(offers, [weights.get(offer.group, 0.4) for offer in offers])
    command = plain(offer.command)
    if offer.needs == "spot":
        reach = {"sack": (-25, 0), "onside_recovered": (0, 20), "spot_foul": (0, 60)}.get(
            offer.id.removesuffix("_home").removesuffix("_away"), chance.choice([(-8, 14), (-100, 100)])
        )
        command["spot"] = max(-10, min(110, offer.detail["start"] + chance.randint(*(2 * end for end in reach)) / 2))
        if offer.detail["fumble"] and chance.random() < 0.1:
            command["fumble"] = chance.choice(["heads", "tails"])
    for role in offer.detail.get("figures", ()):
        if role == offer.needs or chance.random() < 0.4:
            command[role] = str(chance.randrange(100))
    return command


def whole_game(referee, chance):
    """Play to the final, and give the commands."""
    commands = []
    while not referee.view["winner"]:
        commands.append(offered(referee.game, chance))
        referee.play(commands[-1])
    return commands
