"""The words for each command.

An intent classifier would take "the bus stop" for a command, and a host bot may have no
examples of these, so a message counts only when all of it is a known phrase. The phrases are
matched against `plain` text: lower-case, with no punctuation or apostrophes.
"""

import re

from rasa_cqg.passages.words import words
from rasa_cqg.tutoring.moves import Command

MAX_COMMAND_CHARACTERS = 120

_DONT_KNOW = (
    r"(?:i )?(?:(?:really|honestly|still|just) )?"
    r"(?:(?:dont|do not|cant|cannot|can not) (?:really |even )?(?:know|remember|recall|think)"
    r"|(?:(?:have|got|ive|ive got|have got) )?(?:absolutely )?(?:no|not a) (?:idea|clue)"
    r"|(?:havent(?: got)?|dont have) (?:a clue|any idea)|(?:im |am )?"
    r"(?:not (?:really )?sure|unsure)"
    r"|forgot|forget|idk|dunno)"
)
_NOISE = r"please|pls|plz|ok|okay|oh|um+|uh+|hm+|ugh|lol|haha|sorry|thanks|thank you|thx"
_TOO_HARD = r"(?:(?:this(?: one)? is|its|thats) (?:too )?|too )(?:hard|difficult)"
_BEFORE = (
    rf"(?:(?:{_NOISE}|just|but|so|well|wait|hey|yeah|yes|actually|honestly|maybe|lets|i think"
    rf"|(?:can|could|may|would|will) (?:you|u|we|i)|(?:i (?:want|would like|need)|id like) to"
    rf"|i wanna|ill|{_DONT_KNOW}|im stuck|{_TOO_HARD}|(?:im )?(?:pretty |quite )?sure"
    rf"|you marked (?:me|it|that) wrong) ){{0,5}}"
)
_AFTER = (
    rf"(?: (?:{_NOISE}|(?:right |for )?now|rn|for today|then|though|tho|tbh|at all|mate|man|for me"
    rf"|{_TOO_HARD})){{0,3}}"
)
_IT = r"(?: (?:it|that|this|(?:th(?:e|is|at) )?(?:last )?(?:one|question)))?"
_SHOW = (
    r"(?:show|give|tell|display|print|see|read|reread|view|get|have|let me (?:see|read))(?: me)?"
)
_TEXT = r"(?:text|passage|story|article|paragraph|document)"
_BAD = (
    r"(?:(?:a|an|such a|really|very|so|just) ){0,3}(?:bad|stupid|dumb|silly|unfair|terrible|awful"
    r"|poor|weird|wrong|broken|invalid|unclear|ambiguous|confusing|nonsense|rubbish"
    r"|not (?:a )?(?:fair|good))"
)
_NO_SENSE = r"(?:(?:makes? no|(?:doesnt|does not|dont) (?:even )?make(?: any)?) sense|sucks)"
_DROP = r"(?:remove|drop|discard|delete|flag|report|ignore|dont count|do not count)"
_LAST = r"(?:the |that )?(?:last|previous) (?:one|question)"
_RIGHT = r"(?:actually |totally )?(?:right|correct)"
_SAID = r"(?:(?:just|already|literally) )?(?:said|did say|wrote|typed|answered|meant)"
# What may follow "I don't know" without holding a guess or a dispute.
_NOT_KNOWN = (
    r"(?: (?:(?:about|on) (?:it|this|that)|the|answer|name|to|of"
    r"|it|this|that|one|question|anything|exactly|anymore))*"
    r"(?: (?:who|what|which|when|where|why|how)\b"
    r"(?!.*\b(?:maybe|perhaps|but|think|guess|wrong|right|hint|clue|mean)\b).*)?"
)

