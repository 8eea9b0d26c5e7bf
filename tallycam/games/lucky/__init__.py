"""The referee of `lucky`."""
