import pexpect
import pytest

from tests.end_to_end.project import Project, type_into
from tests.pages import snippets


@pytest.mark.slow
def test_chat_asks_the_chosen_quiz_of_a_file(project, tmp_path):
    [bees] = snippets("exports.md", "json")
    hive = bees.replace("bees.txt", "hive.txt").replace("How many queens", "How many of them")
    (tmp_path / "term.jsonl").write_text(bees + hive)
    chat = project.terminal("rasa-cqg", "chat", tmp_path / "term.jsonl")
    chat.expect_exact("2. hive")
    chat.expect_exact("Which quiz?")
    chat.send("2\r")
    chat.expect_exact("Question 1: How many of them does a hive hold?")
    type_into(chat, "one")
    chat.expect_exact("Question 2: Can drones sting?")
    type_into(chat, "no")
    chat.expect_exact("Your score: 2 out of 2.")
    type_into(chat, "/stop")
    chat.expect(pexpect.EOF)


def test_chat_names_a_mistake_in_a_quiz_before_it_starts_the_bot(tmp_path):
    (tmp_path / "quiz.jsonl").write_text('{"passage": "Owls hunt.", "questions": [{}]}')
    result = Project(tmp_path).run("rasa-cqg", "chat", "quiz.jsonl", check=False)
    assert result.stderr == 'error: quiz.jsonl: Line 1, question 1: "question" is missing.\n'
