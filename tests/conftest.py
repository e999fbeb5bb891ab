import gc
from functools import cache

from hypothesis import settings
from streamlit.components.v2 import manifest_scanner

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

# Each AppTest would read every installed package's metadata, which takes longer than the page.
manifest_scanner.scan_component_manifests = cache(manifest_scanner.scan_component_manifests)


def pytest_collection_finish():
    # The libraries are all imported by now, and the collector need never look at them again.
    gc.freeze()
