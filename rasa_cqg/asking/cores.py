"""How the machine's cores are shared between questions that are made at the same time."""

from joblib import cpu_count

# Unlike os.cpu_count, this knows of a container's limit.
_CORES: int = cpu_count()

# A question's matrices are small, so cores do more on separate questions than on one together.
THREADS_PER_QUESTION = max(1, min(4, _CORES // 4))
QUESTIONS_AT_ONCE = min(8, _CORES // THREADS_PER_QUESTION)
