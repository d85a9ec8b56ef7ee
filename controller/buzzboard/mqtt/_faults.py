"""Why a broker cannot be reached, in words for a page."""

from buzzboard.mqtt._address import Address

_ADVICE = {
    ("authori", "password"): "It does not accept this login. Check the name and the password in the settings.",
    ("ssl", "certificate"): "A secure connection could not be made. Check its certificate, and this machine's date.",
    ("name or service", "name resolution", "nodename", "hostname"): "No machine has that name. Check its spelling.",
    ("refused",): "That machine answers, but is not passing on scores. Check that everything on it has been started.",
}
"""By words in the error, because aiomqtt keeps only the text of the system's own."""
_OTHERWISE = "Check that it is switched on, and on this network."


def in_plain_words(address: Address, fault: str) -> str:
    cause = fault.rpartition(str(address))[2].lower()
    advice = next((advice for signs, advice in _ADVICE.items() if any(sign in cause for sign in signs)), _OTHERWISE)
    return f"No connection to {address.place}. {advice} Buzzboard keeps trying."
