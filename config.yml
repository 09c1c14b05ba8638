recipe: default.v1
assistant_id: rasa-cqg
language: en

importers:
  - name: rasa_cqg.bot.importer.FolderImporter
    folder: bot_project/data

# NLU matters only between quizzes: while a question is open, the policy reads the message itself.
pipeline:
  - name: rasa_cqg.bot.text_spotter.TextSpotter
  - name: WhitespaceTokenizer
  - name: CountVectorsFeaturizer
  - name: LogisticRegressionClassifier
  - name: FallbackClassifier
    threshold: 0.4
    ambiguity_threshold: 0.1

policies:
  - name: rasa_cqg.bot.policy.QuizPolicy
  - name: RulePolicy
    core_fallback_action_name: action_cqg_turn
