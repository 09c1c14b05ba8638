"""Lets plain `rasa train` find training data outside a root `data/` folder."""

from rasa.shared.importers.rasa import RasaFileImporter


class FolderImporter(RasaFileImporter):
    """Reads `folder`, unless the command line names other data."""

    def __init__(
        self,
        config_file: str | None = None,
        domain_path: str | None = None,
        training_data_paths: list[str | None] | str | None = None,
        folder: str = "data",
    ) -> None:
        given = (
            [training_data_paths] if isinstance(training_data_paths, str) else training_data_paths
        )
        # Rasa passes its default as "data" or, having found no such folder, as None.
        paths = [path for path in given or [] if path not in {None, "data"}]
        super().__init__(config_file, domain_path, paths or [folder])
