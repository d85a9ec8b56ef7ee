import world


class Pin:
    IN, PULL_UP = 0, 1

    def __init__(self, number, mode=None, pull=None):
        self.number = number


class WDT:
    def __init__(self, timeout):
        assert timeout <= 8388
        self.timeout_us, self.fed, self.logged = timeout * 1000, world.now_us, 0
        world.log("watchdog-armed")

    def feed(self):
        if world.now_us - self.fed > self.timeout_us:
            world.log("watchdog-starved")
        self.fed = world.now_us
        if self.fed - self.logged >= 1_000_000:
            self.logged = self.fed
            world.log("fed")


class Timer:
    """Plays out the two minutes after it is started."""

    def __init__(self, period, callback):
        world.log("timer")
        for _ in range(120_000 // period):
            world.now_us += period * 1000
            callback(self)
