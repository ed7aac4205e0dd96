"""The published site: train, render, publish, and the kit."""
