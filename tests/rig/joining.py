"""An arena that runs its own Mosquitto, and tables that join it."""

from tests.rig.tools import program, until


def start_arena(serve, folder, **options):
    program("mosquitto")
    return serve("--run-broker", verb="arena", folder=folder, token="desk-token", **options)


def standing(table, /, **fields):
    """Waits until the table's view has these fields."""
    return until(lambda: fields.items() <= (view := table.get("/api/join")).items() and view, timeout=40)


def ask(table, arena, address=None):
    """Gives the handle of the request that has the table's code."""
    table.post("/api/join", {"address": address or arena.url})
    code = until(lambda: table.get("/api/join")["code"])
    (request,) = [it for it in arena.get("/api/hall")["waiting"] if it["code"] == code]
    return request["handle"]


def decide(arena, kind, handle):
    return arena.post("/api/hall", {"type": kind, "handle": handle})


def join(table, arena, address=None):
    decide(arena, "approve", handle := ask(table, arena, address))
    standing(table, stage="joined", connected=True)
    return handle


def online(server):
    return [it["table"] for it in server.get("/api/tables")["tables"] if it["online"]]
