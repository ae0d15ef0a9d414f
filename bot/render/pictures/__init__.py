"""Pictures, drawn with Pillow. Import these late: Pillow is large, and most clicks never need it."""
