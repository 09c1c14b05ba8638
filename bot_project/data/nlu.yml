version: "3.1"

nlu:
  - intent: greet
    examples: |
      - hi
      - hi there
      - hi bot
      - hi again
      - hello
      - hello there
      - hello bot
      - hello again
      - hey
      - hey there
      - hey bot
      - hey you
      - good morning
      - good afternoon
      - good evening
      - morning
      - hiya
      - howdy

  - intent: cqg_start
    examples: |
      - quiz me
      - quiz
      - a quiz please
      - start
      - start a quiz
      - start the quiz
      - let's start
      - begin
      - let's begin
      - begin a quiz
      - another quiz
      - new quiz
      - test me
      - ask me some questions
      - ask me questions
      - list the texts
      - show the texts
      - which texts are there

  - intent: goodbye
    examples: |
      - bye
      - bye bye
      - ok bye
      - bye for now
      - goodbye
      - goodbye then
      - ok goodbye
      - see you later
      - stop
      - stop please
      - stop now
      - let's stop
      - quit
      - quit now
      - quit please
      - exit
      - exit now
      - cancel

  - intent: thank
    examples: |
      - thanks
      - thanks a lot
      - many thanks
      - ok thanks
      - great thanks
      - thanks so much
      - thank you
      - thank you very much
      - thank you so much
      - ok thank you
      - cheers

  - intent: ask_for_help
    examples: |
      - help
      - help me
      - help please
      - I need help
      - some help please
      - can you help
      - how does this work
      - how does it work
      - what can you do
      - what can I say
      - instructions

  - intent: cqg_text
    examples: |
      - The river floods the valley in spring.
      - Copper is a metal that conducts heat well.
      - The museum was founded by a merchant in 1820.
      - Anna walked to the market and bought some bread.
      - Owls hunt at night and sleep during the day.
      - The treaty was signed in the capital of the province.
      - Water boils at a lower temperature on a mountain.
      - He was the first of his family to go to school.
      - Most of the fees are paid by the company.
