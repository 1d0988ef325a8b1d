"""The search page in Debian's Chromium, against the real server."""
