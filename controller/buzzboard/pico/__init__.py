"""A Raspberry Pi Pico that runs our firmware. One Pico can be both the relay and the scale, so both use this."""
