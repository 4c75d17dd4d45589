"""Warhammer Fantasy Roleplay, first edition."""
