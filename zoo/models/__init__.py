"""The name table: each model is `zoo.<name>`, and the contract tests cover it."""

MODELS = {
    "TPOSD": "zoo.models.tposd",
    "ToxicRoBERTa": "zoo.models.toxic_roberta",
    "SelfTrainingStudent": "zoo.models.student",
    "FlairCRF": "zoo.models.flair_crf",
    "BiGRUCapsule": "zoo.models.bigru_capsule",
    "RecurrentClassifier": "zoo.models.recurrent_classifier",
    "TransformerClassifier": "zoo.models.transformer_classifier",
    "BiLSTMCRF": "zoo.models.bilstm_crf",
    "BERTCRF": "zoo.models.bert_crf",
    "IITK": "zoo.models.iitk",
    "SANER": "zoo.models.saner",
    "DualMRC": "zoo.models.dual_mrc",
    "PreTrainOWE": "zoo.models.pretrain_owe",
    "Moderator": "zoo.models.moderator",
    "ModeratorStudent": "zoo.models.moderator_student",
    "CharCNN": "zoo.models.char_cnn",
    "Lexicon": "zoo.models.lexicon",
}

HUB_MODELS = ("HubTagger", "HubClassifier")
"""These score other people's models. They neither train nor have a checkpoint."""
