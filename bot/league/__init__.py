"""Each server's standings: ratings, points, predictions and achievements, worked out from any game's outcome."""
