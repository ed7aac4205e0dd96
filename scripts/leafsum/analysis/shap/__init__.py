"""Exact contributions (path-dependent TreeSHAP, as `pred_contribs`), for many rows at once."""
