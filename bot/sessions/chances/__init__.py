"""Each side's chance of winning, worked out when someone asks."""
