"""From a table to a judged model: encoding, training, model files and rivals."""

from rbf_core.study.trial import Study, run_study

__all__ = ["Study", "run_study"]
