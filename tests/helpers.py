"""What tests of many packages need."""

import trace_semantics as ts
from tests.conftest import ROOT


def example(name, **options):
    return ts.load(ROOT / "dialogues" / f"{name}.dlg", **options)


def illegal(result):
    return [finding for finding in result.findings if finding.check == "legal"]


def checks(findings, verdict="fails"):
    return {finding.check for finding in findings if finding.verdict == verdict}
