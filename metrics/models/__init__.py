"""Small language models, run on the CPU with numpy."""
