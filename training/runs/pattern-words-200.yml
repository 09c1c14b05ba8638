# The pattern network on the words-200 set. docs/focus-and-patterns.md explains each setting.
schedule:
  budget_minutes: 2
  batch_size: 32
  learning_rate: 4.0e-3
  weight_decay: 0.05
  validate_minutes: 0.1
  validation_examples: 2000
  seed: 1
model:
  vector_size: 64
  state_size: 64
  dropout: 0.1
  pattern_set: words-200
  class_cap: 30
  # From `python -m training.pattern.classes words-200`.
  classes: {
    what: 6576, who: 5849, how: 1186, did: 1870, where: 1630, what did: 1630, what was: 1620,
    was: 1466, what is: 1566, when: 1473, how many: 3037, who was: 2423, is: 904, why: 1541,
    who is: 1514, did he: 1962, does: 653, and: 1123, where did: 527, what did he: 1702,
    when did: 657, what does: 711, which: 1382, what is the: 1441, who did: 702, where was: 508,
    how did: 522, was he: 1190, what was the: 1173, how old: 90, how long: 643, when was: 501,
    where is: 425, are: 424, were: 244, in: 311, did they: 867, what kind: 154, is it: 823,
    did she: 805, was it: 640, do: 420, what's: 471, what are: 324, what kind of: 705,
    what happened: 292, how much: 508, for: 181, what was his: 643, did the: 632,
    what did she: 621, in what: 452, what did they: 607, where did he: 605, what were: 315,
    who is the: 589, how old is: 565, does he: 406, who was the: 546, was the: 530,
    what did the: 527, why did: 351, is he: 497, how old was: 496, what else: 481,
    who did he: 476, what do: 245, what was he: 464, and what: 431, was she: 419,
    what was it: 419, how many people: 418, were they: 413, what does he: 409, what about: 400,
    by: 244, from: 252, where does: 389, to: 387, how did he: 380, who else: 376, what is it: 375,
    when did he: 373, why not: 359, what is his: 353, do they: 351, can: 204, has: 347,
    where was he: 345, what year: 194, what type: 28, where were: 135, are they: 331,
    does it: 320, who had: 317, what type of: 316, how long did: 315, how does: 311, why was: 306,
    when was the: 302, is the: 301, where did they: 298, 'on': 70, who does: 289, was there: 284,
    what were they: 279, had: 278, did it: 278, of: 83, with: 274, how was: 271, for what: 268,
    what happened to: 266, where was the: 265, whose: 255, did he have: 255, who were: 253,
    does she: 251, when was it: 248, what time: 243, what's the: 243, what color: 242,
    is there: 240, which one: 238, when did the: 233, name: 232, what other: 231,
    what do they: 229, and the: 226, on what: 224, where did the: 220, where are: 219,
    what country: 215, anything: 9, who was he: 212, where did she: 211, what is he: 210,
    when did they: 207, what are they: 207, who's: 207, anything else: 206, what was her: 205,
    when did it: 201, is she: 200, where were they: 200, are there: 199, what does it: 197,
    for how: 49, at: 51, of what: 192, is that: 190, what would: 190, does the: 187,
    what had: 187, did anyone: 187, where is it: 186, who did she: 185, what was she: 184,
    any: 182, what are the: 182, what is one: 181, where is he: 179, where is the: 179,
    how many times: 179, what does the: 175, what does she: 171, how long was: 171, how far: 171,
    how do: 168, will: 167, then: 167, what did it: 166, who are: 166, who is he: 166,
    what is a: 165, how is: 165, was it a: 165, what day: 163, who said: 163, why did he: 161,
    the: 161, could: 158, in what year: 155, how did they: 155, by who: 155, who has: 153,
    what is her: 152, how did she: 151, were there: 150, what year did: 150, how much did: 149,
    does he have: 146, for how long: 145, what happened in: 144, can you: 144, where was it: 143,
    were the: 142, from where: 142, at what: 142, and who: 140, other: 3666,
  }
