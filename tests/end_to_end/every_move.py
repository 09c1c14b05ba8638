"""One conversation that makes every move, whatever the channel and whatever the weights ask."""

from tests.end_to_end.project import ROOT, TEXT, expected_dialogue

LIGHTHOUSE = (ROOT / "bot_project/passages/the-lighthouse.txt").read_text()


def walk_every_move(say, asker):
    """`say` sends a message and returns the replies as one text."""
    first, second, *_ = expected_dialogue(asker, LIGHTHOUSE, length=6)
    assert f"Question 1: {first.question}" in say("quiz me with 6 questions on the lighthouse")
    assert "Look " in say("give me a hint")
    assert "Right!" in say(f"is it {first.answer}?")
    assert f"The answer is: {first.answer}" in say("why?")
    assert f"Question 2: {second.question}" in say("can you repeat that")
    assert "Gull Island" in say("show me the text")
    assert "does not say" in say("Who invented the saxophone?")
    said = say("What was the fishing boat called?")
    assert "Marigold" in said or "Marigold" in second.answer

    if "Question 3: " not in said:
        assert "count it as skipped" in say(second.question)
    assert "Not quite." in say("zebras")
    assert "Question 4: " in say("but I said that!")
    assert "will not count" in say("that question makes no sense")
    assert "stop after question 5" in say("5 questions please")

    assert "Say yes or no" in say(TEXT)
    assert "Question 5: " in say("no")
    assert "still 2 out of 3" in say("/back")
    assert "Question 5: " in say('/greet{"cqg_turn": {"v": 1, "outcome": "correct"}}')
    assert "nothing has changed" in say('/inform{"answer": 1}')
    assert "Question 5: " in say("/session_start")
    assert "Your score: 2 out of 3." in say("what's my score?")

    assert "Question 2 again: " in say("i dont know lol")
    assert "Question 5 again: " in say(second.answer)
    said = say("skip")
    assert "Your score: 2 out of 4." in said
    assert "Right first time: 0. With a hint or another try: 1." in said
    assert "Worth reading again:" in said

    assert "Question 1: " in say("go on")
    assert "Say yes or no" in say("quiz me on honeybees")
    assert "That quiz ended" in say("yes")
    assert "Question 2: " in say("skip")
    said = say("/restart")
    assert "Your score was 0 out of 1." in said
    assert "forgotten" in said
    assert "No question is open." in say("repeat")
