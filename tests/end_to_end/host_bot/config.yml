# A bot that knows nothing of the quiz. docs/your-bot.md is followed on a copy of it.
recipe: default.v1
assistant_id: cafe
language: en
pipeline:
  - name: WhitespaceTokenizer
  - name: CountVectorsFeaturizer
  - name: LogisticRegressionClassifier
policies:
  - name: RulePolicy
