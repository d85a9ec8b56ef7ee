import segno


def on_networks(page, *addresses):
    """The table listens on the loopback, so its offer is dressed up as one from a laptop on these networks."""

    def way(address):
        origin = f"http://{address}:8080"
        return {"origin": origin, "link": origin, "qr": segno.make(origin).svg_data_uri(scale=6, light="white")}

    first, *others = map(way, addresses)
    dressed = first | {"others": others, "lan": True}
    page.unroute("**/api/pairing")
    page.route("**/api/pairing", lambda route: route.fulfill(json=route.fetch().json() | dressed))
    about = {"origins": [it["origin"] for it in (first, *others)]}
    page.unroute("**/api/about")
    page.route("**/api/about", lambda route: route.fulfill(json=about))
