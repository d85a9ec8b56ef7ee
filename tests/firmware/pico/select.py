"""Polling, as on a Pico's USB port: there a write blocks once a host that sleeps has let the buffer fill."""

import uselect  # The built-in module, which this one hides.
import utime
import world

POLLIN, POLLOUT = uselect.POLLIN, uselect.POLLOUT


class poll:
    heard_us = 0

    def register(self, stream, events):
        self.real, self.events = uselect.poll(), events
        self.real.register(stream, events)

    def poll(self, timeout):
        ready, full_after_ms = self.real.poll(timeout), world.seen.get("usb_full_after_ms")
        if self.events == POLLIN and ready:
            poll.heard_us = world.clock_us()
        if self.events == POLLOUT and full_after_ms and world.clock_us() - poll.heard_us > full_after_ms * 1000:
            world.log("usb-blocked")
            utime.sleep_ms(60_000)
        return ready

    def ipoll(self, timeout):
        return iter(self.poll(timeout))
