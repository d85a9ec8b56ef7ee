"""Tables and a desk that work together through a broker. A table at home is a hall of one, with its own desk.

On the desk's side, `listener` reads what the tables publish, `desk_publisher` answers them, and `members` lets tables
in. On a table's side, `table_connection` publishes, `desk_link` follows the desk, and `joiner` joins. `protocol` and
`joining` define their messages. `setup` has the broker, the pairing cards, and setting up a hall by hand.
"""
