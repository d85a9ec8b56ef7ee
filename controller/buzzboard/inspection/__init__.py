"""The rules of inspection: what a legal figure and a legal team are. Private, and pure."""
