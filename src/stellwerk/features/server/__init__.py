"""Running a home as a systemd service."""
