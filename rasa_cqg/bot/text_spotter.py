"""An NLU component for a bot that does nothing but quiz."""

from typing import Any

from rasa.engine.graph import ExecutionContext, GraphComponent
from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.engine.storage.resource import Resource
from rasa.engine.storage.storage import ModelStorage
from rasa.shared.nlu.constants import TEXT
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData

from rasa_cqg.bot.names import TEXT_INTENT
from rasa_cqg.tutoring.messages import is_long


@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.MESSAGE_TOKENIZER, is_trainable=False)
class TextSpotter(GraphComponent):
    """Gives every long message the intent `cqg_text`. It goes first in the pipeline.

    The rest of the pipeline then sees only that name, so it neither spends the server's time on
    a whole text nor stores the text again with an offset for each word.
    """

    @classmethod
    def create(
        cls,
        config: dict[str, Any],
        model_storage: ModelStorage,
        resource: Resource,
        execution_context: ExecutionContext,
    ) -> "TextSpotter":
        return cls()

    def process_training_data(self, training_data: TrainingData) -> TrainingData:
        return training_data

    def process(self, messages: list[Message]) -> list[Message]:
        for message in messages:
            if is_long(message.get(TEXT) or ""):
                message.set(TEXT, f"/{TEXT_INTENT}")
        return messages
