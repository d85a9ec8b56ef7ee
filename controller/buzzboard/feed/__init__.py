"""Feeds scoreboards over MQTT.

Features post to `topics.Feed`, and a `publisher.Publisher` sends that to one broker. `broker` runs our own broker.
"""
