"""What one page needs beyond its script, named after the page."""
