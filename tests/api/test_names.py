from unicodedata import normalize

import pytest

import trace_semantics as ts


def apart(text):
    return normalize("NFD", text)


def test_a_monitor_knows_a_name_whose_accent_is_a_character_of_its_own():
    monitor = ts.Monitor("agents: ann, zoé\nprivate zoé: café < no-deal")
    monitor.push("ann", "propose", apart("café"))
    found = monitor.push(apart("zoé"), "accept")
    assert [f.check for f in found if f.verdict == "fails"] == ["serious", "rational"]


@pytest.mark.parametrize("declarations", ["", "issue qualité: élevée, basse"])
def test_a_built_dialogue_is_the_same_however_accents_are_encoded(declarations):
    def built(form):
        offer = {form("qualité"): form("élevée")}
        return ts.build([(form("zoé"), "propose", offer), ("zoé", "withdraw")], declarations)

    assert built(apart) == built(str)
