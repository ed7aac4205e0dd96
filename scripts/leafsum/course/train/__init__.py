"""Runs a lesson's code and keeps what it printed and computed."""
