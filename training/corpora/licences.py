"""The licences of the corpora's texts, by `Dialogue.source`, for a model's card."""

LICENCES = {
    # CoQA's domains.
    "wikipedia": "CC BY-SA 4.0",
    "gutenberg": "CC BY-SA 4.0",
    "cnn": "Apache-2.0",
    "mctest": "MSR-LA",
    "race": "non-commercial research only",
    # The other corpora have one each.
    "quac": "CC BY-SA 4.0",
    "fairytaleqa": "Apache-2.0",
    "quiz-design": "BSD-3-Clause",
    "model-labelled": "this project's, but for texts of the corpora above",
}
