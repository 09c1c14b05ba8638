from rasa_cqg.errors import CqgError


class TrainingError(CqgError):
    """A data file, a run file or a checkpoint cannot be used."""
