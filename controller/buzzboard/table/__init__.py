"""The table service: joins the rules, the board, the scale, the journal and the feed. Private. It knows no sport."""
