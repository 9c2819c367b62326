"""A model's declared settings become its constructor, its flags and its checks."""

import re

import pytest
import yaml

import zoo
from datamodules import InputError
from tests.helpers import ROOT, run
from zoo.parts import CRFTagger


class WithExtra(zoo.TPOSD):
    def __init__(self, extra: int = 1, **kwargs):
        super().__init__(**kwargs)


class WithOwnConstructor(CRFTagger):
    def __init__(self, reach: int = 1):
        super().__init__(post_process=True)
        self.save_hyperparameters()


@pytest.mark.parametrize("name", zoo.MODELS)
def test_every_setting_is_a_flag_with_a_description(name):
    shown = run("fit", "--model.help", f"zoo.{name}").out
    entries = {x.split()[0].rpartition(".")[2]: x for x in shown.split("\n  --model.")[1:]}
    for setting in getattr(zoo, name)().hparams:
        description = entries[setting].partition("(type:")[0]
        assert description.rstrip().endswith("."), setting


@pytest.mark.parametrize(
    ("name", "settings", "cause"),
    [
        ("TPOSD", {"hidden_size": 0}, "hidden_size must be above 0"),
        ("TPOSD", {"alpha": float("nan")}, "alpha must be 0 or more"),
        ("SelfTrainingStudent", {"dropout": 2}, "dropout must lie between 0 and 1"),
        ("RecurrentClassifier", {"cell": "rnn"}, "cell must be one of gru, lstm, onlstm"),
        ("IITK", {"warmup": 0.1}, "takes no warmup"),
    ],
)
def test_a_value_out_of_range_is_refused(name, settings, cause):
    with pytest.raises(InputError, match=cause):
        getattr(zoo, name)(**settings)


def test_an_unknown_setting_is_refused():
    with pytest.raises(TypeError, match="no setting 'hiden_size'"):
        zoo.TPOSD(hiden_size=8)


def test_a_setting_without_a_default_is_required():
    class Needy(CRFTagger):
        class Settings(CRFTagger.Settings):
            reach: int

    assert Needy(reach=2).settings.reach == 2
    with pytest.raises(TypeError, match="needs the setting 'reach'"):
        Needy()


def test_settings_follow_hparams_and_share_no_list():
    model = zoo.TPOSD()
    model.hparams["learning_rate"], model.settings.gamma = 0.5, 0
    model.settings.layers.append(1)
    assert (model.settings.learning_rate, model.hparams["gamma"]) == (0.5, 0)
    assert zoo.TPOSD().settings.layers == [-1]


def test_a_subclass_adds_an_argument_to_its_parents():
    assert WithExtra(2, hidden_size=8).hparams == zoo.TPOSD(hidden_size=8).hparams | {"extra": 2}
    flags = [f"--model={__name__}.WithExtra", "--model.extra=2", "--model.hidden_size=8"]
    parsed = yaml.safe_load(run("fit", *flags, "--print_config").out)["model"]["init_args"]
    assert (parsed["extra"], parsed["hidden_size"], parsed["alpha"]) == (2, 8, 0.1)


def test_what_a_constructor_fixes_is_a_setting_but_no_hyperparameter():
    model = WithOwnConstructor(3)
    assert model.hparams == {"reach": 3}
    assert model.settings.reach == 3 and model.decoding.post_processor is not None


def test_the_documented_subclass_declares_its_settings():
    page, names = (ROOT / "docs/own-model.md").read_text(), {}
    exec(re.findall(r"(?s)```python\n(.*?)```", page)[1], names)
    changed = {"penalty": 0.1, "hidden_size": 100}
    assert names["Penalised"]().hparams == zoo.TPOSD().hparams | changed
    with pytest.raises(InputError, match="hidden_size must be above 0"):
        names["Penalised"](hidden_size=0)
