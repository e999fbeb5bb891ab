"""The number of cores that this process may use, which in a container is not the host's."""

import math
import os
from collections.abc import Iterator
from pathlib import Path


def _words(path: Path) -> list[str]:
    try:
        return path.read_text(encoding="utf-8").split()
    except OSError:
        return []


def _quotas(root: Path) -> Iterator[int]:
    """Yield the CPU quota, in cores rounded up, of the process's cgroup and of each above it."""
    for entry in _words(root / "proc/self/cgroup"):
        controllers, _, name = entry.partition(":")[2].partition(":")
        group = Path(name.lstrip("/"))
        for level in group, *group.parents:
            # Version 2 names no controllers and has one file. Version 1 has two files.
            folder = root / "sys/fs/cgroup" / controllers / level
            names = ["cpu.cfs_quota_us", "cpu.cfs_period_us"] if controllers else ["cpu.max"]
            match [word for name in names for word in _words(folder / name)]:
                case [quota, period] if quota.isdigit():
                    yield math.ceil(int(quota) / int(period))


def usable_cores(root: Path = Path("/")) -> int:
    """Return the number of cores that the affinity mask and the cgroup quotas allow."""
    # macOS has no affinity masks.
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min([allowed or 1, *_quotas(root)])
