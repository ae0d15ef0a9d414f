"""Three quests a week, drawn for each server from the pool in data/progress/quests.toml."""
