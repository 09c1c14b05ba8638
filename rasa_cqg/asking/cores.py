"""How the machine's cores are shared between questions that are made at the same time."""

from joblib import cpu_count

# Unlike os.cpu_count, this knows of a container's limit.
_CORES: int = cpu_count()
# A question's matrices are small, so more threads add little.
_MAX_THREADS = 4
_THREADS_WHEN_SHARED = max(1, min(_MAX_THREADS, _CORES // 4))

QUESTIONS_AT_ONCE = min(8, _CORES // _THREADS_WHEN_SHARED)
_is_shared = False


def share_cores() -> None:
    """For the models that this process loads from now on.

    Cores do more on separate questions than on one together, though each question takes longer.
    """
    global _is_shared
    _is_shared = True


def threads_per_question() -> int:
    return _THREADS_WHEN_SHARED if _is_shared else min(_MAX_THREADS, _CORES)
