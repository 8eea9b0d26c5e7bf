"""Where the camera meets the rules: seats, referees, the saved log and the announcer."""
