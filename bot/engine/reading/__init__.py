"""Reading what people type, and checking what they import."""
