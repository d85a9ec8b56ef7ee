"""The relay process, and the table's handle on it. Private.

One small process owns the relay, the switches and the heartbeat pin, because a timer in a busy Python process runs
tens of milliseconds late and because a Pi keeps driving a pin after its owner dies. It imports only the standard
library and gpiozero. It runs the board only under a grant (which runs, for how long, from which switches) and a lease
that the table keeps renewing. Times are seconds on the monotonic clock, which both processes share.
"""
