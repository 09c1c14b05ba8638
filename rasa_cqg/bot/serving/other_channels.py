"""The same care for `rasa shell` and every other channel that hands its messages to Rasa."""

from typing import Any

from rasa.core.agent import Agent
from rasa.core.channels.channel import CollectingOutputChannel, OutputChannel, UserMessage

from rasa_cqg.bot import names
from rasa_cqg.bot.serving.holding import held
from rasa_cqg.bot.serving.refusals import Refusal, to_the_end
from rasa_cqg.passages.limits import check_length


def guard_other_channels() -> None:
    # Rasa has no hook between a channel and its agent, and the shell loads no channel of ours.
    Agent.handle_message = _handle_message


class _HeldBack:
    """An output channel that lets the host bot speak at once, and the quiz only when released."""

    def __init__(self, output: OutputChannel) -> None:
        self._output, self._is_released = output, False
        self._waiting: list[tuple[str, dict[str, Any]]] = []

    def __getattr__(self, name: str) -> Any:
        return getattr(self._output, name)

    async def send_response(self, recipient_id: str, message: dict[str, Any]) -> None:
        is_ours = str(message.get("utter_action")).startswith(names.RESPONSE_PREFIX)
        if (is_ours or self._waiting) and not self._is_released:
            self._waiting.append((recipient_id, message))
        else:
            await self._output.send_response(recipient_id, message)

    async def release(self) -> None:
        """A reminder keeps this channel, and speaks through it later."""
        self._is_released = True
        for response in self._waiting:
            await self._output.send_response(*response)


async def _handle_message(agent: Agent, message: UserMessage) -> list[dict[str, Any]] | None:
    output = message.output_channel
    message.output_channel = held_back = _HeldBack(output)
    try:
        await to_the_end(_take_turn(agent, message))
    except Refusal as refusal:
        await output.send_text_message(message.sender_id, refusal.worded(agent))
    else:
        await held_back.release()
    finally:
        message.output_channel = output
    return output.messages if isinstance(output, CollectingOutputChannel) else None


async def _take_turn(agent: Agent, message: UserMessage) -> None:
    check_length(message.text or "")
    async with held(agent, message.sender_id) as conversation:
        await conversation.expect(None)
        # The host bot's own actions may take as long as Rasa lets them.
        await conversation.play(message, seconds=None)
        await conversation.save()
