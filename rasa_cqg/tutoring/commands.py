"""The words for each command.

An intent classifier would take "the bus stop" for a command, and a host bot may have no
examples of these, so a message counts only when all of it is a known phrase. The phrases are
matched against `plain` text: lower-case, with no punctuation or apostrophes.
"""

import re

from rasa_cqg.passages.words import words
from rasa_cqg.tutoring.moves import Command

MAX_COMMAND_CHARACTERS = 120

DONT_KNOW = (
    r"(?:i )?(?:(?:really|honestly|still|just) )?"
    r"(?:(?:dont|do not|cant|cannot|can not) (?:really |even )?(?:know|remember|recall|think)"
    r"|(?:(?:have|got|ive|ive got|have got) )?(?:absolutely )?(?:no|not a) (?:idea|clue)"
    r"|(?:havent(?: got)?|dont have) (?:a clue|any idea)|(?:im |am )?"
    r"(?:not (?:really )?sure|unsure)"
    r"|forgot|forget|idk|dunno)"
)
_NOISE = r"please|pls|plz|ok|okay|oh|um+|uh+|hm+|ugh|lol|haha|sorry|thanks|thank you|thx"
_BEFORE = (
    rf"(?:(?:{_NOISE}|just|but|so|well|wait|hey|yeah|yes|actually|honestly|maybe|lets|i think"
    rf"|(?:can|could|may|would|will) (?:you|u|we|i)|(?:i (?:want|would like|need)|id like) to"
    rf"|i wanna|ill|{DONT_KNOW}|im stuck|this is (?:too )?hard) ){{0,5}}"
)
_AFTER = (
    rf"(?: (?:{_NOISE}|now|for now|for today|then|though|tho|tbh|at all|mate|man|for me)){{0,3}}"
)
_IT = r"(?: (?:it|that|this|(?:th(?:e|is|at) )?(?:last )?(?:one|question)))?"
_SHOW = (
    r"(?:show|give|tell|display|print|see|read|reread|view|get|have|let me (?:see|read))(?: me)?"
)
_TEXT = r"(?:text|passage|story|article|paragraph|document)"
_BAD = (
    r"(?:(?:a|an|such a|really|very|so|just) ){0,3}(?:bad|stupid|dumb|silly|unfair|terrible|awful"
    r"|poor|weird|wrong|broken|invalid|unclear|confusing|nonsense|rubbish|not (?:a )?(?:fair|good))"
)
_NO_SENSE = r"(?:makes? no|(?:doesnt|does not|dont) (?:even )?make(?: any)?) sense"
_DROP = r"(?:remove|drop|discard|delete|flag|report|ignore|dont count|do not count)"
_LAST = r"(?:the |that )?(?:last|previous) (?:one|question)"
_RIGHT = r"(?:actually |totally )?(?:right|correct)"

