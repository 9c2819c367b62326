"""Bringing what earlier releases stored into today's formats, as it is read."""

from typing import Any

Stored = dict[str, Any]

OPTIMIZER_SETTINGS = {"learning_rate": "lr", "weight_decay": "weight_decay"}
"""A model's settings that an `--optimizer` has too, with their names there."""

# A model is known by settings that only it has, since a user's subclass has another name.
_FORMER_VOTE_TARGETS = [
    ({"sentiment_epochs", "post_process"}, {"vote_target": "majority"}),
    ({"opinion_epochs", "post_process"}, {"vote_target": "majority"}),
    ({"label_smoothing", "frozen_layers", "post_process"}, {"vote_target": "share"}),
    ({"question", "frozen_layers", "post_process"}, {"vote_target": "share"}),
]
_FIRST_DESIGNS: list[tuple[set[str], Stored]] = [
    ({"sentiment_epochs", "post_process"}, {"head_relu": True}),
    ({"opinion_epochs", "post_process"}, {"head_relu": True}),
    ({"locked_dropout", "byte_pairs"}, {"lstm_dropout": 0.0, "drop_states": True}),
]


def migrate_record(record: Stored) -> None:
    """Update a `run.json`, or the record in a checkpoint, from format 1 or 2."""
    data, config = record.get("data", {}), record.get("config", {})
    if checksum := data.pop("test_file", None):
        data["own_files"] = {data["settings"]["test"]: checksum}
    settings = model.get("init_args", {}) if isinstance(model := config.get("model"), dict) else {}
    _keep_settings_that_were_used(settings, config)
    _spell_out_design(settings, data.get("settings", {}), record.get("format") == 1)


def migrate_checkpoint(checkpoint: Stored, entry: Stored) -> None:
    """Update a checkpoint from format 1 or 2. `entry` is our part of it."""
    record = checkpoint.get("callbacks", {}).get("Recorder", {})
    migrate_record(record)
    _keep_settings_that_were_used(checkpoint["hyper_parameters"], record.get("config", {}))
    data = record.get("data", {})
    entry["data"] = {key: data[key] for key in ("settings", "own_files") if key in data}
    entry.setdefault("task", "spans" if "decoder" in entry else "labels")  # format 1 names none
    entry["history"] = {"first_draw": data.get("train", {})}
    entry["best_by_tuned"] = is_first = entry.pop("edition", 1) == 1
    _spell_out_design(checkpoint["hyper_parameters"], data.get("settings", {}), is_first)
    for kind, blueprint in entry.get("embeddings", {}).values():
        if kind == "WordEncoder":
            _spell_out_encoder(blueprint)
    entry["format"] = 3


def migrate_for_resume(record: Stored, saved: Stored, default_batch_size: int) -> None:
    """Add what the record in a checkpoint of format 1 or 2 leaves out, and a resume compares.

    `saved` is the `run.json` beside it, which does describe the validation posts.
    """
    data = record["data"]
    per_device = data["settings"].get("batch_size") or default_batch_size
    record["training"].setdefault("global_batch_size", per_device * record["hardware"]["processes"])
    same_posts = (
        saved.get("run_id") == record["run_id"]
        and saved["data"]["settings"].get("val") == data["settings"].get("val")
        and record["config"]["trainer"].get("limit_val_batches") is None
    )
    data.setdefault("tuned_on", saved["data"].get("val") if same_posts else None)


def migrate_plan(plan: Stored, first_folds_config: Stored) -> None:
    """From format 1 of `kfold.json`, which left the trainer's settings out."""
    plan["trainer"] = first_folds_config["trainer"]
    _keep_settings_that_were_used(plan["model"].get("init_args", {}), plan)


def migrate_manifest(manifest: Stored) -> None:
    """From format 1 of a bundle's manifest, whose word lists knew no plurals or wildcards."""
    nodes = [manifest["system"]]
    for node in nodes:
        nodes += node.get("of", ())
        if node["kind"] == "listed":
            node.setdefault("literal", True)


def migrate_features(features: list[Any]) -> list[Any]:
    """From a bundle's `tokenizers.json` that has no options for reading, so takes the defaults."""
    return [*features, {}][:3]


def migrate_label_scores(saved: Stored) -> None:
    """From format 1 of a classifier's `scores-*.npz`, which had P(OFF) as one word's score."""
    saved["labels"] = saved.pop("scores").astype("float32")[:, None]
    saved |= {"lengths": 0 * saved["lengths"], "edges": saved["edges"][:0]}
    saved.pop("tags", None)


def migrate_label_outputs(outputs: Stored) -> Stored:
    """From a classifier in format 1 of the bundle, whose graph repeats P(OFF) for each word."""
    return {"labels": outputs["scores"][:, :1]} if "scores" in outputs else outputs


def _spell_out_design(settings: Stored, data: Stored, is_first_design: bool) -> None:
    """Add the settings that say what a model did before they existed."""
    own_files = not data or bool(data.get("train") or data.get("mixture"))
    may_have_votes = own_files or str(data.get("dataset")).endswith("-votes")
    for own, added in [*_FORMER_VOTE_TARGETS * may_have_votes, *_FIRST_DESIGNS * is_first_design]:
        if own <= settings.keys():
            settings |= added | settings


def _spell_out_encoder(blueprint: Stored) -> None:
    is_first = blueprint.pop("edition", 1) == 1
    blueprint |= {"words_alone": is_first, "final_norm": not is_first, "always_cut": is_first}
    blueprint["stored_whole"] = is_first and blueprint.get("frozen_layers") == 0
    if parent := blueprint.get("parent"):
        _spell_out_encoder(parent["blueprint"])


def _keep_settings_that_were_used(settings: Stored, config: Stored) -> None:
    """A model kept settings that `--optimizer` and `--lr_scheduler` had overruled."""
    optimizer = (config.get("optimizer") or {}).get("init_args", {})
    for own, theirs in OPTIMIZER_SETTINGS.items():
        if own in settings and optimizer.get(theirs) is not None:
            settings[own] = optimizer[theirs]
    if config.get("lr_scheduler") and "warmup" in settings:
        settings["warmup"] = None
