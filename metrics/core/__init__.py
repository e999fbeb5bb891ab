"""The core: terms that carry their working, and the Explanation that holds them."""
