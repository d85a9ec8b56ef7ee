"""MQTT: the embedded broker, and a client that keeps its connection. Private. It knows no sport."""
