"""Each side's chance of winning, from what a spectator knows."""
