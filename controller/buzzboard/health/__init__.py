"""How a table is doing: the `health` topic, `GET /api/state`, and the doctor."""
