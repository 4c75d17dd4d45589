"""Warhammer Fantasy Roleplay, third edition."""
