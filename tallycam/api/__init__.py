"""The table app: routes, the WebSocket and the static page."""
