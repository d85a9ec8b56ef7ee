"""`buzzboard start`: a table with the browser opened on it, or just the browser if the table is running."""

import os
import sys
import threading
import time
import webbrowser

from buzzboard.base import Unavailable
from buzzboard.cli._serve import serve
from buzzboard.cli._service import say
from buzzboard.settings.layers import LoadedSettings
from buzzboard.system.event_loop import run_async
from buzzboard.system.intervals import Intervals
from buzzboard.system.sockets import reachable
from buzzboard.web.pairing import pairing_link, stored_token
from buzzboard.web.running_at import running_at
from buzzboard.web.site import Site, public_host

PATIENCE_S = 60
RETRY_S = 0.5


def start(settings: LoadedSettings, intervals: Intervals) -> None:
    """A second double click may find the first table still starting, or the last one still closing."""
    for attempt in range(round(PATIENCE_S / RETRY_S)):
        try:
            run_async(serve(settings, intervals, on_ready=_show_new_table))
            return
        except Unavailable as error:
            if error.code != "data_in_use":
                raise
        if address := running_at(settings.folder):
            _show_running_table(_link(*address, settings.token or stored_token(settings.folder)))
            return
        if attempt == 0:
            say("Buzzboard is starting or stopping in another window. Waiting for it.")
        time.sleep(RETRY_S)
    advice = "Close its window, or restart the computer, and try again."
    raise Unavailable("data_in_use", f"Another Buzzboard is using {settings.folder}, and does not answer. {advice}")


def _link(host: str, port: int, token: str | None) -> str:
    """By the loopback address, which outlasts any change of network."""
    origin = f"http://{public_host(reachable(host))}:{port}"
    return pairing_link(origin, "/start", token) if token else f"{origin}/start"


def _open_browser(link: str) -> bool:
    # With no screen, Python would start a text browser in this very terminal.
    no_screen = sys.platform == "linux" and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
    return not no_screen and webbrowser.open(link)


def _show_new_table(site: Site) -> None:
    link = _link(site.host, site.port, site.pairing.token)
    say(
        f"\nIf no browser opens, open one at {link}\nLeave this window open while you play. Closing it stops Buzzboard."
    )
    # Some browsers return only when they are closed, and the relay's lease cannot wait.
    threading.Thread(target=_open_browser, args=[link], name="browser", daemon=True).start()


def _show_running_table(link: str) -> None:
    if not _open_browser(link):  # A failure, so that a launcher's window stays open.
        raise Unavailable("no_browser", f"Buzzboard is running already, but no browser would open. Open one at {link}")
    say(f"Buzzboard is running already, at {link}")
