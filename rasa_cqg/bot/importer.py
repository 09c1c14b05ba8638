"""What plain `rasa train` reads: data outside a root `data/` folder, and the quiz's domain."""

from rasa.shared.core.domain import Domain
from rasa.shared.importers.rasa import RasaFileImporter

from rasa_cqg.bot import names
from rasa_cqg.bot.template import template_domain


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


class QuizImporter(RasaFileImporter):
    """Rasa's own importer, which also adds what the quiz needs to the bot's domain.

    So a bot holds no copy of the responses that could fall behind a later release.
    """

    def get_domain(self) -> Domain:
        own = super().get_domain()
        if own.is_empty():  # Missing or unreadable, which Rasa is about to say.
            return own
        ours = template_domain()
        # Left out where the bot has its own wording, or Rasa would warn of a duplicate.
        responses = {
            name: variations
            for name, variations in ours["responses"].items()
            if name.startswith(names.RESPONSE_PREFIX) and name not in own.responses
        }
        fragment = {
            "intents": [] if names.START_INTENT in own.intents else [names.START_INTENT],
            "slots": ours["slots"],
            "actions": ours["actions"],
            "responses": responses,
        }
        return own.merge(Domain.from_dict(fragment))