# The first that matches wins.
_PHRASES = {
    Command.SKIP: rf"(?:skip|pass|pass on){_IT}|(?:(?:go|move|skip)(?: on)? to )?"
    r"(?:the )?next question"
    rf"|next(?: one)?|move on|(?:i )?give up|(?:{_SHOW}|reveal|what is|whats) the answer|tell me"
    rf"|{DONT_KNOW}(?: (?:the answer|why|who|when|where|what (?:it is|that is))|{_IT})|beats me"
    r"|(?:ask me |give me )?(?:another|a different) question",
    Command.HINT: rf"(?:(?:{_SHOW}|gimme|i need|need|i want|id like|how about|got|"
    r"(?:do )?you have) )?"
    r"(?:(?:a|an|another|any|one more|some|more|next|the next) )?"
    r"(?:(?:little|small|better|bigger) )?(?:hint|clue)s?(?: again)?"
    r"|(?:give me|gimme|any) (?:a )?tips?|(?:im|i am) stuck|help me (?:out|with this(?: one)?)"
    r"|where (?:should|do|can) i look|(?:whats|what is|give me) the first letter",
    Command.REPEAT: rf"repeat{_IT}(?: again)?|(?:say|ask|ask me){_IT} again|again|pardon|come again"
    rf"|(?:what was|what is|whats|{_SHOW}) the question(?: again)?|where were we|what|huh"
    rf"|what do you mean|(?:i )?(?:dont|do not) (?:understand|get){_IT}|rephrase{_IT}"
    r"|one more time|im back|(?:im )?ready|let me think|hold on",
    Command.WHY: r"why(?: not| so)?|how (?:come|so)|how do you know(?: that)?|says who|prove it"
    r"|(?:why|how)(?:s| is| was| am| isnt| wasnt) (?:that|it|this|i|my (?:answer|reply))"
    r"(?: not)?(?: marked)?(?: (?:wrong|right|correct|incorrect|the answer))?"
    rf"|(?:tell me|explain|i dont (?:understand|see)) why(?: (?:thats|its|i was|im) wrong)?"
    rf"|explain(?:{_IT}| the answer)|(?:{_SHOW}|whats|wheres) the (?:evidence|proof)"
    r"|where does (?:it|the text) say (?:that|so)|(?:whats|what was|what is) wrong with "
    r"(?:that|it|my answer)|why did (?:you mark|i get) (?:that|it|me) wrong",
    Command.SHOW_TEXT: rf"(?:{_SHOW}|look at|repeat|where is|wheres|what was) "
    rf"(?:(?:the|that|my) )?(?:(?:whole|full) )?{_TEXT}(?: again)?|(?:the )?(?:text|passage)"
    r"(?: again)?"
    r"|(?:let me )?(?:read|see) it again",
    Command.SCORE: rf"(?:(?:{_SHOW}|check|what is|whats|hows) )?(?:(?:my|the) )?(?:current )?score"
    rf"(?: so far)?|(?:{_SHOW}|whats) (?:my|the) (?:results?|progress|points)"
    r"|how (?:am i doing|did i do|im doing)(?: so far)?"
    r"|how many (?:points (?:do i have|have i got)|(?:did i get|have i got|do i have)(?: right)?)"
    r"(?: so far)?",
    Command.I_WAS_RIGHT: rf"(?:no |nope )?(?:i (?:was|am|got (?:it|that)) {_RIGHT}(?: .*)?"
    rf"|im {_RIGHT}"
    rf"|(?:my (?:last )?(?:answer|reply) (?:was|is)|that was|that one was) {_RIGHT}(?: .*)?"
    r"|i (?:(?:just|already|literally) )?(?:said|wrote|typed|meant) "
    r"(?:that|it|so|the same(?: thing)?)"
    r"(?: already)?|that(?:s| is| was) (?:(?:exactly|literally|basically) )?(?:what i "
    r"(?:just )?(?:said|wrote|typed|meant)|the same(?: thing)?)|(?:its )?(?:the )?same thing"
    rf"|(?:mark|count) (?:it|that|me|my answer) (?:as )?{_RIGHT}|(?:that|it) should "
    rf"(?:count|be {_RIGHT})"
    r"|(?:youre|you are) wrong|override(?: it| that)?|(?:it|that) was (?:just )?a typo)",
    Command.BAD_LAST_QUESTION: rf"{_LAST} (?:(?:was|is) {_BAD}(?: one| question)?|{_NO_SENSE})"
    rf"|(?:that|it) was {_BAD} question|(?:that|the) question was {_BAD}|{_DROP} {_LAST}"
    rf"|(?:{_LAST}|that|(?:that|the) question) (?:made no|didnt make(?: any)?) sense",
    Command.BAD_OPEN_QUESTION: rf"this is {_BAD} question|this (?:one|question) is {_BAD}"
    rf"|(?:this|this one|(?:(?:this|that|the|your) )?question) {_NO_SENSE}|this is nonsense"
    rf"|{_DROP} this(?: one| question)?",
    Command.BAD_QUESTION: rf"(?:(?:thats|that is|its|what) )?{_BAD} question"
    rf"|(?:(?:that|the|your) )?question is {_BAD}|(?:that |it )?{_NO_SENSE}"
    rf"|{_DROP} (?:that|that one|(?:that |the )?question)"
    rf"|(?:thats|that is|its) not (?:even )?(?:in the {_TEXT}|a (?:real )?question)",
    Command.STOP: r"(?:stop|quit|exit|cancel)"
    r"(?: (?:it|here|asking(?: questions)?|(?:the |this )?quiz))?"
    r"|(?:end|finish) (?:the |this )?quiz|(?:im|i am|were|we are) (?:done|finished)"
    r"|(?:thats|ive had) enough|enough questions|no more questions|bye(?: bye)?|goodbye"
    r"|(?:i )?(?:have to|gotta|got to) go",
    Command.GO_ON: r"go on|continue|carry on|keep going|keep asking|resume|go ahead"
    r"|(?:another|one more|next|new) round|(?:ask|give)(?: me)? (?:some )?more|more please",
    Command.REVIEW: r"review|retry|try (?:it |them )?again|(?:review|retry|redo|try|ask(?: me)?) "
    r"(?:the |my )?(?:mistakes|missed (?:ones?|questions?)|(?:ones?|questions?|what) i missed)"
    r"(?: again)?",
    Command.HELP: r"(?:i need |(?:get|have) (?:some )?)?help(?: me)?|what can (?:i|you) (?:say|do)"
    r"|how does (?:this|it) work|commands|what are (?:the commands|my options)"
    r"|what (?:do|should) i do",
    Command.GREET: r"(?:hi|hello|hey)(?: there| again)?",
}
_COMMANDS = {
    command: re.compile(f"{_BEFORE}(?:{phrases}){_AFTER}") for command, phrases in _PHRASES.items()
}
# A nod is no attempt at the question.
_NOD = re.compile(rf"(?:(?:{_NOISE}|got it|i see|fair enough|oops|wait) ?){{1,4}}")
_SWAPPED_LETTERS = {
    word[:at] + word[at + 1] + word[at] + word[at + 2 :]: word
    for word in ("hint", "skip", "repeat", "score", "stop", "help")
    for at in range(len(word) - 1)
}
_YES = re.compile(
    rf"(?:(?:{_NOISE}) )*(?:(?:yes|y|yeah|yep|yup|sure|ok|okay|go ahead|do it|start(?: it| over)?"
    r"|(?:lets )?switch(?: to it)?|(?:(?:use |quiz me on )?the )?new "
    rf"(?:text|one)) ?){{1,3}}{_AFTER}"
)
_NO = re.compile(
    rf"(?:(?:{_NOISE}|oops) )*"
    r"(?:(?:no|n|nope|nah|cancel|never ?mind|stay|dont|not now|go on|continue"
    rf"|carry on|keep (?:going|this one|the old one)|that was my answer) ?){{1,3}}{_AFTER}"
)


def plain(message: str) -> str:
    return " ".join(words(re.sub("['’`]", "", message)))


def command_in(message: str) -> Command | None:
    if len(message) > MAX_COMMAND_CHARACTERS:
        return None
    if not message.strip("?. \n"):
        return Command.HELP if "?" in message else Command.REPEAT
    said = plain(message)
    said = _SWAPPED_LETTERS.get(said, said)
    found = (command for command, form in _COMMANDS.items() if form.fullmatch(said))
    return next(found, Command.REPEAT if _NOD.fullmatch(said) else None)


def agreement_in(message: str) -> bool | None:
    """The answer to a question of ours, such as whether to switch texts."""
    if len(message) > MAX_COMMAND_CHARACTERS:
        return None
    said = plain(message)
    return False if _NO.fullmatch(said) else True if _YES.fullmatch(said) else None
