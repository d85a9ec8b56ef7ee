"""The rules of electric football. Private, and pure.

`_decide` routes a command to the module for its kind of change. Those modules say where the ball went, `_outcomes`
says what that means, and `_periods` moves the game between quarters, overtime and the final.
"""
