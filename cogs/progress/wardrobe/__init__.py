"""What members unlock, and the title and coat of arms that they choose to wear."""
