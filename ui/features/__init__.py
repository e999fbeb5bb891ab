"""The features that `ui.page` adds to every metric page."""