# The first command with a phrase that matches wins.
_PHRASES = {
    Command.SKIP: [
        rf"(?:skip|pass|pass on){_IT}|move on|next(?: one)?",
        r"(?:(?:go|move|skip)(?: on)? to )?(?:the )?next question",
        r"(?:ask me |give me )?(?:another|a different) question",
        rf"{_DONT_KNOW}{_NOT_KNOWN}|i (?:cant|cannot) answer{_IT}|beats me|who knows",
        rf"(?:i )?give up(?: on{_IT})?|(?:{_SHOW}|reveal|what is|whats) the answer|tell me",
    ],
    Command.HINT: [
        rf"(?:(?:{_SHOW}|gimme|(?:i )?(?:need|want|could use)|id like|how about|got"
        r"|(?:do )?you have) )?(?:(?:a|an|another|any|one more|some|more|next|the next) )?"
        r"(?:(?:little|small|better|bigger) )?(?:hint|clue)s?(?: again| me)?",
        r"(?:give me|gimme|any) (?:a )?tips?|(?:im|i am) stuck",
        r"help me (?:out|with (?:this|it)(?: one| question)?)|narrow it down",
        r"this(?: one| question)? is (?:too )?(?:hard|difficult)",
        r"where (?:should|do|can) i look|(?:whats|what is|give me) the first letter",
    ],
    Command.REPEAT: [
        rf"(?:repeat|rephrase){_IT}(?: again)?|(?:say|ask|ask me){_IT} again|again|one more time",
        rf"(?:what was|what is|whats|{_SHOW}) the question(?: again)?",
        r"pardon|come again|what(?: was that)?|huh|(?:i dont know )?what (?:do )?you mean",
        rf"(?:i )?(?:dont|do not) (?:understand|get){_IT}",
        r"where were we|im back|(?:im )?ready|let me think|hold on",
    ],
    Command.WHY: [
        r"why(?: not| so)?|how (?:come|so)|how do you know(?: that)?|says who|prove it",
        r"(?:why|how)(?:s| is| was| am| isnt| wasnt) (?:that|it|this|i|my (?:answer|reply))"
        r"(?: not)?(?: marked)?(?: (?:wrong|right|correct|incorrect|the answer))?",
        r"(?:(?:tell me|explain|i dont (?:understand|see)) )?why"
        r"(?: (?:thats|that is|its|it is|i was|im) wrong)?",
        rf"explain(?:{_IT}| the answer)|(?:(?:{_SHOW}|whats|wheres) the )?(?:evidence|proof)",
        r"show me where|where does (?:it|the text) say (?:that|so)",
        rf"where did you get that(?: from)?|where(?:s| is) (?:that|it) in the {_TEXT}",
        r"(?:whats|what was|what is) wrong with (?:that|it|my answer)",
        r"why d(?:id|o) (?:you mark|i get) (?:that|it|me) wrong|why d(?:id|o) you say (?:that|so)",
    ],
    Command.SHOW_TEXT: [
        rf"(?:{_SHOW}|look at|repeat|where is|wheres|what was) (?:(?:the|that|my) )?"
        rf"(?:(?:whole|full) )?{_TEXT}(?: again)?",
        r"(?:the )?(?:text|passage)(?: again)?|(?:let me )?(?:read|see) it again",
    ],
    Command.SCORE: [
        rf"(?:(?:{_SHOW}|check|what is|what was|whats|hows) )?(?:(?:my|the) )?(?:current )?score"
        r"(?: so far)?",
        rf"(?:{_SHOW}|whats) (?:my|the) (?:results?|progress|points)",
        r"how (?:am i doing|did i do|im doing)(?: so far)?",
        r"how many(?: points| questions)? (?:did i get|have i got|do i have)(?: right| left)?"
        r"(?: so far)?",
        r"how many (?:more(?: questions)?|(?:questions )?(?:are )?(?:there )?(?:left|to go))",
        r"(?:what|which) question (?:are we|am i) on",
    ],
    Command.I_WAS_RIGHT: [
        rf"(?:no |nope )?(?:i was|i am|im|i (?:got|had) (?:it|that)|that was|that one was"
        rf"|my (?:last )?(?:answer|reply) (?:was|is)) {_RIGHT}(?: .*)?",
        rf"(?:no )?i {_SAID} (?:that|it|so|the same(?: thing)?)(?: already)?",
        r"(?:no )?(?:thats|that is|that was|isnt that) (?:(?:exactly|literally|basically) )?"
        rf"(?:what i {_SAID}|the same(?: thing)?)|(?:its )?(?:the )?same thing",
        r"my answer (?:was|is|means) the same(?: thing)?",
        r"(?:i (?:should get|deserve)|give me) (?:the|that|a|my) point",
        rf"(?:mark|count) (?:it|that|me|my answer) (?:as )?{_RIGHT}|override(?: it| that)?",
        rf"(?:that|it) should (?:count|be {_RIGHT})|(?:it|that) was (?:just )?a typo",
        rf"(?:youre|you are) wrong|(?:thats not|i wasnt) wrong|thats {_RIGHT} though",
    ],
    Command.BAD_LAST_QUESTION: [
        rf"{_LAST} (?:(?:was|is) {_BAD}(?: one| question)?|{_NO_SENSE})|{_DROP} {_LAST}",
        rf"(?:that|it) was {_BAD} question|(?:that|the) question was {_BAD}",
        rf"(?:{_LAST}|that|(?:that|the) question) (?:made no|didnt make(?: any)?) sense",
    ],
    Command.BAD_OPEN_QUESTION: [
        rf"this is {_BAD} question|this (?:one|question) is {_BAD}|this is nonsense",
        rf"(?:this|this one|(?:(?:this|that|the|your) )?question) {_NO_SENSE}",
        rf"{_DROP} this(?: one| question)?|this(?: one| question)? (?:is not|isnt) in the {_TEXT}",
    ],
    Command.BAD_QUESTION: [
        rf"(?:(?:thats|that is|its|what) )?{_BAD} (?:question|q)|(?:that|it) {_NO_SENSE}",
        rf"(?:(?:that|the|your) )?question is {_BAD}|makes no sense",
        rf"{_DROP} (?:that|that one|(?:that |the )?question)",
        rf"(?:thats|that is|its) not (?:even )?(?:in the {_TEXT}|a (?:real )?question)",
    ],
    Command.STOP: [
        r"(?:stop|quit|exit|cancel)(?: (?:it|here|asking(?: questions)?|(?:the |this )?quiz))?",
        r"(?:end|finish) (?:the |this )?quiz|(?:im|i am|were|we are) (?:done|finished)",
        r"(?:thats|ive had) enough|thats all|(?:enough|no more) questions",
        r"call it a day|bye(?: bye)?|goodbye|(?:i )?(?:have to|gotta|got to) go",
    ],
    Command.GO_ON: [
        r"(?:(?:no|nah|nope) )?(?:go on|continue|carry on|keep going|keep asking|resume|go ahead)",
        r"(?:another|one more|next|new) round|(?:ask|give)(?: me)? (?:some )?more|more please",
    ],
    Command.REVIEW: [
        r"review|retry|try (?:it |them )?again",
        r"(?:review|retry|redo|try|ask(?: me)?) (?:the |my )?"
        r"(?:mistakes|missed (?:ones?|questions?)|(?:ones?|questions?|what) i missed)(?: again)?",
    ],
    Command.HELP: [
        r"(?:(?:(?:i )?need|get|have) (?:some |a bit of |a little )?)?help(?: me)?",
        r"what can (?:i|you) (?:say|do)",
        r"how does (?:this|it) work|commands|what are (?:the commands|my options)",
        r"what (?:do|should) i do|ask (?:you )?a question",
    ],
    Command.UNDO: [r"undo(?: that)?|go back|take that back"],
    Command.GREET: [r"(?:hi|hello|hey)(?: there| again)?"],
}
_COMMANDS = {
    command: re.compile(f"{_BEFORE}(?:{'|'.join(phrases)}){_AFTER}")
    for command, phrases in _PHRASES.items()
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
